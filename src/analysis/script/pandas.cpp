#include "analysis/script/pandas.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/script/pandas_cells.hpp"
#include "analysis/script/python_layout.hpp"
#include "analysis/script/script.hpp"
#include "data/reading/columns/places.hpp"
#include "data/reading/read_cells.hpp"

namespace cp::inline analysis {
namespace {

using Kind = Column::Kind;
using Pieces = std::vector<std::string>;

/// As `read_points` of web/tables/reading.ts gives them.
Record reading_options(const KeptFile& file) {
  Record options{{"header", file.header}};
  options.merge(file.options);
  options.merge({{"separator", file.separator},
                 {"hints", file.hints},
                 {"hidden_lines", file.hidden_lines},
                 {"bare", !file.header.is_none()}});
  return options;
}

class PandasWriter {
 public:
  PandasWriter(const KeptFile& file, const FileOrigin& origin, const TableReading& table)
      : table_(table), body_(table.body), file_(file, origin, table.body, table.columns) {}

  Run write(const std::vector<int>& lines, const Matrix& points,
            std::optional<PandasProgram>& written) {
    if (!file_.is_readable() || points.cols != table_.X.cols) co_return;
    const std::string edits = follow_edits(lines, points);
    if (!follows_) co_return;
    for (int s = 0; s < count(encoding().columns); ++s) {
      co_yield Checkpoint{1.0 * s / count(encoding().columns)};
      read_column(s);
    }
    end_run();
    PandasProgram program{.imports = "import pandas as pd\n",
                          .packages = file_.packages(),
                          .has_added_points = adds_};
    if (file_.is_json()) program.imports += "import json\n";
    if (!categories_.empty())
      program.imports += "from sklearn.preprocessing import OneHotEncoder\n";
    program.text = std::string(uses_amounts_ ? kAmountsFunction : "") +
                   (uses_years_ ? kYearsFunction : "") + file_.reading(!categories_.empty()) +
                   drop_odd_rows() + frame() + take_logs() + settle_gaps() + kilometres() +
                   encode() + edits;
    written = std::move(program);
  }

 private:
  const TableEncoding& encoding() const { return table_.features.encoding(); }

  std::string indices(std::vector<int> rows) const {
    for (int& row : rows) row = file_.index_of(row);
    return python_indices(rows);
  }

  template <class Test>
  std::vector<int> rows_where(const Test& test) const {
    std::vector<int> rows;
    for (int row = 0; row < count(body_.fates); ++row) {
      if (test(row)) rows.push_back(row);
    }
    return rows;
  }

  template <class Spell>
  void correct(const std::string& title, const std::vector<int>& rows, const Spell& spell) {
    Pieces values;
    std::vector<int> kept;
    for (const int row : rows) {
      if (is_odd(row)) continue;
      kept.push_back(row);
      values.push_back(spell(row));
    }
    if (kept.empty()) return;
    if (corrections_.empty()) corrections_ = "# Cells that pandas would read otherwise.\n";
    corrections_ +=
        "data.loc[" + indices(kept) + ", " + title + "] = " + python_list(values) + '\n';
  }

  /// Neighbours that are read alike are read together.
  void end_run() {
    constexpr int kLongRun = 20;
    if (run_.empty()) return;
    Pieces titles;
    titles.reserve(run_.size());
    for (const int j : run_) titles.push_back(python_text(table_.columns[j].title));
    const bool span = count(run_) > kLongRun && !file_.is_json() &&
                      run_.back() - run_.front() + 1 == count(run_) && std::ranges::is_sorted(run_);
    const std::string cells = span ? "table.loc[:, " + titles.front() + ':' + titles.back() + ']'
                                   : "table[" + python_list(titles, 1) + ']';
    parts_.push_back(cells + ".apply(" + run_code_ + ')');
    run_.clear();
  }

  void read_numbers(int j, const std::string& title) {
    const FileColumn& column = table_.columns[j];
    const CellReading reading = numbers_in_pandas(file_, body_, j, column);
    if (reading.code != run_code_) end_run();
    run_code_ = reading.code;
    run_.push_back(j);
    uses_amounts_ = uses_amounts_ || reading.code.starts_with("amounts");
    if (!column.missing_codes.empty())
      codes_.push_back(title + ": " + kPython.literal(column.missing_codes));
    correct(title, reading.misread, [&](int row) { return python_number(column.values[row]); });
  }

