// The tables that a textbook prints beside each step. They are worked out from the definitions and
// the step's picture, so they also check the fast methods.
#include <cmath>

#include "analysis/explaining/merge_stages.hpp"
#include "analysis/inspection.hpp"
#include "cluster/density/dbscan/dbscan.hpp"
#include "cluster/hierarchy/declarations.hpp"
#include "core/rounding.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/search/rows_within.hpp"
#include "texts/texts.hpp"

namespace cp::inline analysis {
namespace {

/// A centre's place, as text with more digits if the usual four would not tell the centres apart
/// along some column, as with longitudes.
Value place_among(const Point& at, const std::vector<Centre>& centres, const Matrix& X) {
  constexpr int kUsualDigits = 4;
  constexpr int kMostDigits = 15;
  const Bounds bounds = bounds_of(X);
  int digits = kUsualDigits;
  for (int j = 0; j < count(at); ++j) {
    const double visible = (bounds.high[j] - bounds.low[j]) / 100;
    for (const Centre& a : centres) {
      for (const Centre& b : centres) {
        while (visible > 0 && a.at[j] - b.at[j] > visible && digits < kMostDigits &&
               round_to_digits(a.at[j], digits) == round_to_digits(b.at[j], digits))
          ++digits;
      }
    }
  }
  if (digits == kUsualDigits) return at;
  Point rounded = at;
  for (double& x : rounded) x = round_to_digits(x, digits);
  return show(rounded, true);
}

using Rows = std::vector<int>;

class Tables {
 public:
  Tables(const Inquiry& inquiry, Panel& panel)
      : inquiry_(inquiry),
        panel_(panel),
        X_(inquiry.points()),
        metric_(read_metric(inquiry.arguments)),
        step_(inquiry.query.step),
        frame_(frame_at(step_)) {}

  void fill() {
    const Estimator& estimator = inquiry_.estimator;
    const bool counted = estimator.spec.count_parameter() != nullptr;
    if (estimator.offers(has::core_points)) return neighbours();
    if (estimator.offers(has::linkage)) return merges();
    if (counted && !frame_.marks.centres.empty() && frame_.positions.empty() &&
        !result_centres(inquiry_).empty())
      return centres();
    matrix({"table.pairs"}, singles(), [](int, int) { return false; });
  }

 private:
  Frame frame_at(int step) const {
    Frame frame = step > 0 ? inquiry_.story().frame(step) : Frame{};
    frame.labels.resize(X_.rows, kUnassigned);
    return frame;
  }

  double distance(int a, int b) const { return metric_.distance(X_.row(a), X_.row(b), X_.cols); }

  std::vector<Rows> singles() const {
    std::vector<Rows> groups(X_.rows);
    for (int row = 0; row < X_.rows; ++row) groups[row] = {row};
    return groups;
  }

  void centres() {
    const Frame before = frame_at(step_ - 1);
    const std::vector<Centre>& now = frame_.marks.centres;
    const std::vector<Centre>& was = before.marks.centres;
    const bool done = step_ == inquiry_.story().steps();
    const bool moved = !done && was.size() == now.size() &&
                       !std::ranges::equal(was, now, {}, &Centre::at, &Centre::at);
    // A move answers the table of the step before it.
    frame_.shares.empty() ? distances(moved ? was : now, moved) : shares();
    if (!moved && !done) return;
    const bool hard = frame_.shares.empty();
    Sheet& sheet = add_sheet(panel_, {moved ? "table.moved" : "table.centres"}, {{}});
    if (hard) sheet.cells[0].push_back(word_cell("table.points"));
    sheet.cells[0].push_back(word_cell("table.centre"));
    for (const Centre& centre : now) {
      Rows members;
      for (int row = 0; row < X_.rows; ++row) {
        if (frame_.labels[row] == centre.label) members.push_back(row);
      }
      std::vector<Cell>& cells = add_row(sheet, {cluster_cell(centre.label)});
      if (hard) cells.push_back(names_cell(members));
      cells.push_back({.value = place_among(centre.at, now, X_), .strong = moved});
    }
  }

  void distances(const std::vector<Centre>& centres, bool old) {
    const bool squared = inquiry_.option("squared").flag();
    panel_.values.set("centred", true);
    Sheet& sheet = add_sheet(panel_,
                             {squared ? "table.squared" : "table.distances",
                              {{"centre", old ? "table.old_centre" : "table.each_centre"}}},
                             {{}});
    for (const Centre& centre : centres) sheet.cells[0].push_back(cluster_cell(centre.label));
    for (int row = 0; row < X_.rows; ++row) {
      std::vector<Cell>& cells = add_row(sheet, {names_cell({row})}, row);
      for (const Centre& centre : centres) {
        const double plain = metric_.distance(X_.row(row), centre.at.data(), X_.cols);
        // Squaring a root would turn a whole number into 13.000000000000002.
        const double square = metric_.kind() == Metric::Kind::euclidean
                                  ? squared_distance(X_.row(row), centre.at.data(), X_.cols)
                                  : plain * plain;
        const bool own = centre.label >= 0 && frame_.labels[row] == centre.label;
        cells.push_back({squared ? square : plain, {}, own ? centre.label : -1, own});
      }
    }
  }

