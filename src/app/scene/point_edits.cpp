#include "app/scene/point_edits.hpp"

#include <algorithm>

#include "app/attributes/value_text.hpp"
#include "core/validate.hpp"

namespace cp::inline app {
namespace {

/// Digits are a row's number, and any other word is a name.
void read_selected(const Change& change) {
  std::vector<int>& selected = change.workspace.track().selected;
  selected.clear();
  if (change.value.is_none()) return;
  const std::vector<std::string> words = split(change.value.text(), " ,\t\n");
  if (count(words) > 2) throw Error(Error::kInvalidParameter, {"inspect.error.selected"});
  const std::vector<std::string>& names = point_names(change.workspace.table());
  const Parameter number{.name = change.name, .types = takes::integer, .range = at_least(0)};
  for (const std::string& word : words) {
    const auto named = std::ranges::find(names, word);
    const bool digits = word.find_first_not_of("0123456789") == std::string::npos;
    if (!digits && named == names.end())
      throw Error(Error::kInvalidParameter, {"inspect.error.name", {{"name", word}}});
    const int row =
        digits ? parse_value(number, word).integer() : static_cast<int>(named - names.begin());
    if (selected.empty() || selected[0] != row) selected.push_back(row);
  }
}

Value write_selected(const Written& from) {
  std::string text;
  for (const int row : from.workspace.track().selected)
    text += (text.empty() ? "" : " ") + std::to_string(row);
  return text.empty() ? Value() : text;
}

constexpr Setting kSettings[] = {
    {"selected", read_selected, write_selected, Setting::When::view, "points"},
    {"colour-by",
     [](const Change& c) {
       c.workspace.presentation.by_class =
           c.read({.initial = "cluster", .choices = {"cluster", "label"}}).is("label");
     },
     [](const Written& w) { return w.presentation.by_class ? Value("label") : Value(); },
     Setting::When::view},
};

}  // namespace

std::span<const Setting> inspection_settings() {
  return kSettings;
}

void toggle_selected(std::vector<int>& selected, int row) {
  if (std::erase(selected, row) > 0) return;
  if (row < 0 || count(selected) == 2) selected.clear();
  if (row >= 0) selected.push_back(row);
}

void keep_selected(std::vector<int>& selected, std::span<const int> kept) {
  for (const int row : std::exchange(selected, {})) {
    const auto found = std::ranges::lower_bound(kept, row);
    if (found != kept.end() && *found == row)
      selected.push_back(static_cast<int>(found - kept.begin()));
  }
}

const std::vector<std::string>& point_names(const Table& table) {
  if (table.rows() > kMostByHand) return table.names;
  std::vector<std::string>& names = table.lettered = table.names;
  names.resize(table.rows());
  std::string letter = "A";
  for (std::string& name : names) {
    while (std::ranges::count(names, letter) > 0) ++letter[0];
    if (name.empty()) name = letter;
  }
  return names;
}

TablePtr with_typed(const Table& table, int row, std::string_view text) {
  Point typed;
  try {
    typed = parse_value({.types = takes::matrix}, text).reals();
  } catch (const Error&) {
    typed.clear();
  }
  // The first point decides the number of columns.
  if (table.rows() == 0 && !typed.empty())
    return make_table(std::make_shared<Matrix>(1, count(typed), typed), {}, table);
  if (count(typed) != table.columns()) {
    throw Error(
        Error::kInvalidData,
        {"inspect.error.typed",
         {{"text", std::string(text)}, {"columns", table.columns()}, {"limit", kMaxMagnitude}}});
  }
  const Place anywhere;
  Table next = row < table.rows() ? table : *with_added(table, {&anywhere, 1}, {});
  Matrix X = *next.X;
  X.set_row(row, typed.data());
  next.bounds = bounds_of(X);
  next.X = std::make_shared<Matrix>(std::move(X));
  return std::make_shared<Table>(std::move(next));
}

TablePtr with_name(const Table& table, int row, std::string name) {
  Table next = table;
  // The letters on show become real names, so that the others keep theirs.
  next.names = point_names(table);
  next.names.resize(table.rows());
  next.names[row] = std::move(name);
  return std::make_shared<Table>(std::move(next));
}

TablePtr with_class(const Table& table, std::span<const int> rows, int true_class) {
  Table next = table;
  next.classes.resize(table.rows(), -1);
  for (const int row : rows) next.classes[row] = true_class;
  if (std::ranges::count(next.classes, -1) == table.rows()) next.classes.clear();
  return std::make_shared<Table>(std::move(next));
}

}  // namespace cp::inline app
