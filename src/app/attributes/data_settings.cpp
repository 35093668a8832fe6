// The attributes of the points, and of the choices that belong to them.
#include <algorithm>
#include <cstdlib>
#include <set>

#include "app/attributes/setting.hpp"
#include "app/attributes/table_settings.hpp"
#include "app/attributes/value_text.hpp"
#include "app/scene/first_view.hpp"
#include "core/text.hpp"
#include "protocol/column_words.hpp"
#include "protocol/projection.hpp"

namespace cp::inline app {
namespace {

constexpr const char* kUnknownClass = "?";

void read_points(const Change& change) {
  const auto X =
      change.is_blank() ? Table{}.X : change.read({.types = takes::matrix}).shared_matrix();
  require_room(X->rows);
  change.scene.set_points(make_table(X));
}

/// Small whole numbers are the classes themselves, and other words name them, in their order.
void read_classes(const Change& change) {
  const std::vector<std::string> words = change.words();
  const bool numbered = std::ranges::all_of(words, [](const std::string& word) {
    return word == kUnknownClass || (word.size() <= 3 && is_digits(word));
  });
  Table& table = change.table;
  std::set<std::string> distinct(words.begin(), words.end());
  distinct.erase(kUnknownClass);
  std::vector<std::string>& names = table.class_names;
  names.assign(numbered ? distinct.end() : distinct.begin(), distinct.end());
  table.classes.clear();
  for (const std::string& word : words) {
    const auto code =
        numbered ? read_digits(word) : std::ranges::lower_bound(names, word) - names.begin();
    table.classes.push_back(word == kUnknownClass ? -1 : static_cast<int>(code));
  }
}

Value write_classes(const Written& from) {
  if (from.scene.table().classes.empty()) return {};
  std::string text;
  for (const int code : from.scene.table().classes) {
    if (code > 9) {
      text += std::to_string(code);
    } else {
      text.push_back(code < 0 ? *kUnknownClass : static_cast<char>('0' + code));
    }
    text.push_back(' ');
  }
  text.pop_back();
  return text;
}

/// One text a column. Brackets and quotes are part of it, as in "height [cm]".
std::vector<std::string> column_words(const Change& change) {
  const Value& given = change.value;
  std::vector<std::string> words =
      given.is_text() ? split(given.text(), given.text().find(',') != std::string::npos ? "," : " ")
                      : words_of(given);
  for (std::string& word : words) word.erase(0, given.is_text() && word.starts_with(' ') ? 1 : 0);
  const int columns = change.table.columns();
  if (change.scene.generated() || count(words) == columns) return words;
  throw Error(Error::kInvalidParameter,
              {"problem.one_a_column",
               {{"name", change.name}, {"words", count(words)}, {"columns", columns}}});
}

Columns& schema_of(const Change& change) {
  return change.scene.generated() ? change.scene.data.columns : change.table.schema;
}

const Columns& schema_of(const Written& from) {
  return from.scene.generated() ? from.scene.data.columns : from.scene.table().schema;
}

void read_columns(const Change& change) {
  schema_of(change) = stored_columns(list_of(column_words(change)));
}

void read_kinds(const Change& change) {
  Columns columns = schema_of(change);
  const std::vector<std::string> words = column_words(change);
  const Parameter kind{.name = change.name,
                       .choices = {std::begin(kColumnKindNames), std::end(kColumnKindNames)}};
  for (int j = 0; j < std::min(count(columns), count(words)); ++j) {
    const auto found = std::ranges::find(kind.choices, parse_value(kind, words[j]).text());
    columns[j].kind = static_cast<Column::Kind>(found - kind.choices.begin());
  }
  schema_of(change) = std::move(columns);
}

void read_units(const Change& change) {
  Columns& columns = schema_of(change);
  const std::vector<std::string> words = column_words(change);
  for (int j = 0; j < std::min(count(columns), count(words)); ++j) columns[j].unit = words[j];
}

/// One word a column, unless the names alone give the same.
Value write_each(const Written& from, std::string (*word)(const Column&)) {
  const Columns& columns = schema_of(from);
  std::vector<std::string> words;
  for (const Column& column : columns) words.push_back(word(column));
  const bool usual =
      std::ranges::equal(stored_columns(list_of(names_of(columns))), words, {}, word);
  return usual ? Value() : list_of(words);
}

/// A number is a column's index, and anything else its name, which may not be known yet.
template <int Side>
void read_axis(const Change& change) {
  const bool named = change.value.is_text() &&
                     change.value.text().find_first_not_of("0123456789 -+.") != std::string::npos;
  change.scene.data.view.axes[Side] =
      named ? change.value : change.read({.types = takes::integer, .range = between(0, 1e9)});
}

template <int Side>
Value write_axis(const Written& from) {
  return unless({}, from.scene.data.view.axes[Side]);
}

void read_view(const Change& change) {
  const std::string view =
      change.choice({"auto", "columns", "3d", kProjectionView, "embedding", "embedding-3d"});
  if (view != kProjectionView || suits_projection(change.grammar.catalogue, change.scene))
    change.scene.data.view.view = view;
}

/// A tag that says nothing of its view opens in a projection (web/scene/names.ts).
Value write_view(const Written& from) {
  const Scene& scene = from.scene;
  const ViewSpec& view = scene.data.view;
  const bool mistakable = from.detail == Detail::brief && view.view.empty() && !view.has_axes() &&
                          scene.pipeline.reduce.id.empty() &&
                          suits_projection(from.grammar.catalogue, scene);
  return mistakable ? "columns" : unless("", view.view);
}

void read_novelty(const Change& change) {
  const Value given =
      change.read({.types = takes::flag | takes::integer, .range = between(0, kMaxPoints)});
  int rows = given.flag() ? kMaxPoints : 0;
  if (change.scene.given())
    rows = std::min(given.is_number() ? given.integer() : rows, change.table.rows());
  change.scene.data.trained = rows;
}

Value write_novelty(const Written& from) {
  const int rows = from.scene.data.trained;
  return from.scene.generated() ? unless(false, rows > 0) : unless(0, rows);
}

/// Digits are a row's number, and any other word is a name.
void read_selected(const Change& change) {
  const std::vector<std::string> words = split(change.value.text(), " ,\t\n");
  if (count(words) > 2) throw Error(Error::kInvalidParameter, {"inspect.error.selected"});
  // A generator's points are yet to come, and have letters if they are few.
  const TablePtr lettered = make_table(std::make_shared<Matrix>(kMostByHand, 1));
  const std::vector<std::string>& names =
      point_names(change.scene.given() ? change.table : *lettered);
  const Parameter number{
      .name = change.name, .types = takes::integer, .range = between(0, kMaxPoints)};
  std::vector<int> selected;
  for (const std::string& word : words) {
    const auto named = std::ranges::find(names, word);
    const bool digits = is_digits(word);
    if (!digits && named == names.end())
      throw Error(Error::kInvalidParameter, {"inspect.error.name", {{"name", word}}});
    const int row =
        digits ? parse_value(number, word).integer() : static_cast<int>(named - names.begin());
    if (selected.empty() || selected[0] != row) selected.push_back(row);
  }
  change.scene.data.selected = selected;
}

Value write_selected(const Written& from) {
  std::string text;
  for (const int row : from.scene.data.selected)
    text += (text.empty() ? "" : " ") + std::to_string(row);
  return unless("", text);
}

/// Reads "0-4 7 9", or an array.
void read_selection(const Change& change) {
  const Parameter number{
      .name = change.name, .types = takes::integer, .range = between(0, kMaxPoints)};
  std::vector<bool> chosen;
  const auto choose = [&](int first, int last) {
    chosen.resize(std::max(count(chosen), last + 1));
    std::fill(chosen.begin() + first, chosen.begin() + last + 1, true);
  };
  if (change.value.is_text()) {
    for (const std::string& word : split(change.value.text(), " ,[]\t\n")) {
      const std::size_t dash = word.find('-', 1);
      const int first = parse_value(number, word.substr(0, dash)).integer();
      const int last =
          dash == std::string::npos ? first : parse_value(number, word.substr(dash + 1)).integer();
      choose(std::min(first, last), std::max(first, last));
    }
  } else if (change.value.kind() == Value::Kind::integers) {
    for (const int row : change.value.integers()) {
      if (row < 0 || row > kMaxPoints) read_value(number, row);
      choose(row, row);
    }
  } else {
    for (const double row : change.value.reals()) {
      if (!(row >= 0 && row <= kMaxPoints) || row != static_cast<int>(row)) read_value(number, row);
      choose(static_cast<int>(row), static_cast<int>(row));
    }
  }
  std::vector<int> rows;
  for (int row = 0; row < count(chosen); ++row) {
    if (chosen[row]) rows.push_back(row);
  }
  if (!rows.empty()) change.scene.data.selection = std::move(rows);
}

/// Many rows are a payload, which costs nothing to write and is packed in a link.
Value write_selection(const Written& from) {
  constexpr int kMostAsText = 5000;
  const Value& selection = from.scene.data.selection;
  if (selection.is_none() || count(selection.integers()) > kMostAsText) return selection;
  const std::vector<int>& rows = selection.integers();
  std::string text;
  for (int i = 0; i < count(rows); ++i) {
    const bool follows = i > 0 && rows[i - 1] + 1 == rows[i];
    if (follows && i + 1 < count(rows) && rows[i] + 1 == rows[i + 1]) continue;
    text += (follows ? '-' : ' ') + std::to_string(rows[i]);
  }
  return text.substr(1);
}

constexpr Setting kSettings[] = {
    {"points", Phase::source, read_points,
     [](const Written& w) { return w.scene.given() ? w.scene.table().X : Value(); }},
    {"data", Phase::source,
     [](const Change& c) { c.scene.set_generator(c.spec(c.grammar.catalogue.datasets).id); },
     [](const Written& w) { return unless("", w.scene.data.generator.id); }},
    {"names", Phase::table, [](const Change& c) { c.table.names = c.words(); },
     [](const Written& w) { return list_of(w.scene.table().names); }},
    {"labels", Phase::table, read_classes, write_classes},
    {"class-names", Phase::table, [](const Change& c) { c.table.class_names = words_of(c.value); },
     [](const Written& w) { return list_of(w.scene.table().class_names); }},
    {"columns", Phase::table, read_columns,
     [](const Written& w) { return list_of(names_of(schema_of(w))); }},
    {"column-kinds", Phase::table, read_kinds,
     [](const Written& w) {
       return write_each(w, [](const Column& c) -> std::string {
         return kColumnKindNames[static_cast<int>(c.kind)];
       });
     }},
    {"column-units", Phase::table, read_units,
     [](const Written& w) { return write_each(w, [](const Column& c) { return c.unit; }); }},
    {"steps-of", Phase::data,
     [](const Change& c) {
       c.scene.data.view.reducer_steps = !c.choice({"algorithm", "reduce"}).empty();
     },
     [](const Written& w) { return w.scene.data.view.reducer_steps ? "reduce" : Value(); }},
    {"view", Phase::data, read_view, write_view},
    {"x", Phase::data, read_axis<0>, write_axis<0>},
    {"y", Phase::data, read_axis<1>, write_axis<1>},
    {"z", Phase::data, read_axis<2>, write_axis<2>},
    {"novelty", Phase::data, read_novelty, write_novelty},
    {"selected", Phase::data, read_selected, write_selected},
    {"selection", Phase::data, read_selection, write_selection},
};

}  // namespace

std::span<const Setting> data_settings() {
  return kSettings;
}

}  // namespace cp::inline app
