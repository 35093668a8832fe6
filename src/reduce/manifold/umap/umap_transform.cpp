#include <algorithm>
#include <array>
#include <numeric>

#include "linalg/vectors.hpp"
#include "reduce/manifold/umap/umap.hpp"

namespace cp::inline reduce {
namespace {

using floats::kLanes;
using floats::Quad;

/// New points that descend side by side.
constexpr int kBatch = 32;
constexpr int kQuads = kBatch / kLanes;

/// A new point's weight for each neighbour. Unlike a fitted point, it need not be near any.
Point weights_of(const NeighbourTable& neighbours, int row, const GraphOptions& options) {
  const int k = neighbours.distances.cols;
  const auto distances = distances_below(neighbours, row, options.disconnection_distance);
  Point weights(k);
  // One that is cut off from all still needs a place.
  weights[0] = 1;
  if (distances.empty() || distances[0] == 0) return weights;
  const double rho = distance_at_rank(distances, std::max(options.local_connectivity - 1, 0.0));
  const double mean = std::accumulate(distances.begin(), distances.end(), 0.0) / k;
  // The nearest stands where a fitted point has itself, and so does not count towards the total.
  const LocalScale scale = local_scale(distances.subspan(1), rho, k, mean);
  for (int rank = 0; rank < count(distances); ++rank) weights[rank] = scale.weight(distances[rank]);
  if (weights[0] == 0) weights[0] = 1;
  return weights;
}

class Newcomers {
 public:
  Newcomers(const Matrix& embedding, int k)
      : embedding_(embedding),
        columns_(embedding.cols),
        k_(k),
        places_(static_cast<std::size_t>(kQuads) * columns_),
        anchors_(places_.size() * k),
        schedules_(static_cast<std::size_t>(kBatch) * k),
        other_(columns_) {}

  /// Puts a new point in a seat of the batch.
  void seat(int seat, const int* neighbours, const Point& weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    Point mean(columns_);
    for (int rank = 0; rank < k_; ++rank) {
      const double* const anchor = embedding_.row(neighbours[rank]);
      add_scaled(mean.data(), weights[rank] / total, anchor, columns_);
      schedules_[rank * kBatch + seat] = Schedule(weights[rank]);
      for (int j = 0; j < columns_; ++j)
        anchor_of(rank, seat / kLanes)[j][seat % kLanes] = static_cast<float>(anchor[j]);
    }
    for (int j = 0; j < columns_; ++j)
      place_of(seat / kLanes)[j][seat % kLanes] = static_cast<float>(mean[j]);
  }

  /// Every point meets the same random others, whatever its batch and its seat.
  void descend(int seats, const DescentOptions& options, std::uint32_t seed) {
    const int quads = (seats + kLanes - 1) / kLanes;
    RandomState random(seed);
    for (int epoch = 0; epoch < options.n_epochs; ++epoch) {
      const Forces forces(options, epoch);
      for (int rank = 0; rank < k_; ++rank) {
        for (int seat = 0; seat < kBatch; ++seat)
          due_[seat] = schedules_[rank * kBatch + seat].is_due(epoch) ? 1 : 0;
        for (int quad = 0; quad < quads; ++quad)
          move<&Forces::attraction>(quad, anchor_of(rank, quad), forces);
        for (int sample = 0; sample < options.negative_sample_rate; ++sample) {
          const double* const other =
              embedding_.row(static_cast<int>(random.randint(embedding_.rows)));
          for (int j = 0; j < columns_; ++j)
            other_[j] = floats::splat(static_cast<float>(other[j]));
          for (int quad = 0; quad < quads; ++quad)
            move<&Forces::repulsion>(quad, other_.data(), forces);
        }
      }
    }
  }

  void read(int seat, double* place) {
    for (int j = 0; j < columns_; ++j) place[j] = place_of(seat / kLanes)[j][seat % kLanes];
  }

 private:
  Quad* place_of(int quad) { return &places_[quad * columns_]; }
  Quad* anchor_of(int rank, int quad) { return &anchors_[(rank * kQuads + quad) * columns_]; }

  template <auto Force>
  void move(int quad, const Quad* other, const Forces& forces) {
    Quad* const place = place_of(quad);
    Quad square{};
    for (int j = 0; j < columns_; ++j) square += (place[j] - other[j]) * (place[j] - other[j]);
    const Quad gradient = floats::load(&due_[quad * kLanes]) * (forces.*Force)(square);
    for (int j = 0; j < columns_; ++j) place[j] += forces.step(gradient * (place[j] - other[j]));
  }

  const Matrix& embedding_;
  int columns_;
  int k_;
  std::vector<Quad> places_;
  /// The places of each one's neighbours, by rank.
  std::vector<Quad> anchors_;
  std::vector<Schedule> schedules_;
  /// 1 for each seat whose link of the present rank pulls in this epoch, and otherwise 0.
  std::array<float, kBatch> due_{};
  std::vector<Quad> other_;
};

}  // namespace

Matrix umap_transform(const NeighbourTable& neighbours, const Matrix& embedding,
                      const UmapOptions& options, std::uint32_t seed) {
  const int k = neighbours.distances.cols;
  Matrix places(neighbours.distances.rows, embedding.cols);
  Newcomers batch(embedding, k);
  for (int first = 0; first < places.rows; first += kBatch) {
    const int seats = std::min(kBatch, places.rows - first);
    for (int row = first; row < first + seats; ++row)
      batch.seat(row - first, &neighbours.rows[row * k],
                 weights_of(neighbours, row, options.graph));
    batch.descend(seats, options.descent, seed);
    for (int row = first; row < first + seats; ++row) {
      batch.read(row - first, places.row(row));
      if (neighbours.distances(row, 0) == 0)
        places.set_row(row, embedding.row(neighbours.row(row, 0)));
    }
  }
  return places;
}

}  // namespace cp::inline reduce
