#include <algorithm>
#include <cmath>
#include <numeric>

#include "cluster/centroid/kmeans/assigner.hpp"
#include "linalg/dense.hpp"
#include "metrics/groups.hpp"
#include "spatial/distance.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kFetchedTogether = 16;
// Shorter runs would not repay it.
constexpr int kRoundsBeforeRegrouping = 5;

// Long rows share no cache lines, so a second copy of over 100 MB of them would gain little.
bool is_worth_copying(const Matrix& X) {
  return X.cols < 128 || count(X.data) <= 12'500'000;
}

// WebAssembly has no instruction for this, so it reads one number from each cache line.
void prefetch(const volatile double* x, int columns) {
  for (int j = 0; j < columns; j += 8) static_cast<void>(+x[j]);
}

class ElkanAssigner final : public Assigner {
 public:
  ElkanAssigner(const Matrix& X, Weights weights) : Assigner(X, weights) {}

  void restart(int clusters) override {
    Assigner::restart(clusters);
    previous_ = {};
    rounds_ = 0;
    rows_ = points_;
    travel_.assign(clusters, 0);
    shifts_.assign(clusters, 0);
    upper_.assign(points_->rows, 0);
    order_.resize(points_->rows);
    std::iota(order_.begin(), order_.end(), 0);
    halves_ = Matrix(clusters, clusters);
    ranked_.resize(halves_.data.size());
    contests_.resize(static_cast<std::size_t>(kFetchedTogether) * clusters);
  }

 private:
  Run relabel(const Matrix& centres) override {
    const int k = centres.rows;
    const int stride = std::max(1, kWorkBetweenCheckpoints / k / (centres.cols + 8));
    for (int c = 0; c < k; ++c) {
      survey(centres, c);
      if ((c + 1) % stride == 0) co_yield Checkpoint{};
    }
    const bool first = previous_.empty();
    if (first) co_await make_zeros(k, points_->rows, lower_);
    for (int begin = 0; begin < points_->rows; begin += stride) {
      if (begin > 0) co_yield Checkpoint{};
      const int end = std::min(points_->rows, begin + stride);
      first ? place(centres, begin, end) : revise(centres, begin, end);
    }
    if (++rounds_ == kRoundsBeforeRegrouping && is_worth_copying(*points_)) co_await regroup();
    previous_ = centres;
  }

  // Points of one cluster consult the same few centres, so side by side they share cache lines.
  Run regroup() {
    order_ = Groups(labels_, lower_.rows).rows;
    std::vector<double> before;
    for (int c = 0; c <= lower_.rows; ++c) {
      double* bounds = c < lower_.rows ? lower_.row(c) : upper_.data();
      before.assign(bounds, bounds + lower_.cols);
      for (int slot = 0; slot < lower_.cols; ++slot) bounds[slot] = before[order_[slot]];
      co_yield Checkpoint{};
    }
    regrouped_ = Matrix(0, points_->cols);
    regrouped_.data.reserve(points_->data.size());
    for (const int point : order_) {
      regrouped_.append_row(points_->row(point));
      if (regrouped_.rows % 4096 == 0) co_yield Checkpoint{};
    }
    rows_ = &regrouped_;
  }

  // Notes how far a centre has moved, and ranks the others by their distance from it.
  void survey(const Matrix& centres, int c) {
    if (!previous_.empty()) {
      shifts_[c] = std::sqrt(squared_distance(previous_.row(c), centres.row(c), centres.cols));
      travel_[c] = (travel_[c] + shifts_[c]) * kTravelMargin;
    }
    double* halves = halves_.row(c);
    for (int other = 0; other < centres.rows; ++other) {
      halves[other] =
          std::sqrt(squared_distance(centres.row(c), centres.row(other), centres.cols)) / 2;
    }
    int* ranked = &ranked_[c * centres.rows];
    std::iota(ranked, ranked + centres.rows, 0);
    std::swap(ranked[0], ranked[c]);
    std::sort(ranked + 1, ranked + centres.rows,
              [=](int a, int b) { return halves[a] < halves[b]; });
  }

  struct Nearest {
    int centre;
    double squared;
    double reach;
  };

  struct Contest {
    int point;
    int rival;
    double lower;
  };

  Nearest measure(const Matrix& centres, int slot, int c) {
    const double squared = squared_distance(rows_->row(slot), centres.row(c), centres.cols);
    const double distance = std::sqrt(squared);
    lower_(c, slot) = distance + travel_[c];
    ++distances_;
    return {c, squared, distance * kTieMargin};
  }

