#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "cluster/graph/spectral.hpp"
#include "core/story.hpp"
#include "linalg/vectors.hpp"
#include "spatial/spanning/disjoint_sets.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kMostSegments = 8000;
/// Lighter links are neither drawn nor counted.
constexpr double kVisibleWeight = 0.01;
/// The steps before k-means begins: the graph, its eigenvectors, the embedding.
constexpr int kOpening = 3;

/// A linear map to the plane, a row an axis. The centroids of an embedding are nearly orthogonal,
/// so any two of its columns would hide all but a few; this sends each to a corner of a polygon.
Matrix flattening(const Matrix& centres) {
  Matrix axes(2, centres.cols);
  if (centres.cols <= 2) {
    for (int j = 0; j < centres.cols; ++j) axes(centres.cols - 1 - j, j) = 1;
    return axes;
  }
  for (int c = 0; c < centres.rows; ++c) {
    const double squared = dot(centres.row(c), centres.row(c), centres.cols);
    if (squared < 1e-24) continue;
    const double angle = 2 * std::numbers::pi * c / centres.rows;
    add_scaled(axes.row(0), std::cos(angle) / squared, centres.row(c), centres.cols);
    add_scaled(axes.row(1), std::sin(angle) / squared, centres.row(c), centres.cols);
  }
  return axes;
}

/// Fans out the places that would hide each other, as the seeds of a sunflower around their spot.
Matrix fanned_out(Matrix places) {
  constexpr double kSpotsAcross = 50;
  constexpr double kWidestRadius = 0.36;
  const double side = bounds_of(places).longest_side();
  const double span = side > 0 ? side : 1;
  const Point first = places.point(0);
  std::map<std::pair<long, long>, int> piled;
  for (int i = 0; i < places.rows; ++i) {
    const auto spot = [&](int j) {
      return std::lround(kSpotsAcross * (places(i, j) - first[j]) / span);
    };
    const int beneath = piled[{spot(0), spot(1)}]++;
    const double radius = kWidestRadius * span * std::sqrt(1.0 * beneath / places.rows);
    const double angle = 2 * std::numbers::pi * std::numbers::phi * beneath;
    places(i, 0) += radius * std::cos(angle);
    places(i, 1) += radius * std::sin(angle);
  }
  return places;
}

class SpectralStory final : public Story {
 public:
  SpectralStory(std::shared_ptr<const Matrix> X, const AffinityGraph& graph, Message building,
                const SpectralOptions& options, SpectralResult result)
      : X_(std::move(X)),
        building_(std::move(building)),
        result_(std::move(result)),
        axes_(flattening(result_.clusters.centres)) {
    if (options.labelling == SpectralOptions::Labelling::kmeans)
      kmeans_ = kmeans_story(result_.embedding, options.kmeans, result_.clusters);
    collect_links(graph);
    building_.values.set("links", links_);
  }

  int steps() const override { return kOpening + (kmeans_ ? kmeans_->steps() : 0) + 1; }

  Run prepare() override {
    if (kmeans_) co_await kmeans_->prepare();
  }

  Caption caption(int step) const override {
    const Record values{{"k", result_.clusters.centres.rows},
                        {"vectors", count(result_.eigenvalues)},

                        {"pieces", pieces_},
                        {"alone", alone_},
                        {"links", links_},
                        {"cut", cut_}};
    if (step == 1) return {building_, 1};
    if (step == 2) {
      return {
          {alone_ > 0 ? "spectral.step.eigenvectors_alone" : "spectral.step.eigenvectors", values},
          2};
    }
    if (step == 3) {
      return {{axes_.cols > 2 ? "spectral.step.embed_flattened" : "spectral.step.embed", values},
              3};
    }
    if (step == steps()) return {{"spectral.step.done", values}, 5};
    // k-means' own sentences would read out distances that mean nothing in this space.
    constexpr const char* kStages[] = {"spectral.step.seed", "spectral.step.assign",
                                       "spectral.step.move", "spectral.step.settled"};
    return {{kStages[kmeans_->caption(step - kOpening).line - 1], values}, 4};
  }

