#include "spatial/search/approximate_neighbours.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>

#include "core/parameter.hpp"
#include "spatial/search/rough_rows.hpp"

namespace cp::inline spatial {
namespace {

/// Lists are this much longer than what is asked for, which finds more of the last ranks.
constexpr int kSpareRanks = 6;
constexpr int kTrees = 4;
constexpr int kLargestLeaf = 64;
/// The most new rows, and the most old ones, that a row introduces to each other in a round.
constexpr int kMostGuests = 30;
constexpr int kMostRounds = 20;
/// The descent ends when a round changes less than this share of the entries.
constexpr double kSettledShare = 0.002;
constexpr int kCheckedRows = 200;
/// The shares of the time at which the trees, and then the descent, are done.
constexpr double kPlanted = 0.25;
constexpr double kDescended = 0.95;

/// For each row, the nearest others that it has met, nearest first.
class NearestLists {
 public:
  struct Entry {
    double gap = kInfinity;
    int row = -1;
    /// Whether it has yet to be introduced to the row's other neighbours.
    bool is_new = true;
  };

  NearestLists(int rows, int width)
      : width_(width), entries_(static_cast<std::size_t>(rows) * width), bars_(rows, kInfinity) {}

  std::span<Entry> of(int row) {
    return std::span(entries_).subspan(static_cast<std::size_t>(row) * width_, width_);
  }

  /// Returns whether the list changed.
  bool offer(int row, int other, double gap) {
    if (gap >= bars_[row]) return false;
    const std::span<Entry> list = of(row);
    if (std::ranges::find(list, other, &Entry::row) != list.end()) return false;
    int rank = width_ - 1;
    for (; rank > 0 && gap < list[rank - 1].gap; --rank) list[rank] = list[rank - 1];
    list[rank] = {gap, other};
    bars_[row] = list.back().gap;
    return true;
  }

 private:
  int width_;
  std::vector<Entry> entries_;
  /// Each list's last gap again, close together, because most offers read nothing else.
  std::vector<double> bars_;
};

/// For each row, a fair sample of the rows that are invited to it.
class Guests {
 public:
  explicit Guests(int rows) : rows_(static_cast<std::size_t>(rows) * kMostGuests), invited_(rows) {}

  std::span<const int> of(int host) const {
    return std::span(rows_).subspan(static_cast<std::size_t>(host) * kMostGuests,
                                    std::min(invited_[host], kMostGuests));
  }
  bool has(int host, int guest) const { return std::ranges::count(of(host), guest) > 0; }

  void invite(int host, int guest, RandomState& random) {
    if (has(host, guest)) return;
    const int earlier = invited_[host]++;
    const int seat =
        earlier < kMostGuests ? earlier : static_cast<int>(random.randint(earlier + 1));
    if (seat < kMostGuests) rows_[static_cast<std::size_t>(host) * kMostGuests + seat] = guest;
  }

 private:
  std::vector<int> rows_;
  std::vector<int> invited_;
};

class Descent {
 public:
  Descent(const RoughRows& rows, int k, RandomState& random)
      : rows_(rows),
        n_(rows.size()),
        k_(k),
        width_(std::min(k + kSpareRanks, n_ - 1)),
        lists_(n_, width_),
        random_(random) {}

  /// Halves the rows again and again, and lets all in a leaf meet. A leaf has more rows than a list
  /// has entries, so one tree fills every list.
  Run plant_tree(int tree) {
    order_ = random_.permutation(n_);
    std::vector<std::span<int>> pending{order_};
    double placed = 0;
    while (!pending.empty()) {
      const std::span<int> cell = pending.back();
      pending.pop_back();
      if (count(cell) > std::max(kLargestLeaf, 2 * width_ + 1)) {
        co_await halve(cell);
        pending.push_back(cell.subspan(cell.size() / 2));
        pending.push_back(cell.first(cell.size() / 2));
        continue;
      }
      for (int i = 0; i < count(cell); ++i) {
        meet(cell[i], cell.subspan(i + 1));
        if (pace_.due()) co_yield Checkpoint{kPlanted * (tree + placed / n_) / kTrees};
      }
      placed += count(cell);
    }
  }

  Run descend() {
    double done = kPlanted;
    for (int round = 0; round < kMostRounds; ++round) {
      Guests fresh(n_);
      Guests known(n_);
      co_await invite(fresh, known);
      // Each round has less to do than the one before.
      const double share = (kDescended - done) / 3;
      changes_ = 0;
      // In a tree's order, near rows follow each other, and find their guests in the cache.
      for (int i = 0; i < n_; ++i) {
        introduce(fresh.of(order_[i]), known.of(order_[i]));
        if (pace_.due(kMostGuests)) co_yield Checkpoint{done + share * i / n_};
      }
      done += share;
      if (changes_ < kSettledShare * n_ * width_) break;
    }
  }

