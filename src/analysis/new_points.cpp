// What a model says of points that it was not fitted to: one under a probe, or a whole view of
// them.
#include <cmath>

#include "analysis/inspection.hpp"
#include "classify/neighbour_vote.hpp"
#include "cluster/density/neighbourhood_story.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp {
namespace {

/// The clustered points that vote on a new one, for a model that has no `predict`.
struct Electorate {
  bool core_only;
  Matrix points;
  std::vector<int> labels;
  int clusters;
  std::optional<NeighbourIndex> index;
};

/// It is kept with the model, because a probe asks again on every move of the pointer.
std::shared_ptr<const Electorate> electorate_of(const Inquiry& inquiry) {
  using Kept = std::shared_ptr<const Electorate>;
  const Value& cores = inquiry.model.attributes["core_sample_indices_"];
  const bool core_only = cores.is_array() && inquiry.option("voters").is("core");
  const Kept* kept = std::any_cast<Kept>(&inquiry.model.cache);
  if (kept != nullptr && (*kept)->core_only == core_only) return *kept;

  const std::vector<int> labels = result_labels(inquiry);
  std::vector<int> rows = core_only ? cores.integers() : std::vector<int>();
  for (int row = 0; row < count(labels) && !core_only; ++row) {
    if (labels[row] >= 0) rows.push_back(row);
  }
  auto made = std::make_shared<Electorate>(
      Electorate{core_only, take_rows(inquiry.points(), rows), {}, count_clusters(labels)});
  for (const int row : rows) made->labels.push_back(labels[row]);
  if (!rows.empty()) made->index.emplace(made->points, read_metric(inquiry.arguments));
  inquiry.model.cache = Kept(made);
  return made;
}

class Predictor {
 public:
  explicit Predictor(const Inquiry& inquiry)
      : electorate(find_method(inquiry.estimator, "predict") == nullptr ? electorate_of(inquiry)
                                                                        : nullptr),
        inquiry_(inquiry),
        middle_(column_means(inquiry.points())) {}

  /// Columns that are not on the axes get their mean.
  Point point_at(double x, double y) const {
    Point point = middle_;
    if (count(point) > 1) point[inquiry_.axes.y] = y;
    point[inquiry_.axes.x] = x;
    return point;
  }

  double noise_distance() const {
    if (!inquiry_.option("noise").flag()) return kInfinity;
    for (const Value& given : {inquiry_.option("distance"), inquiry_.arguments["eps"]}) {
      if (given.is_number()) return given.number();
    }
    return bounds_of(inquiry_.points()).longest_side() / 10;
  }

  Voters voters() const { return {electorate->labels, electorate->clusters}; }

  /// Appends a label for each place. After a vote, `neighbours` holds those who took part.
  Run predict(const Matrix& places, std::vector<int>& labels) {
    if (!electorate) {
      const bool detects = inquiry_.estimator.spec.kind == Spec::Kind::detect;
      const Value predicted = call_on(inquiry_, "predict", places);
      // A detector's inliers are 1 in the library, and the one cluster on the plot.
      for (const int label : predicted.integers())
        labels.push_back(detects ? std::min(label, 0) : label);
    } else if (!electorate->index) {
      labels.resize(labels.size() + places.rows, kNoise);
    } else {
      read_metric(inquiry_.arguments, places);
      const int k = std::min(inquiry_.option("neighbors").integer(), electorate->points.rows);
      co_await electorate->index->nearest_to_each(places, k, neighbours);
      const std::vector<int> winners = vote_winners(neighbours, voters());
      for (int i = 0; i < places.rows; ++i)
        labels.push_back(neighbours.distances(i, 0) > limit_ ? kNoise : winners[i]);
    }
  }

  const std::shared_ptr<const Electorate> electorate;
  NeighbourTable neighbours;

