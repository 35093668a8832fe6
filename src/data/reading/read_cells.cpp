#include "data/reading/read_cells.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/message.hpp"
#include "data/reading/account.hpp"
#include "data/reading/cells/words.hpp"
#include "data/reading/columns/classes.hpp"
#include "data/reading/columns/date_columns.hpp"
#include "data/reading/columns/histogram.hpp"
#include "data/reading/columns/kinds.hpp"
#include "data/reading/columns/odd_values.hpp"
#include "data/reading/columns/own_columns.hpp"
#include "data/reading/columns/places.hpp"
#include "data/reading/columns/roles.hpp"
#include "data/reading/features/matching.hpp"
#include "data/reading/layout/totals.hpp"
#include "protocol/one_hot.hpp"

namespace cp {
namespace {

/// Names are copied whenever a scene is saved.
constexpr int kMostNames = 100'000;

Record problem_of(const Error& error) {
  return {{"key", error.message.key}, {"values", error.message.values}};
}

class TableReader {
 public:
  TableReader(std::string_view cells, const Record& options) : grid_(cells), options_(options) {}

  /// Only after `read`, and if that found no problem.
  const std::optional<TableReading>& reading() const { return reading_; }

  Record read() {
    try {
      read_outline();
      columns_ = read_columns(body_, options_);
      if (options_.like) matched_ = match_columns(*options_.like, columns_);
      take_missing_codes();
      leave_out_totals_and_hidden_rows();
      TableFeatures& features = options_.like ? follow_columns(*options_.like) : settle_columns();
      leave_out_gaps(features);
      find_wild_rows(features);
      read_points(features);
      reading_.emplace(TableReading{body_, columns_, features, result_["X"].matrix()});
    } catch (const Error& error) {
      result_.set("problem", problem_of(error));
    }
    result_.set("notes", account_.notes());
    return result_;
  }

 private:
  void read_outline() {
    if (grid_.lines() == 0) refuse_table("table.error.empty");
    if (options_.skip.value_or(0) >= grid_.lines()) refuse_table("table.error.no_rows");
    outline_ = find_outline(grid_, options_);
    result_.merge(
        {{"skip", outline_.top}, {"header", outline_.header_rows()}, {"first", outline_.first}});
    if (outline_.rows() <= 0) refuse_table("table.error.no_rows");
    if (1.0 * outline_.columns() * outline_.rows() > kMostTableCells)
      refuse_table("table.error.cells", {{"limit", kMostTableCells}});
    account_.note_outline(grid_, outline_, options_);
    body_.fates.resize(outline_.rows());
    for (int row = 0; row < outline_.rows(); ++row) {
      if (grid_.overflows(outline_.first + row, outline_.columns()))
        body_.fates[row] = RowFate::overflow;
    }
  }

  std::vector<double> missing_codes_of(int j) const {
    if (options_.missing_codes) return *options_.missing_codes;
    const auto at = std::ranges::find(matched_, j);
    if (!options_.like || at == matched_.end()) return find_missing_codes(columns_[j].values);
    std::vector<double> codes = options_.like->columns[at - matched_.begin()].missing_codes;
    if (options_.like->codes_chosen) return codes;
    for (const double code : find_missing_codes(columns_[j].values)) codes.push_back(code);
    return codes;
  }

  void take_missing_codes() {
    for (int j = 0; j < count(columns_); ++j) {
      FileColumn& column = columns_[j];
      for (const double code : missing_codes_of(j)) {
        for (int row = 0; row < outline_.rows(); ++row) {
          if (column.values[row] != code) continue;
          column.forget(row);
          if (missing_codes_[code][j]++ == 0) column.missing_codes.push_back(code);
        }
      }
    }
  }

  void leave_out(int row, RowFate fate) {
    if (body_.fates[row] != RowFate::used) return;
    body_.fates[row] = fate;
    for (FileColumn& column : columns_) column.forget(row);
  }

  void leave_out_totals() {
    if (!options_.totals) {
      for (const int row : find_totals(body_, columns_)) leave_out(row, RowFate::total);
      return;
    }
    for (const double row : *options_.totals) {
      if (!(row >= 1 && row <= outline_.rows()))
        refuse_table("table.error.total", {{"row", row}, {"rows", outline_.rows()}});
      leave_out(static_cast<int>(row) - 1, RowFate::total);
    }
  }

  /// A total may or may not count the rows that are hidden.
  void leave_out_totals_and_hidden_rows() {
    leave_out_totals();
    if (options_.hidden == Keeping::keep || options_.hidden_lines.empty()) return;
    for (const int line : options_.hidden_lines) {
      if (line >= outline_.first && line < outline_.end)
        leave_out(line - outline_.first, RowFate::hidden);
    }
    leave_out_totals();
  }