  void read_column(int s) {
    const ColumnEncoding& encoded = encoding().columns[s];
    const TableFeatures::Source& source = table_.features.sources()[s];
    const int j = source.column;
    const FileColumn& column = table_.columns[j];
    const std::string title = python_text(column.title);
    if (encoded.kind == Kind::category) categories_.push_back(title);
    if (encoded.kind == Kind::category && !encoded.numbered) {
      const Categories& categories = source.categories;
      const CellReading reading = categories_in_pandas(file_, body_, j, column, categories);
      words_ += "data[" + title + "] = " + reading.code + '\n';
      correct(title, reading.misread, [&](int row) {
        const int code = categories.codes[row];
        return code < 0 ? "np.nan" : python_text(categories.values[code]);
      });
    } else if (encoded.kind == Kind::date) {
      end_run();
      const CellReading reading = dates_in_pandas(file_, body_, j, column);
      parts_.push_back(reading.code);
      uses_years_ = true;
      correct(title, reading.misread,
              [&](int row) { return python_number((*source.numbers[0])[row]); });
    } else if (encoded.kind == Kind::vector) {
      end_run();
      parts_.push_back("table[" + title +
                       R"(].str.strip("[](){},; \t\n").str.split(r"[,;\s]+", expand=True))"
                       "\n    .apply(pd.to_numeric, errors=\"coerce\").add_prefix(" +
                       python_text(column.title + '.') + ')');
    } else {
      read_numbers(j, title);
    }
  }

  /// A row with a broken vector would make a column too many.
  bool is_odd(int row) const {
    const auto broken = [&](const TableFeatures::Source& source) {
      return count(source.numbers) > 1 && source.lacks(row);
    };
    return !reaches_pandas(body_.fates[row]) ||
           (body_.fates[row] == RowFate::missing &&
            std::ranges::any_of(table_.features.sources(), broken));
  }

  std::string drop_odd_rows() const {
    const std::vector<int> odd = rows_where([&](int row) { return is_odd(row); });
    if (odd.empty()) return "";
    return "table = table.drop(index=" + indices(odd) + ")  # Totals, and hidden or broken rows.\n";
  }

  std::string frame() const {
    std::string text = "data = ";
    if (parts_.empty()) {
      text += "pd.DataFrame(index=table.index)\n";
    } else if (count(parts_) == 1 && !uses_years_ && parts_[0].find('\n') == std::string::npos) {
      text += parts_[0] + ".astype(float)\n";
    } else {
      text += "pd.concat([\n";
      for (const std::string& part : parts_) text.append(kPython.indent).append(part).append(",\n");
      text += "], axis=1).astype(float)\n";
    }
    if (!codes_.empty()) text += python_items("data = data.replace({", codes_, "}, np.nan)") + '\n';
    return text + words_ + corrections_;
  }

  std::string take_logs() const {
    std::string text;
    for (int s = 0; s < count(encoding().columns); ++s) {
      const ColumnEncoding& column = encoding().columns[s];
      if (column.log == Logarithm::none) continue;
      const std::string own = "data[" + python_text(column.title) + ']';
      const std::vector<double>& logs = *table_.features.sources()[s].numbers[0];
      text.append(own).append(" = ");
      if (column.log == Logarithm::plain) {
        text.append("np.log10(").append(own).append(")\n");
      } else if (std::ranges::any_of(logs, [](double x) { return x < 0; })) {
        text.append("np.sign(").append(own).append(") * np.log10(1 + ").append(own);
        text += ".abs())\n";
      } else {
        text.append("np.log10(1 + ").append(own).append(")\n");
      }
    }
    return text;
  }

  std::string settle_gaps() const {
    const TableFeatures& features = table_.features;
    std::string text = "data = data.dropna()\n";
    if (encoding().fills()) {
      Pieces fillers;
      for (int s = 0; s < count(encoding().columns); ++s) {
        const ColumnEncoding& column = encoding().columns[s];
        const auto filled = [&](int row) {
          return body_.fates[row] == RowFate::used && features.sources()[s].lacks(row);
        };
        if (column.filler && !rows_where(filled).empty())
          fillers.push_back(python_text(column.title) + ": " + python_number(*column.filler));
      }
      text = R"(data = data.dropna(how="all"))";
      text = (fillers.empty() ? text : python_items(text + ".fillna({", fillers, "})")) + '\n';
    }
    const std::vector<int> left = rows_where([&](int row) {
      if (body_.fates[row] != RowFate::missing) return body_.fates[row] == RowFate::wild;
      return encoding().fills() && !is_odd(row) &&
             features.gaps(row).size() < features.sources().size();
    });
    if (left.empty()) return text;
    return text + "data = data.drop(index=" + indices(left) + ")  # Wild, or not to be filled.\n";
  }

