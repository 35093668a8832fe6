#include "reduce/manifold/umap/umap_layout.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace cp::inline reduce {
namespace {

using floats::Integers;
using floats::kLanes;
using floats::Quad;

/// The links that move at once. Their sums do not wait for each other, as one link's do.
constexpr int kLargestBatch = 64;
/// With so many points for each link of a batch, few of its links share a point.
constexpr int kPointsPerLink = 16;
constexpr int kLinksAtOnce = 2048;
constexpr int kScoredLinks = 4000;

struct Link {
  int head = 0;
  int tail = 0;
};

class Layout {
 public:
  Layout(const DescentOptions& options, RandomState& random, const Matrix& start)
      : options_(options),
        random_(random),
        n_(start.rows),
        columns_(start.cols),
        batch_(std::clamp(n_ / kPointsPerLink / kLanes * kLanes, kLanes, kLargestBatch)),
        places_(start.data.begin(), start.data.end()),
        moved_(static_cast<std::size_t>(columns_) * kLargestBatch),
        others_(moved_.size()),
        crowd_rows_(random.permutation(n_)),
        stream_(random.randint(UINT32_MAX)) {
    crowd_rows_.resize(n_ + kLargestBatch);
    for (int i = n_; i < count(crowd_rows_); ++i) crowd_rows_[i] = crowd_rows_[i - n_];
    crowd_.resize(crowd_rows_.size() * columns_);
  }

  /// Lists each link from both its ends, in random order.
  Run take_links(const SparseMatrix& graph) {
    const double heaviest = graph.values.empty() ? 1 : std::ranges::max(graph.values);
    links_.resize(graph.columns.size());
    schedules_.resize(graph.columns.size());
    for (int i = 0; i < n_; ++i) {
      for (int e = graph.starts[i]; e < graph.starts[i + 1]; ++e) {
        links_[e] = {i, graph.columns[e]};
        schedules_[e] = Schedule(graph.values[e] / heaviest);
        const std::uint32_t place = random_.randint(e + 1);
        std::swap(links_[e], links_[place]);
        std::swap(schedules_[e], schedules_[place]);
      }
      if (pace_.due(50.0 * (graph.starts[i + 1] - graph.starts[i]))) co_yield Checkpoint{};
    }
  }

  Run run_epoch(int epoch) {
    const Forces forces(options_, epoch);
    gather_crowd();
    for (int first = 0; first < count(links_); first += kLinksAtOnce) {
      const int due = find_due(epoch, first);
      for (int done = 0; done < due;) {
        const int size = std::min(batch_, due - done);
        with_columns(columns_, [&](auto columns) { move(&due_[done], size, forces, columns); });
        done += size;
        if (pace_.due(4.0 * size * columns_ * (options_.negative_sample_rate + 1.0)))
          co_yield Checkpoint{};
      }
    }
  }

  Matrix places() const { return {n_, columns_, Point(places_.begin(), places_.end())}; }

  /// Over the links that pull in one epoch, each with one other point to stand for those that push.
  double cross_entropy() const {
    const int epoch = options_.n_epochs / 2;
    const double pushes = options_.repulsion_strength * options_.negative_sample_rate;
    double total = 0;
    int scored = 0;
    for (int e = 0; e < count(links_) && scored < kScoredLinks; ++e) {
      if (!schedules_[e].is_due(epoch)) continue;
      const auto [head, tail] = links_[e];
      const int other = crowd_rows_[scored++ % n_];
      total += std::log1p(odds_apart(head, tail));
      if (other != head) total += pushes * std::log1p(1 / (odds_apart(head, other) + 1e-3));
    }
    return total / std::max(scored, 1);
  }

 private:
  double odds_apart(int a, int b) const {
    double square = 0;
    for (int j = 0; j < columns_; ++j) {
      const double side = places_[a * columns_ + j] - places_[b * columns_ + j];
      square += side * side;
    }
    return std::min(options_.curve.a * std::pow(square, options_.curve.b), 1e300);
  }

  void gather_crowd() {
    const int size = count(crowd_rows_);
    for (int j = 0; j < columns_; ++j) {
      for (int i = 0; i < size; ++i) crowd_[j * size + i] = places_[crowd_rows_[i] * columns_ + j];
    }
  }

  int find_due(int epoch, int first) {
    const int end = std::min(first + kLinksAtOnce, count(links_));
    const Link* const links = links_.data();
    const Schedule* const schedules = schedules_.data();
    int due = 0;
    for (int e = first; e < end; ++e) {
      due_[due] = links[e];
      due += schedules[e].is_due(epoch) ? 1 : 0;
    }
    return due;
  }

  /// A place in the crowd, from Knuth's linear congruential generator.
  int random_place() {
    stream_ = stream_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<int>(((stream_ >> 32U) * static_cast<std::uint64_t>(n_)) >> 32U);
  }

