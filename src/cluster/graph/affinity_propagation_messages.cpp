#include "cluster/graph/affinity_propagation_messages.hpp"

#include <algorithm>

#include "core/parameter.hpp"
#include "spatial/simd.hpp"

namespace cp {
namespace {

using simd::Pair;

// Enough at a time that no maximum waits for the one before.
constexpr int kBlock = 8;

double positive(double x) {
  return std::max(x, 0.0);
}
Pair positive(Pair x) {
  return simd::max(x, Pair{});
}

template <class Number>
Number offer(double damping, Number old, Number responsibility, Number support) {
  return damping * old - (1 - damping) * positive(positive(responsibility) - support);
}

template <class Number>
Number claim(double damping, Number old, Number similarity, double rival) {
  return damping * old + (1 - damping) * (similarity - rival);
}

/// One point's rows of the three matrices, and the column sums. Its loops treat all columns alike,
/// and leave the caller to mend the diagonal and the leading candidate.
struct Rows {
  const double* similarity;
  double* responsibility;
  double* availability;
  const double* support;
  double* next_support;
  int size;
  double damping;

  double appeal(int k) const { return availability[k] + similarity[k]; }
};

// Updates the availabilities, and returns the greatest appeal.
double receive(Rows rows) {
  Pair most[kBlock / 2];
  std::fill_n(most, kBlock / 2, simd::splat(-kInfinity));
  int k = 0;
  while (k + kBlock <= rows.size) {
    for (Pair& lane : most) {
      const Pair offered = offer(rows.damping, simd::load(rows.availability + k),
                                 simd::load(rows.responsibility + k), simd::load(rows.support + k));
      simd::store(rows.availability + k, offered);
      lane = simd::max(lane, offered + simd::load(rows.similarity + k));
      k += 2;
    }
  }
  double greatest = -kInfinity;
  for (const Pair lane : most) greatest = std::max({greatest, lane[0], lane[1]});
  for (; k < rows.size; ++k) {
    rows.availability[k] =
        offer(rows.damping, rows.availability[k], rows.responsibility[k], rows.support[k]);
    greatest = std::max(greatest, rows.appeal(k));
  }
  return greatest;
}

// Updates the responsibilities against one rival appeal, and adds the positive ones to the sums.
void send(Rows rows, double rival) {
  int k = 0;
  while (k + kBlock <= rows.size) {
    for (int lane = 0; lane < kBlock / 2; ++lane, k += 2) {
      const Pair sent = claim(rows.damping, simd::load(rows.responsibility + k),
                              simd::load(rows.similarity + k), rival);
      simd::store(rows.responsibility + k, sent);
      simd::store(rows.next_support + k, simd::load(rows.next_support + k) + positive(sent));
    }
  }
  for (; k < rows.size; ++k) {
    rows.responsibility[k] = claim(rows.damping, rows.responsibility[k], rows.similarity[k], rival);
    rows.next_support[k] += positive(rows.responsibility[k]);
  }
}

struct Leader {
  int column = 0;
  double value = -kInfinity;
  double runner_up = -kInfinity;
};

Leader leader_of_sums(const double* a, const double* b, int size) {
  Leader leader;
  for (int k = 0; k < size; ++k) {
    const double sum = a[k] + b[k];
    if (sum <= leader.runner_up) continue;
    if (sum > leader.value) {
      leader = {k, sum, leader.value};
    } else {
      leader.runner_up = sum;
    }
  }
  return leader;
}

}  // namespace

AffinityMessages::AffinityMessages(const Matrix& similarities, double damping)
    : similarities_(similarities),
      damping_(damping),
      responsibilities_(0, similarities.cols),
      availabilities_(0, similarities.cols),
      support_(similarities.rows),
      next_support_(similarities.rows),
      leaders_(similarities.rows) {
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
                  n,
                  damping_};

  // The last round's leader usually still leads, so only the best of the others is looked for.
  int& lead = leaders_[row];
  const double own = own_availability(row);
  const double leading =
      offer(damping_, rows.availability[lead], rows.responsibility[lead], support_[lead]);
  rows.availability[lead] = rows.availability[row] = -kInfinity;
  double runner_up = receive(rows);
  rows.availability[lead] = leading;
  rows.availability[row] = own;
  if (lead != row) runner_up = std::max(runner_up, rows.appeal(row));
  if (runner_up > rows.appeal(lead)) {
    const Leader leader = leader_of_sums(rows.availability, rows.similarity, n);
    lead = leader.column;
    runner_up = leader.runner_up;
  }
  if (choice != nullptr) *choice = leader_of_sums(rows.availability, rows.responsibility, n).column;

  // Every candidate's rival is the leader, whose own is the runner-up.
  const double to_leader =
      claim(damping_, rows.responsibility[lead], rows.similarity[lead], runner_up);
  const double leader_support = next_support_[lead];
  const double own_support = next_support_[row];
  send(rows, rows.appeal(lead));
  rows.responsibility[lead] = to_leader;
  next_support_[lead] = leader_support + positive(to_leader);
  next_support_[row] = own_support + rows.responsibility[row];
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