  /// A row that is as near as the true k-th counts as found.
  Run measure_recall(double& recall) {
    std::vector<int> checked = random_.permutation(n_);
    checked.resize(std::min(n_, kCheckedRows));
    NearestLists truth(count(checked), k_);
    for (int row = 0; row < n_; ++row) {
      measure(row, checked);
      for (int i = 0; i < count(checked); ++i) {
        if (checked[i] != row) truth.offer(i, row, gaps_[i]);
      }
      if (pace_.due()) co_yield Checkpoint{kDescended + (1 - kDescended) * row / n_};
    }
    double found = 0;
    for (int i = 0; i < count(checked); ++i) {
      for (const auto& entry : lists_.of(checked[i]).first(k_))
        found += entry.gap <= truth.of(i).back().gap ? 1 : 0;
    }
    recall = found / count(checked) / k_;
  }

  Run fill(NeighbourTable& table) {
    co_await resize_table(n_, k_, table);
    for (int row = 0; row < n_; ++row) {
      for (int rank = 0; rank < k_; ++rank) {
        table.distances(row, rank) = rows_.distance(lists_.of(row)[rank].gap);
        table.rows[row * k_ + rank] = lists_.of(row)[rank].row;
      }
      if (pace_.due(20.0 * k_)) co_yield Checkpoint{};
    }
  }

 private:
  void measure(int row, std::span<const int> others) {
    gaps_.resize(std::max(gaps_.size(), others.size()));
    rows_.gaps(row, others.data(), count(others), gaps_.data());
    pace_.add(count(others), rows_.cost());
  }

  void meet(int row, std::span<const int> others) {
    measure(row, others);
    for (int i = 0; i < count(others); ++i) {
      if (others[i] == row) continue;
      changes_ += lists_.offer(row, others[i], gaps_[i]) ? 1 : 0;
      changes_ += lists_.offer(others[i], row, gaps_[i]) ? 1 : 0;
    }
  }

  /// Orders a cell so that its first half lies towards one random row, and away from another.
  Run halve(std::span<int> cell) {
    const std::uint32_t first = random_.randint(cell.size());
    const std::uint32_t step = 1 + random_.randint(cell.size() - 1);
    const int poles[] = {cell[first], cell[(first + step) % cell.size()]};
    std::vector<Neighbour> leanings(cell.size());
    for (int i = 0; i < count(cell); ++i) {
      measure(cell[i], poles);
      leanings[i] = {gaps_[0] - gaps_[1], cell[i]};
      if (pace_.due()) co_yield Checkpoint{};
    }
    std::nth_element(leanings.begin(), leanings.begin() + count(cell) / 2, leanings.end());
    std::ranges::transform(leanings, cell.begin(), &Neighbour::row);
  }

  /// Each row invites those on its list, and those whose lists it is on.
  Run invite(Guests& fresh, Guests& known) {
    for (const int row : order_) {
      for (const auto& entry : lists_.of(row)) {
        Guests& guests = entry.is_new ? fresh : known;
        guests.invite(row, entry.row, random_);
        guests.invite(entry.row, row, random_);
      }
      if (pace_.due(100.0 * width_)) co_yield Checkpoint{};
    }
    for (int row = 0; row < n_; ++row) {
      for (auto& entry : lists_.of(row)) entry.is_new = entry.is_new && !fresh.has(row, entry.row);
      if (pace_.due(20.0 * width_)) co_yield Checkpoint{};
    }
  }

  /// Those that are known have met already.
  void introduce(std::span<const int> fresh, std::span<const int> known) {
    party_.assign(fresh.begin(), fresh.end());
    party_.insert(party_.end(), known.begin(), known.end());
    for (int i = 0; i < count(fresh); ++i) meet(fresh[i], std::span(party_).subspan(i + 1));
  }

  const RoughRows& rows_;
  int n_;
  int k_;
  int width_;
  NearestLists lists_;
  RandomState& random_;
  /// The rows in the order of the latest tree's leaves.
  std::vector<int> order_;
  std::vector<int> party_;
  std::vector<double> gaps_;
  double changes_ = 0;
  Pace pace_;
};

}  // namespace

bool is_worth_approximating(int rows, int columns, int k, const Metric& metric) {
  constexpr int kMostColumnsForTrees = 11;
  constexpr double kPairOverhead = 32;
  constexpr double kMostExactWork = 1e11;
  // Only squared distances have a fast way through all pairs.
  const double slowness = metric.is_squared() ? 1 : 10;
  const bool has_tree = columns <= kMostColumnsForTrees && metric.p() > 0;
  if (has_tree || metric.is_precomputed() || rows < 200.0 * k) return false;
  return slowness * rows * rows * (columns + kPairOverhead) > kMostExactWork;
}

Run approximate_neighbours(const Matrix& X, Metric metric, int k, RandomState& random,
                           NeighbourTable& table, double& recall) {
  RoughRows rows;
  co_await rows.build(X, std::move(metric));
  Descent descent(rows, k, random);
  for (int tree = 0; tree < kTrees; ++tree) co_await descent.plant_tree(tree);
  co_await descent.descend();
  co_await descent.measure_recall(recall);
  co_await descent.fill(table);
}

}  // namespace cp::inline spatial