  Frame frame(int step) const override {
    Frame frame;
    frame.figures = {{"spectral.figure.links", links_}, {"spectral.figure.pieces", pieces_}};
    if (step == steps()) {
      frame.labels = result_.clusters.labels;
      frame.figures.push_back({"figure.clusters", result_.clusters.centres.rows});
      frame.figures.push_back({"spectral.figure.cut", cut_});
    } else if (step >= kOpening) {
      frame.positions = fanned_out(flatten(*result_.embedding));
      if (step > kOpening) {
        show_kmeans(kmeans_->frame(step - kOpening), frame);
        return frame;
      }
    }
    frame.marks.segments = {
        {.ends = take_rows(frame.positions.empty() ? *X_ : frame.positions, ends_),
         .style = step == 1 ? Segments::Style::plain : Segments::Style::faint}};
    return frame;
  }

 private:
  /// Counts the links, and keeps evenly spaced ones to draw.
  void collect_links(const AffinityGraph& graph) {
    const std::vector<int>& labels = result_.clusters.labels;
    int spacing = 1;
    DisjointSets joined(graph.size());
    for (int i = 0; i < graph.size(); ++i) {
      const auto [columns, weights] = graph.links(i);
      for (int e = 0; e < count(columns) && columns[e] < i; ++e) {
        if (weights[e] < kVisibleWeight) continue;
        joined.unite(i, columns[e]);
        cut_ += labels[i] != labels[columns[e]] ? 1 : 0;
        if (links_++ % spacing != 0) continue;
        ends_.push_back(i);
        ends_.push_back(columns[e]);
        if (count(ends_) < 2 * kMostSegments) continue;
        for (int to = 0; to < kMostSegments; ++to) ends_[to] = ends_[2 * to - to % 2];
        ends_.resize(kMostSegments);
        spacing *= 2;
      }
    }
    for (int i = 0; i < graph.size(); ++i) {
      if (joined.find(i) == i) ++(joined.size_of(i) > 1 ? pieces_ : alone_);
    }
  }

  Matrix flatten(const Matrix& places) const {
    Matrix flat(places.rows, 2);
    for (int i = 0; i < places.rows; ++i) {
      for (int j = 0; j < 2; ++j) flat(i, j) = dot(places.row(i), axes_.row(j), places.cols);
    }
    return flat;
  }

  void show_kmeans(Frame inner, Frame& frame) const {
    frame.labels = std::move(inner.labels);
    frame.marks.highlighted = std::move(inner.marks.highlighted);
    frame.marks.centres = std::move(inner.marks.centres);
    for (Centre& centre : frame.marks.centres) {
      centre.at = flatten(Matrix(1, axes_.cols, centre.at)).data;
      centre.next.clear();
      // A numbered disc would hide a small pile.
      centre.shape = Centre::Shape::ring;
    }
    frame.marks.trails = std::move(inner.marks.trails);
    for (Trail& trail : frame.marks.trails) trail.places = flatten(trail.places);
  }

  std::shared_ptr<const Matrix> X_;
  Message building_;
  SpectralResult result_;
  Matrix axes_;
  /// Null if the labels came from a rotation.
  std::unique_ptr<Story> kmeans_;
  int links_ = 0;
  /// Of the graph without the links that are too light to draw.
  int pieces_ = 0;
  /// The points without such a link, which are no piece.
  int alone_ = 0;
  /// The links between different clusters.
  int cut_ = 0;
  /// Two rows for each link that is drawn.
  std::vector<int> ends_;
};

}  // namespace

std::unique_ptr<Story> spectral_story(std::shared_ptr<const Matrix> X, const AffinityGraph& graph,
                                      Message building, const SpectralOptions& options,
                                      SpectralResult result) {
  return std::make_unique<SpectralStory>(std::move(X), graph, std::move(building), options,
                                         std::move(result));
}

}  // namespace cp::inline cluster