  void shares() {
    const Matrix& shares = frame_.shares;
    const auto rounded = [](double share) { return std::round(share * 1000) / 1000; };
    const bool mixture = has_output(inquiry_.estimator, kMeans.name);
    Sheet& sheet =
        add_sheet(panel_, {mixture ? "table.responsibilities" : "table.memberships"}, {{}});
    Point totals(shares.cols);
    for (int c = 0; c < shares.cols; ++c) sheet.cells[0].push_back(cluster_cell(c));
    for (int row = 0; row < X_.rows; ++row) {
      std::vector<Cell>& cells = add_row(sheet, {names_cell({row})}, row);
      for (int c = 0; c < shares.cols; ++c) {
        const bool own = frame_.labels[row] == c;
        cells.push_back({rounded(shares(row, c)), {}, own ? c : -1, own});
        totals[c] += shares(row, c);
      }
    }
    std::vector<Cell>& cells = add_row(sheet, {word_cell("table.total")});
    for (const double total : totals) cells.push_back({rounded(total)});
  }

  double linkage(const Rows& a, const Rows& b) const {
    return linkage_distance(X_, metric_, inquiry_.arguments.read<LinkageChoice>().name, a, b);
  }

  /// The lower triangle. `marked` is given a row of each of two groups.
  template <class Marked>
  void matrix(Message caption, const std::vector<Rows>& groups, const Marked& marked) {
    if (count(groups) < 2) return;
    Sheet& sheet = add_sheet(panel_, std::move(caption), {{}});
    const auto heading = [&](const Rows& group) {
      return names_cell(group, std::max(frame_.labels[group[0]], -1));
    };
    for (int i = 1; i < count(groups); ++i) {
      sheet.cells[0].push_back(heading(groups[i - 1]));
      std::vector<Cell>& cells =
          add_row(sheet, {heading(groups[i])}, count(groups[i]) == 1 ? groups[i][0] : -1);
      for (int j = 0; j < i; ++j) {
        cells.push_back(
            {.value = linkage(groups[i], groups[j]), .strong = marked(groups[i][0], groups[j][0])});
      }
      cells.resize(groups.size());
    }
  }

  void merges() {
    const auto figure = std::ranges::find(frame_.figures, "figure.clusters", &Figure::key);
    const int stage = figure == frame_.figures.end() ? 0 : X_.rows - figure->value.integer();
    if (stage == X_.rows - 1) return panel_.notes.push_back({"table.one_cluster"});
    const MergeStage now = merge_stage(inquiry_.model, stage);
    matrix({"table.merges", {{"linkage", inquiry_.arguments.read<LinkageChoice>().name}}},
           now.groups, [&](int high, int low) {
             return low == now.groups[now.low][0] && high == now.groups[now.high][0];
           });
  }

  void neighbours() {
    const double eps = inquiry_.arguments.read<DbscanOptions>().eps;
    std::vector<Rows> near(X_.rows);
    for (int row = 0; row < X_.rows; ++row)
      near[row] = rows_within(X_, metric_, X_.point(row), eps);
    const auto within = [&](int a, int b) { return std::ranges::count(near[a], b) > 0; };
    frame_.roles.resize(X_.rows, Role::unvisited);
    Sheet& sheet = add_sheet(
        panel_,
        {"table.neighbours",
         {{"min_samples", inquiry_.arguments.read<DbscanOptions>().min_samples}}},
        {{}, word_cell("table.count"), word_cell("table.role"), word_cell("table.within")});
    for (int row = 0; row < X_.rows; ++row) {
      std::vector<Cell>& cells =
          add_row(sheet, {names_cell({row}, std::max(frame_.labels[row], -1))}, row);
      if (frame_.roles[row] != Role::unvisited) {
        cells.push_back({count(near[row])});
        cells.push_back(role_cell(frame_.roles[row]));
        cells.push_back(names_cell(near[row]));
      }
      cells.resize(4);
      for (Cell& cell : cells) cell.strong = frame_.marks.highlighted == Rows{row};
      for (int other = 0; other < row && panel_.notes.empty(); ++other) {
        if (within(row, other) || !nearly_at(distance(row, other), eps)) continue;
        panel_.notes.push_back(
            {"point.rounding",
             {{"a", other}, {"b", row}, {"distance", distance(row, other)}, {"eps", eps}}});
      }
    }
    matrix({"table.pairs_within", {{"eps", eps}}}, singles(), within);
  }

  const Inquiry& inquiry_;
  Panel& panel_;
  const Matrix& X_;
  Metric metric_;
  int step_;
  Frame frame_;
};

Run run(const Inquiry& inquiry, Panel& panel) {
  const int rows = inquiry.points().rows;
  if (rows > kMostByHand) {
    panel.notes.push_back({"table.too_many", {{"rows", rows}, {"limit", kMostByHand}}});
  } else {
    Tables(inquiry, panel).fill();
  }
  co_return;
}

}  // namespace

Analysis step_tables_analysis() {
  return {{.id = "table", .options = {flag_option("squared", "centred")}, .reads = reads::step},
          always,
          run};
}

}  // namespace cp::inline analysis