  std::string kilometres() const {
    const std::optional<MapOrigin>& map = encoding().map;
    if (!map) return "";
    const std::string cosine = python_number(std::cos(map->latitude));
    const std::string sine = python_number(std::sin(map->latitude));
    std::string text = "# Kilometres from the middle of the places.\nradius, cos, sin = " +
                       python_number(kEarthRadius) + ", " + cosine + ", " + sine +
                       "\nlat = np.radians(data.pop(" + python_text(encoding().columns[0].title) +
                       "))\nlon = np.radians(data.pop(" + python_text(encoding().columns[1].title) +
                       ")) - " + python_number(map->longitude) + R"py(
data.insert(0, "east_km", radius * np.cos(lat) * np.sin(lon))
data.insert(1, "north_km", radius * (np.sin(lat) * cos - np.cos(lat) * np.cos(lon) * sin))
)py";
    if (map->flat) return text;
    return text +
           R"py(data.insert(2, "up_km", radius * (np.cos(lat) * np.cos(lon) * cos + np.sin(lat) * sin - 1))
)py";
  }

  std::string encode() const {
    if (categories_.empty()) return "X = data.to_numpy(copy=True)\n";
    const bool capped = std::ranges::any_of(
        encoding().columns, [](const ColumnEncoding& each) { return !each.rare_values.empty(); });
    return "categories = " + python_list(categories_) +
           "\none_hot = OneHotEncoder(sparse_output=False" +
           (capped ? ", max_categories=" + std::to_string(kMostOneHotColumns) : "") +
           ").fit_transform(data[categories])\n"
           "X = np.hstack([data.drop(columns=categories), one_hot * np.sqrt(0.5)])\n";
  }

  std::string follow_edits(const std::vector<int>& lines, const Matrix& points) {
    const std::vector<int> read = body_.rows(RowFate::used);
    std::vector<int> kept;
    std::vector<int> moved;
    Pieces places;
    Pieces added;
    auto next = read.begin();
    for (int i = 0; i < points.rows; ++i) {
      if (lines[i] < 0) {
        added.push_back(kPython.literal(points.point(i)));
        continue;
      }
      next = std::lower_bound(next, read.end(), lines[i] - body_.outline.first);
      follows_ = added.empty() && next != read.end() && *next == lines[i] - body_.outline.first;
      if (!follows_) return "";
      const double* original = table_.X.row(static_cast<int>(next - read.begin()));
      kept.push_back(*next++);
      if (std::equal(original, original + points.cols, points.row(i))) continue;
      moved.push_back(i);
      places.push_back(kPython.literal(points.point(i)));
    }
    std::vector<int> gone;
    std::ranges::set_difference(read, kept, std::back_inserter(gone));
    std::string text;
    if (!gone.empty()) {
      const bool few = gone.size() <= kept.size();
      text += std::string(few ? "kept = ~" : "kept = ") + "data.index.isin(" +
              indices(few ? gone : kept) + ")\ndata, X = data[kept], X[kept]\n";
    }
    if (!moved.empty()) text += "X[" + python_indices(moved) + "] = " + python_list(places) + '\n';
    adds_ = !added.empty();
    if (adds_) text += "X = np.vstack([X, " + python_list(added) + "])\n";
    return text.empty() ? text : "# What was erased, moved or added in the playground.\n" + text;
  }

  const TableReading& table_;
  const TableBody& body_;
  PandasFile file_;
  /// Whether the points are rows of this reading, in its order, and then any that were added.
  bool follows_ = true;
  bool adds_ = false;
  /// Columns of the file that await their part, and how they are read.
  std::vector<int> run_;
  std::string run_code_;
  /// Expressions for the columns of numbers.
  Pieces parts_;
  Pieces codes_;
  Pieces categories_;
  /// Statements.
  std::string words_;
  std::string corrections_;
  bool uses_amounts_ = false;
  bool uses_years_ = false;
};

}  // namespace

Run read_with_pandas(const KeptFile& file, const std::vector<int>& lines, const Matrix& points,
                     std::optional<PandasProgram>& program) {
  if (!file.origin || count(lines) != points.rows) co_return;
  const auto table = open_cells(file.cells.text(), reading_options(file));
  if (!table) co_return;
  PandasWriter writer(file, *file.origin, *table);
  co_await writer.write(lines, points, program);
}

}  // namespace cp::inline analysis