 private:
  const Inquiry& inquiry_;
  Point middle_;
  double limit_ = noise_distance();
};

void list_shares(const Point& shares, int label, bool voted, Panel& panel) {
  constexpr int kMostListed = 12;
  Sheet& sheet = add_sheet(panel, {voted ? "probe.votes" : "probe.probabilities"},
                           {word_cell("probe.cluster"), word_cell("probe.share")});
  for (int c = 0; c < count(shares); ++c) {
    const double share = std::round(shares[c] * 1e4) / 1e4;
    if (share > 0 || count(shares) <= kMostListed)
      add_row(sheet, {cluster_cell(c), {.value = share, .strong = c == label}});
  }
}

void offer_options(const Inquiry& inquiry, const Predictor& predictor, Panel& panel) {
  if (!predictor.electorate) return;
  panel.values.set("voted", true);
  if (has_output(inquiry.estimator, "core_sample_indices_")) panel.values.set("cores", true);
  if (inquiry.option("noise").flag()) panel.values.set("distance", predictor.noise_distance());
}

Run probe(const Inquiry& inquiry, Panel& panel) {
  Predictor predictor(inquiry);
  offer_options(inquiry, predictor, panel);
  const Value& at = inquiry.option("at");
  if (!at.is_array() || at.reals().empty()) {
    panel.notes.push_back({predictor.electorate ? "probe.none_voted" : "probe.none"});
    co_return;
  }
  const Point point = predictor.point_at(at.reals().front(), at.reals().back());
  const Matrix place(1, count(point), point);
  std::vector<int> labels;
  co_await predictor.predict(place, labels);
  const int label = labels[0];
  const bool voted = !predictor.neighbours.rows.empty();
  const Value shares = voted ? vote_shares(predictor.neighbours, predictor.voters())
                             : call_on(inquiry, "predict_proba", place);

  Message said{label < 0 ? "probe.noise" : "probe.joins",
               {{"at", count(point) > 1 ? at.reals() : point}, {"cluster", label}}};
  if (inquiry.estimator.spec.kind == Spec::Kind::detect) {
    said.key = label < 0 ? "probe.outlier" : "probe.inlier";
  } else if (shares.is_array() && label >= 0) {
    said.key = voted ? "probe.joins_by_vote" : "probe.joins_probably";
    said.values.set("percent", std::round(shares.reals()[label] * 1e3) / 10);
  }
  Segments lines;
  if (voted) {
    for (const int voter : predictor.neighbours.rows)
      add_line(lines, point, predictor.electorate->points.point(voter),
               predictor.electorate->labels[voter]);
    said.values.merge({{"k", count(lines.labels)},
                       {"distance", predictor.neighbours.distances(0, 0)},
                       {"limit", predictor.noise_distance()}});
    if (label < 0) said.key = "probe.too_far";
  } else if (const Matrix centres = result_centres(inquiry); label >= 0 && !centres.empty()) {
    add_line(lines, point, centres.point(label), label);
  }
  panel.notes.push_back(std::move(said));
  if (count(point) > 2) panel.notes.push_back({"probe.hidden_columns"});
  if (shares.is_array()) list_shares(shares.reals(), label, voted, panel);
  panel.marks.segments.push_back(std::move(lines));
  panel.marks.centres.push_back({point, label, 0, Centre::Shape::ring});
}

/// Labels for the cells of a view. It predicts every eighth, and finer only where they disagree.
class Survey {
 public:
  explicit Survey(const Point& view)
      : view_(view), columns_(side(view[4])), rows_(side(view[5])), labels_(columns_ * rows_) {}

  Run fill(Predictor& predictor, int data_columns) {
    constexpr int kBatch = 256;
    for (int stride = kCoarsest; stride >= 1; stride /= 2) {
      const std::vector<int> open = settle_or_list(stride);
      for (int first = 0; first < count(open); first += kBatch) {
        Matrix places(0, data_columns);
        for (int i = first; i < std::min(first + kBatch, count(open)); ++i) {
          const int row = open[i] / columns_;
          places.append_row(predictor.point_at(x(open[i] % columns_ + 0.5), y(row + 0.5)).data());
        }
        std::vector<int> found;
        co_await predictor.predict(places, found);
        for (int i = 0; i < places.rows; ++i) labels_[open[first + i]] = found[i];
        co_yield Checkpoint{};
      }
    }
  }

