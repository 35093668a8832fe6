#include "cluster/graph/affinity_propagation_messages.hpp"

#include <algorithm>

#include "core/parameter.hpp"
#include "spatial/simd.hpp"

namespace cp {
namespace {

using simd::Pair;

/// The two greatest values that each lane has seen.
struct TopTwo {
  Pair first = simd::splat(-kInfinity);
  Pair second = first;

  void add(Pair values) {
    second = simd::max(second, simd::min(first, values));
    first = simd::max(first, values);
  }

  void add(const TopTwo& other) {
    add(other.first);
    add(other.second);
  }

  /// Leaves the overall two in both lanes.
  void join_lanes() { add({Pair{first[1], first[0]}, Pair{second[1], second[0]}}); }
};

/// The rows of the three matrices for one point, and the column sums.
struct Rows {
  const double* similarity;
  double* responsibility;
  double* availability;
  const double* support;
  double* next_support;
  double kept;
  double fresh;

  // Updates the availabilities in a range off the diagonal, and ranks them plus the similarities.
  void receive(int begin, int end, TopTwo& top) const {
    const auto offer = [*this](Pair old, Pair sent, Pair total) {
      return kept * old - fresh * simd::max(simd::max(sent, Pair{}) - total, Pair{});
    };
    const auto update = [*this, offer](int k) {
      const Pair offered = offer(simd::load(availability + k), simd::load(responsibility + k),
                                 simd::load(support + k));
      simd::store(availability + k, offered);
      return offered + simd::load(similarity + k);
    };
    // Two rankings, because each waits for its last step.
    TopTwo even = top;
    TopTwo odd;
    int k = begin;
    for (; k + 4 <= end; k += 4) {
      even.add(update(k));
      odd.add(update(k + 2));
    }
    for (; k < end; ++k) {
      availability[k] = offer(Pair{availability[k]}, Pair{responsibility[k]}, Pair{support[k]})[0];
      odd.add(Pair{availability[k] + similarity[k], -kInfinity});
    }
    even.add(odd);
    top = even;
  }

  // The best rival of a candidate is the top one, unless it is that one itself.
  Pair claim(Pair old, Pair offered, Pair similar, const TopTwo& top) const {
    const Pair rival = offered + similar == top.first ? top.second : top.first;
    return kept * old + fresh * (similar - rival);
  }

  double send_one(int k, const TopTwo& top) const {
    return responsibility[k] =
               claim(Pair{responsibility[k]}, Pair{availability[k]}, Pair{similarity[k]}, top)[0];
  }

  // Updates the responsibilities in a range off the diagonal, and adds up the positive ones.
  void send(int begin, int end, TopTwo top) const {
    const Rows rows = *this;
    int k = begin;
    for (; k + 2 <= end; k += 2) {
      const Pair sent =
          rows.claim(simd::load(rows.responsibility + k), simd::load(rows.availability + k),
                     simd::load(rows.similarity + k), top);
      simd::store(rows.responsibility + k, sent);
      simd::store(rows.next_support + k,
                  simd::load(rows.next_support + k) + simd::max(sent, Pair{}));
    }
    if (k < end) next_support[k] += std::max(send_one(k, top), 0.0);
  }

  int favourite(int end) const {
    int best = 0;
    double most = -kInfinity;
    for (int k = 0; k < end; ++k) {
      if (availability[k] + responsibility[k] <= most) continue;
      most = availability[k] + responsibility[k];
      best = k;
    }
    return best;
  }
};

}  // namespace

AffinityMessages::AffinityMessages(const Matrix& similarities, double damping)
    : similarities_(similarities),
      damping_(damping),
      responsibilities_(0, similarities.cols),
      availabilities_(0, similarities.cols),
      support_(similarities.rows),
      next_support_(similarities.rows) {
  responsibilities_.data.reserve(similarities.data.size());
  availabilities_.data.reserve(similarities.data.size());
}

double AffinityMessages::own_availability(int row) const {
  return damping_ * availabilities_(row, row) -
         (1 - damping_) * (responsibilities_(row, row) - support_[row]);
}

void AffinityMessages::update_row(int row, int* choice) {
  const int n = similarities_.cols;
  // The first round clears the matrices as it goes, so that no pause is long. Its support is 0.
  if (row == responsibilities_.rows) {
    responsibilities_.append_row(support_.data());
    availabilities_.append_row(support_.data());
  }
  const Rows rows{similarities_.row(row),
                  responsibilities_.row(row),
                  availabilities_.row(row),
                  support_.data(),
                  next_support_.data(),
                  damping_,
                  1 - damping_};
  TopTwo top;
  rows.availability[row] = own_availability(row);
  top.add(Pair{rows.availability[row] + rows.similarity[row], -kInfinity});
  rows.receive(0, row, top);
  rows.receive(row + 1, n, top);
  top.join_lanes();
  if (choice != nullptr) *choice = rows.favourite(n);

  rows.send(0, row, top);
  next_support_[row] += rows.send_one(row, top);
  rows.send(row + 1, n, top);
}

std::vector<int> AffinityMessages::finish_round() {
  support_.swap(next_support_);
  std::fill(next_support_.begin(), next_support_.end(), 0);
  std::vector<int> exemplars;
  for (int row = 0; row < similarities_.rows; ++row) {
    if (own_availability(row) + responsibilities_(row, row) > 0) exemplars.push_back(row);
  }
  return exemplars;
}

}  // namespace cp