  // Lanes past `size` work on what an earlier batch left, and nothing reads them.
  template <class Columns>
  void move(const Link* links, int size, const Forces forces, Columns columns) {
    float* const places = places_.data();
    float* const moved = moved_.data();
    float* const others = others_.data();
    for (int i = 0; i < size; ++i) {
      heads_[i] = links[i].head;
      for (int j = 0; j < columns; ++j) {
        moved[j * kLargestBatch + i] = places[links[i].head * columns + j];
        others[j * kLargestBatch + i] = places[links[i].tail * columns + j];
      }
    }
    pull(size, forces, columns);
    // Each end takes its move as a sum, because a point may be in several links of the batch.
    for (int i = 0; i < size; ++i) {
      for (int j = 0; j < columns; ++j) {
        const float pulled = others[j * kLargestBatch + i];
        places[links[i].tail * columns + j] -= pulled;
        places[links[i].head * columns + j] += pulled;
      }
    }
    std::copy_n(moved, columns * kLargestBatch, others);
    for (int sample = 0; sample < options_.negative_sample_rate; ++sample)
      push(size, random_place(), forces, columns);
    for (int i = 0; i < size; ++i) {
      for (int j = 0; j < columns; ++j) {
        places[links[i].head * columns + j] +=
            moved[j * kLargestBatch + i] - others[j * kLargestBatch + i];
      }
    }
  }

  /// Moves the heads towards the tails in `others_`, and leaves there how far they went.
  template <class Columns>
  void pull(int size, const Forces& forces, Columns columns) {
    for (int i = 0; i < size; i += kLanes) {
      float* const heads = &moved_[i];
      float* const tails = &others_[i];
      const auto side = [&](int j) {
        return floats::load(heads + j * kLargestBatch) - floats::load(tails + j * kLargestBatch);
      };
      Quad square = side(0) * side(0);
      for (int j = 1; j < columns; ++j) square += side(j) * side(j);
      const Quad gradient = forces.attraction(square);
      for (int j = 0; j < columns; ++j) {
        const Quad step = forces.step(gradient * side(j));
        floats::store(heads + j * kLargestBatch, floats::load(heads + j * kLargestBatch) + step);
        floats::store(tails + j * kLargestBatch, step);
      }
    }
  }

  /// Moves the heads away from as many points of the crowd, from its place `first` on.
  template <class Columns>
  void push(int size, int first, const Forces& forces, Columns columns) {
    const int stride = count(crowd_rows_);
    float* const moved = moved_.data();
    const float* const crowd = &crowd_[first];
    const int* const rows = &crowd_rows_[first];
    for (int i = 0; i < size; i += kLanes) {
      const auto head = [&](int j) { return floats::load(moved + j * kLargestBatch + i); };
      const auto side = [&](int j) { return head(j) - floats::load(crowd + j * stride + i); };
      Quad square = side(0) * side(0);
      for (int j = 1; j < columns; ++j) square += side(j) * side(j);
      const Integers is_self = floats::load(&heads_[i]) == floats::load(rows + i);
      const Quad gradient = is_self ? Quad{} : forces.repulsion(square);
      for (int j = 0; j < columns; ++j)
        floats::store(moved + j * kLargestBatch + i, head(j) + forces.step(gradient * side(j)));
    }
  }

  const DescentOptions& options_;
  RandomState& random_;
  int n_;
  int columns_;
  int batch_;
  /// A row a point.
  std::vector<float> places_;
  std::vector<Link> links_;
  std::vector<Schedule> schedules_;
  std::vector<Link> due_ = std::vector<Link>(kLinksAtOnce);
  /// A batch's heads, and then their places and those of their tails, a column after another.
  std::array<int, kLargestBatch> heads_{};
  std::vector<float> moved_;
  std::vector<float> others_;
  /// All points in random order and then the first again, and their places, a column after another.
  /// Any stretch of it is a random sample that lies together in memory.
  std::vector<int> crowd_rows_;
  std::vector<float> crowd_;
  std::uint64_t stream_;
  Pace pace_;
};

}  // namespace

Run lay_out(const SparseMatrix& graph, DescentOptions options, RandomState& random, Matrix& places,
            Film& film) {
  Layout layout(options, random, places);
  co_await layout.take_links(graph);
  for (int epoch = 0; epoch < options.n_epochs; ++epoch) {
    if (film.wants(epoch)) film.add(epoch, layout.cross_entropy(), layout.places());
    co_await layout.run_epoch(epoch);
    co_yield Checkpoint{(epoch + 1.0) / options.n_epochs};
  }
  places = layout.places();
  film.add(options.n_epochs, layout.cross_entropy(), places);
}

}  // namespace cp::inline reduce