  TableFeatures& settle_columns() {
    settle_kinds(body_, options_, columns_);
    const std::vector<int> places = place_columns(columns_);
    // Marking a place has no other purpose than kilometres.
    const bool marked = std::ranges::any_of(
        options_.kinds, [](const auto& chosen) { return chosen.second == Column::Kind::place; });
    const bool kilometres = options_.kilometres.value_or(marked && !places.empty());
    settle_roles(body_, options_, kilometres && !places.empty(), columns_);
    for (int j = 0; j < count(columns_); ++j) {
      FileColumn& column = columns_[j];
      if (column.kind == Column::Kind::date &&
          (options_.brief || column.role == ColumnRole::feature))
        read_dates(body_, j, options_.date_order, std::nullopt, column);
    }
    describe_columns();
    result_.merge({{"places", !places.empty()}, {"kilometres", kilometres}});
    if (!kilometres) return features_.emplace(body_, columns_, std::vector<int>(), options_);
    if (places.empty() ||
        std::ranges::any_of(places, [&](int j) { return columns_[j].role != ColumnRole::feature; }))
      refuse_table("table.error.no_places");
    account_.note("table.note.kilometres", {{"latitude", columns_[places[0]].title},
                                            {"longitude", columns_[places[1]].title}});
    return features_.emplace(body_, columns_, places, options_);
  }

  TableFeatures& follow_columns(const TableEncoding& like) {
    for (int i = 0; i < count(matched_); ++i) {
      if (matched_[i] < 0) continue;
      const ColumnEncoding& wanted = like.columns[i];
      FileColumn& column = columns_[matched_[i]];
      column.kind = wanted.kind;
      column.role = ColumnRole::feature;
      if (wanted.kind != Column::Kind::date) continue;
      read_dates(body_, matched_[i], options_.date_order, wanted.order, column);
      read_counted_dates(column);
    }
    describe_columns();
    result_.set("gaps", std::ranges::count(matched_, -1) > 0);
    result_.merge(
        compare_columns(like, columns_, matched_, options_.missing != Gaps::drop, account_));
    return features_.emplace(body_, columns_, like, matched_);
  }

  void describe_columns() {
    Value::List described;
    std::string marks;
    bool commas = false;
    bool doubtful = false;
    Value date_order;
    for (int j = 0; j < count(columns_); ++j) {
      const FileColumn& column = columns_[j];
      Record about = describe_column(body_, j, column);
      if (options_.brief && !options_.like) about.merge(profile_column(body_, j, column));
      described.emplace_back(std::move(about));
      marks += column.coded ? ' ' : column.decimal;
      if (column.role != ColumnRole::feature) continue;
      commas = commas || column.decimal == ',';
      doubtful = doubtful || column.doubtful_row >= 0;
      if (column.doubtful_date >= 0) date_order = kDateOrders[static_cast<int>(column.order)];
    }
    std::vector<int> totals = body_.rows(RowFate::total);
    for (int& row : totals) ++row;
    result_.merge({{"described", described},
                   {"decimal", commas ? "," : "."},
                   {"marks", marks},
                   {"doubtful", doubtful},
                   {"date_order", date_order},
                   {"totals", std::move(totals)}});
    for (const RowFate fate : {RowFate::total, RowFate::hidden, RowFate::overflow})
      account_.note_rows(body_, fate);
    note_missing_codes();
    account_.note_columns(body_, columns_);
  }

  void note_missing_codes() {
    std::vector<double> codes;
    for (const auto& [code, cells_by_column] : missing_codes_) {
      std::vector<int> which;
      int cells = 0;
      for (const auto& [j, own] : cells_by_column) {
        if (columns_[j].role == ColumnRole::ignored && columns_[j].reason != "gaps") continue;
        which.push_back(j);
        cells += own;
      }
      if (which.empty()) continue;
      codes.push_back(code);
      account_.note(
          "table.note.code",
          {{"code", code}, {"cells", cells}, {"columns", listed_titles(columns_, which)}});
    }
    result_.set("missing_codes", std::move(codes));
  }

  void leave_out_gaps(const TableFeatures& features) {
    const bool fill = options_.missing != Gaps::drop;
    const std::vector<TableFeatures::Source>& sources = features.sources();
    // For each column, the rows that are left out and have a gap in it.
    std::vector<std::vector<int>> causes(columns_.size());
    int dropped = 0;
    int filled = 0;
    bool any = false;
    for (const int row : body_.rows(RowFate::used)) {
      const std::vector<int> gaps = features.gaps(row);
      any = any || !gaps.empty();
      if (gaps.empty() || (fill && features.can_fill(gaps))) {
        for (const int s : gaps)
          filled += sources[s].column >= 0 && !sources[s].numbers.empty() ? 1 : 0;
        continue;
      }
      body_.fates[row] = RowFate::missing;
      ++dropped;
      for (const int s : gaps) {
        if (sources[s].column >= 0) causes[sources[s].column].push_back(row);
      }
    }
    result_.set("gaps", any);
    if (dropped > 0) {
      const auto worst = std::ranges::max_element(causes, {}, count<std::vector<int>>);
      const auto j = static_cast<int>(worst - causes.begin());
      const int row = worst->front();
      account_.note_cell(body_.cell(row, j).empty() ? "table.note.blank" : "table.note.dropped",
                         {{"rows", dropped}, {"most", count(*worst)}}, body_, row, j, columns_[j]);
    }
    const bool zeros = features.encoding().gaps == Gaps::zero;
    const char* medians = options_.like ? "table.note.filled_like" : "table.note.filled";
    if (filled > 0) account_.note(zeros ? "table.note.zeroed" : medians, {{"cells", filled}});
    if (body_.rows(RowFate::used).empty()) refuse_table("table.error.all_dropped");
  }