  void challenge(const Matrix& centres, int slot, int c, Nearest& best) {
    const Nearest rival = measure(centres, slot, c);
    if (rival.squared < best.squared || (rival.squared == best.squared && c < best.centre)) {
      best = rival;
    }
  }

  [[gnu::noinline]] void place(const Matrix& centres, int begin, int end) {
    for (int slot = begin; slot < end; ++slot) {
      Nearest best = measure(centres, slot, 0);
      for (int c = 1; c < centres.rows; ++c) {
        if (halves_(best.centre, c) <= best.reach) challenge(centres, slot, c, best);
      }
      upper_[slot] = best.reach;
      give(order_[slot], best.centre);
    }
  }

  // A branch that hangs on a distance would stall the processor, as would a row that is not in the
  // cache. So each stage is done for several points before the next begins.
  [[gnu::noinline]] void revise(const Matrix& centres, int begin, int end) {
    int doubtful[kFetchedTogether];
    Nearest best[kFetchedTogether];
    Contest* const contests = contests_.data();
    for (int slot = begin; slot < end;) {
      int size = 0;
      for (; slot < end && size < kFetchedTogether; ++slot) {
        doubtful[size] = slot;
        size += loosen(slot) ? 1 : 0;
      }
      for (int i = 0; i < size; ++i) prefetch(rows_->row(doubtful[i]), centres.cols);
      for (int i = 0; i < size; ++i) {
        best[i] = measure(centres, doubtful[i], labels_[order_[doubtful[i]]]);
      }
      Contest* last = contests;
      for (int i = 0; i < size; ++i) last = list_rivals(i, doubtful[i], best[i], last);
      for (const auto [i, rival, lower] : std::span(contests, last)) {
        if (lower > best[i].reach || halves_(best[i].centre, rival) > best[i].reach) continue;
        challenge(centres, doubtful[i], rival, best[i]);
      }
      for (int i = 0; i < size; ++i) {
        upper_[doubtful[i]] = best[i].reach;
        give(order_[doubtful[i]], best[i].centre);
      }
    }
  }

  // Allows for the move of a point's centre, and says whether another may now be nearer. One that
  // is more than twice as far from that centre as the point is cannot be.
  bool loosen(int slot) {
    const int own = labels_[order_[slot]];
    const double reach = upper_[slot] += shifts_[own];
    const double* halves = halves_.row(own);
    int doubts = 0;
    for (const int c : neighbours(own)) {
      if (halves[c] > reach) break;
      doubts += lower_(c, slot) - travel_[c] <= reach ? 1 : 0;
    }
    return doubts > 0;
  }

  // Lists from `next` on the centres that the bounds do not rule out, and returns the list's end.
  Contest* list_rivals(int point, int slot, const Nearest& own, Contest* next) const {
    const double* halves = halves_.row(own.centre);
    const double reach = own.reach;
    for (const int c : neighbours(own.centre)) {
      if (halves[c] > reach) break;
      const double lower = lower_(c, slot) - travel_[c];
      *next = {point, c, lower};
      next += lower <= reach ? 1 : 0;
    }
    return next;
  }

  std::span<const int> neighbours(int c) const {
    return std::span(ranked_).subspan(c * halves_.cols + 1, halves_.cols - 1);
  }

  Matrix previous_;
  std::vector<double> shifts_;
  // The length of each centre's path so far.
  std::vector<double> travel_;
  // The point whose bounds are in each slot.
  std::vector<int> order_;
  // The points, slot by slot.
  const Matrix* rows_ = nullptr;
  Matrix regrouped_;
  int rounds_ = 0;
  // At least the distance from each point to its centre.
  std::vector<double> upper_;
  // Centre by slot: the last distance measured, plus the centre's travel at the time. Subtracting
  // its present travel gives a lower bound, so no pass has to update them all.
  Matrix lower_;
  // Half the distance between each two centres, and for each centre itself, then the nearest first.
  Matrix halves_;
  std::vector<int> ranked_;
  std::vector<Contest> contests_;
};

}  // namespace

std::unique_ptr<Assigner> elkan_assigner(const Matrix& X, Weights weights) {
  return std::make_unique<ElkanAssigner>(X, weights);
}

}  // namespace cp::inline cluster