  Matrix runs() const {
    Matrix runs(0, 5);
    for (int row = 0; row < rows_; ++row) {
      for (int begin = 0, end = 1; end <= columns_; ++end) {
        const int label = at(row, begin);
        if (end < columns_ && at(row, end) == label) continue;
        const double run[] = {x(begin), y(row), x(end), y(row + 1), 1.0 * label};
        if (label >= 0) runs.append_row(run);
        begin = end;
      }
    }
    return runs;
  }

 private:
  static constexpr int kCoarsest = 8;

  static int side(double cells) {
    return static_cast<int>(std::clamp(cells, 8.0, 1200.0)) / kCoarsest * kCoarsest + 1;
  }
  double x(double column) const { return std::lerp(view_[0], view_[2], column / columns_); }
  double y(double row) const { return std::lerp(view_[1], view_[3], row / rows_); }
  int at(int row, int column) const { return labels_[row * columns_ + column]; }

  /// Of the cells that are new at this stride, those whose known neighbours differ.
  std::vector<int> settle_or_list(int stride) {
    std::vector<int> open;
    for (int row = 0; row < rows_; row += stride) {
      for (int column = 0; column < columns_; column += stride) {
        const int up = stride == kCoarsest ? 0 : row & stride;
        const int across = stride == kCoarsest ? 0 : column & stride;
        const int label = at(row - up, column - across);
        const bool agreed = stride < kCoarsest && label == at(row + up, column + across) &&
                            label == at(row - up, column + across) &&
                            label == at(row + up, column - across);
        agreed ? void(labels_[row * columns_ + column] = label)
               : open.push_back(row * columns_ + column);
      }
    }
    return open;
  }

  Point view_;
  int columns_;
  int rows_;
  std::vector<int> labels_;
};

Run regions(const Inquiry& inquiry, Panel& panel) {
  // With more columns, one slice through them would pass for the whole.
  const int columns = inquiry.points().cols;
  if (columns > 2 || (columns == 2 && inquiry.axes.x == inquiry.axes.y)) co_return;
  Predictor predictor(inquiry);
  Survey survey(inquiry.option("view").reals());
  co_await survey.fill(predictor, columns);
  panel.values.set("runs", survey.runs());
}

Parameters vote_options() {
  using enum Control::Place;
  return {{.name = "neighbors",
           .types = takes::integer,
           .initial = 5,
           .range = between(1, 1000),
           .control = {.place = main, .low = 1, .high = 50, .only_if = "voted"}},
          {.name = "voters",
           .initial = "core",
           .choices = {"core", "clustered"},
           .control = {.place = main, .only_if = "cores"}},
          flag_option("noise", "voted"),
          {.name = "distance",
           .types = takes::real | takes::none,
           .range = above(0),
           .control = {main, 0.005, 0.6, true, Control::Unit::span, "distance"}}};
}

bool applies(const Estimator& estimator) {
  // Such a model predicts only if it was fitted for that.
  if (find_parameter(estimator.spec.parameters, "novelty") != nullptr) return false;
  return find_method(estimator, "predict") != nullptr || has_output(estimator, "labels_");
}

}  // namespace

Analysis probe_analysis() {
  Parameters options = vote_options();
  options.push_back({.name = "at", .types = takes::matrix | takes::none});
  return {{.id = "probe", .options = options}, applies, probe};
}

Analysis regions_analysis() {
  return {{.id = "regions", .options = vote_options(), .fold = PanelSpec::Fold::none},
          applies,
          regions};
}

}  // namespace cp