  void find_wild_rows(const TableFeatures& features) {
    const std::vector<int> wild_in = features.wild_columns();
    std::vector<int> wild = body_.rows(RowFate::used);
    const int rows = count(wild);
    std::erase_if(wild, [&](int row) { return wild_in[row] < 0; });
    result_.set("wild", !wild.empty());
    if (wild.empty()) return;
    const int j = wild_in[wild[0]];
    const bool drops = options_.wild == Keeping::drop;
    account_.note_cell(drops ? "table.note.wild_dropped" : "table.note.wild",
                       {{"rows", count(wild)}}, body_, wild[0], j, columns_[j]);
    if (!drops) return;
    for (const int row : wild) body_.fates[row] = RowFate::wild;
    if (count(wild) == rows) refuse_table("table.error.all_wild");
  }

  void describe_features(const TableEncoding& encoding) {
    Value::List names;
    Value::List kinds;
    Value::List units;
    const Columns features = encoding.features();
    std::vector<double> groups = one_hot_groups(features);
    groups.resize(features.size(), -1);
    for (const Column& feature : features) {
      names.emplace_back(feature.name);
      kinds.emplace_back(kColumnKindNames[static_cast<int>(feature.kind)]);
      units.emplace_back(feature.unit);
    }
    result_.merge({{"columns", names},
                   {"kinds", kinds},
                   {"units", units},
                   {"one_hot", std::move(groups)},
                   {"features", encoding_value(encoding)}});
  }

  void read_points(TableFeatures& features) {
    std::vector<int> rows = body_.rows(RowFate::used);
    result_.set("X", features.gather(rows));
    describe_features(features.encoding());
    if (options_.like) {
      result_.set("new_categories", compare_categories(features, rows, account_));
    } else {
      account_.note_encoding(features.encoding());
    }
    for (const int j : with_role(columns_, ColumnRole::label))
      result_.merge(read_classes(body_, rows, j, columns_[j]));
    for (const int j : with_role(columns_, ColumnRole::name)) read_names(rows, j);
    Record left_out;
    for (int fate = 1; fate < count(kRowFates); ++fate)
      left_out.set(kRowFates[fate], body_.rows(static_cast<RowFate>(fate)));
    result_.merge({{"dropped", outline_.rows() - count(rows)}, {"left_out", left_out}});
    if (options_.brief && !options_.like) read_own_columns(rows);
    for (int& row : rows) row += outline_.first;
    result_.set("lines", std::move(rows));
  }

  void read_own_columns(const std::vector<int>& point_rows) {
    std::vector<int> rows = options_.own_lines;
    for (int& row : rows) row -= outline_.first;
    result_.set("own", own_columns(body_, columns_, rows.empty() ? point_rows : rows,
                                   result_["X"].matrix(), point_rows));
  }

  void read_names(const std::vector<int>& rows, int j) {
    if (options_.brief && count(rows) > kMostNames) {
      account_.note("table.note.nameless", {{"limit", kMostNames}});
      return;
    }
    Value::List names;
    for (const int row : rows)
      names.emplace_back(options_.brief ? excerpt(body_.cell(row, j))
                                        : cell_text(body_.cell(row, j)));
    result_.set("names", std::move(names));
  }

  CellGrid grid_;
  ReadingOptions options_;
  TableOutline outline_;
  TableBody body_{grid_, outline_, {}};
  std::vector<FileColumn> columns_;
  /// For each code, how many cells of each column had it.
  std::map<double, std::map<int, int>> missing_codes_;
  /// For each column of `options_.like`, the file's.
  std::vector<int> matched_;
  TableAccount account_;
  Record result_;
  std::optional<TableFeatures> features_;
  std::optional<TableReading> reading_;
};

}  // namespace

Record read_cells(std::string_view cells, const Record& options) {
  try {
    return TableReader(cells, options).read();
  } catch (const Error& error) {
    // The options are at fault.
    return {{"problem", problem_of(error)}, {"notes", Value::List()}};
  }
}

std::shared_ptr<const TableReading> open_cells(std::string_view cells, const Record& options) {
  const auto reader = std::make_shared<TableReader>(cells, options);
  reader->read();
  const std::optional<TableReading>& reading = reader->reading();
  return reading ? std::shared_ptr<const TableReading>(reader, &*reading) : nullptr;
}

}  // namespace cp
