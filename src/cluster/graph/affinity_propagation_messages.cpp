#include "cluster/graph/affinity_propagation_messages.hpp"

#include <algorithm>

#include "core/parameter.hpp"
#include "linalg/simd.hpp"

namespace cp::inline cluster {
namespace {

using simd::Pair;
using Candidates = AffinityMessages::Candidates;

/// Candidates are padded to a multiple of this.
constexpr int kBlock = 4;
/// After this many rounds every column becomes a candidate, so that the past need not be kept.
constexpr int kLongestPast = 500;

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

Pair gather(const double* values, const std::uint16_t* columns) {
  return Pair{values[columns[0]], values[columns[1]]};
}

// The next two loops treat all candidates alike, and leave the caller to mend the first and the
// leading one. This one updates the availabilities, and returns the greatest appeal.
[[gnu::noinline]] double receive(Candidates& row, const double* similarity, const double* support,
                                 double damping) {
  const std::uint16_t* columns = row.columns.data();
  const double* responsibility = row.responsibilities.data();
  double* availability = row.availabilities.data();
  Pair most[kBlock / 2];
  std::fill_n(most, kBlock / 2, simd::splat(-kInfinity));
  for (int k = 0, size = count(row.columns); k < size;) {
    for (Pair& lane : most) {
      const Pair offered = offer(damping, simd::load(availability + k),
                                 simd::load(responsibility + k), gather(support, columns + k));
      simd::store(availability + k, offered);
      lane = simd::max(lane, offered + gather(similarity, columns + k));
      k += 2;
    }
  }
  const Pair both = simd::max(most[0], most[1]);
  return std::max(both[0], both[1]);
}

// Updates the responsibilities against one rival appeal, and adds the positive ones to the sums.
[[gnu::noinline]] void send(Candidates& row, const double* similarity, double rival, double* sums,
                            double damping) {
  const std::uint16_t* columns = row.columns.data();
  double* responsibility = row.responsibilities.data();
  for (int k = 0, size = count(row.columns); k < size; k += 2) {
    const Pair sent =
        claim(damping, simd::load(responsibility + k), gather(similarity, columns + k), rival);
    simd::store(responsibility + k, sent);
    const Pair summed = gather(sums, columns + k) + positive(sent);
    sums[columns[k]] = summed[0];
    sums[columns[k + 1]] = summed[1];
  }
}

struct Leader {
  int place = 0;
  double value = -kInfinity;
  double runner_up = -kInfinity;
};

template <class Score>
Leader leader_of(int size, Score score) {
  Leader leader;
  for (int k = 0; k < size; ++k) {
    const double value = score(k);
    if (value <= leader.runner_up) continue;
    if (value > leader.value) {
      leader = {k, value, leader.value};
    } else {
      leader.runner_up = value;
    }
  }
  return leader;
}

// The column with the greatest availability plus responsibility; of equals, the lowest.
int favourite(const Candidates& row) {
  int best = row.columns[0];
  double most = -kInfinity;
  for (int k = 0; k < row.size; ++k) {
    const double favour = row.availabilities[k] + row.responsibilities[k];
    if (favour < most || (favour == most && row.columns[k] > best)) continue;
    best = row.columns[k];
    most = favour;
  }
  return best;
}

// Growing by doubling could take twice the memory that the row limit allows for.
template <class T>
void resize_exactly(std::vector<T>& items, int size) {
  items.reserve(size);
  items.resize(size);
}

}  // namespace

AffinityMessages::AffinityMessages(const Matrix& similarities, double damping)
    : similarities_(similarities),
      damping_(damping),
      support_(similarities.rows),
      next_support_(similarities.rows),
      open_offers_(similarities.rows),
      admitted_(similarities.rows + 1) {
  for (int row = 0; row < similarities.rows; ++row) {
    rows_.push_back({{static_cast<std::uint16_t>(row)}, {0}, {0}, 1, kInfinity});
  }
}

double AffinityMessages::own_availability(int row) const {
  const Candidates& own = rows_[row];
  return damping_ * own.availabilities[0] -
         (1 - damping_) * (own.responsibilities[0] - support_[row]);
}

void AffinityMessages::admit(int row, double floor) {
  Candidates& own = rows_[row];
  const double* similarity = similarities_.row(row);
  const double ceiling = own.floor;
  std::uint16_t* admitted = admitted_.data();
  int added = 0;
  for (int k = 0, n = similarities_.cols; k < n; ++k) {
    admitted[added] = k;
    added += static_cast<int>(similarity[k] >= floor) & static_cast<int>(similarity[k] < ceiling) &
             static_cast<int>(k != row);
  }
  const int first = own.size;
  own.size += added;
  own.floor = floor;
  const int padded = (own.size + kBlock - 1) / kBlock * kBlock;
  resize_exactly(own.columns, padded);
  resize_exactly(own.responsibilities, padded);
  resize_exactly(own.availabilities, padded);
  for (int k = first; k < padded; ++k) {
    // Padding has no appeal, and adds to the row's own sum, which is mended anyway.
    own.columns[k] = k < own.size ? admitted[k - first] : row;
    own.availabilities[k] = k < own.size ? open_offers_[own.columns[k]] : -kInfinity;
    own.responsibilities[k] = 0;
  }
  for (const double rival : own.past_leads) {
    for (int k = first; k < own.size; ++k) {
      double& sent = own.responsibilities[k];
      sent = claim(damping_, sent, similarity[own.columns[k]], rival);
    }
  }
}

double AffinityMessages::update_row(int row, int* choice) {
  const int n = similarities_.cols;
  const double* similarity = similarities_.row(row);
  Candidates& own = rows_[row];
  const int known = own.size;
  const int rounds = count(own.past_leads);
  if (rounds == 0) admit(row, leader_of(n, [=](int k) { return similarity[k]; }).runner_up);
  const auto appeal = [&](int k) { return own.availabilities[k] + similarity[own.columns[k]]; };

  // The last round's leader usually still leads, so only the best of the others is looked for.
  int& lead = own.lead;
  const double to_itself = own_availability(row);
  const double leading = offer(damping_, own.availabilities[lead], own.responsibilities[lead],
                               support_[own.columns[lead]]);
  own.availabilities[lead] = own.availabilities[0] = -kInfinity;
  double runner_up = receive(own, similarity, support_.data(), damping_);
  own.availabilities[lead] = leading;
  own.availabilities[0] = to_itself;
  if (lead != 0) runner_up = std::max(runner_up, appeal(0));
  const auto elect = [&] {
    const Leader leader = leader_of(own.size, appeal);
    lead = leader.place;
    runner_up = leader.runner_up;
  };
  if (runner_up > appeal(lead)) elect();
  const bool forgets = rounds == kLongestPast && own.floor > -kInfinity;
  const bool widens = forgets || runner_up < own.floor;
  if (widens) {
    // It goes further than it must, to be needed less often.
    const double fall = similarity[own.columns[std::min(1, own.size - 1)]] - runner_up;
    admit(row, forgets ? -kInfinity : runner_up - positive(fall) / 8);
    elect();
  }
  if (choice != nullptr) *choice = favourite(own);

  // Every candidate's rival is the leader, whose own is the runner-up.
  const int leader = own.columns[lead];
  const double to_leader =
      claim(damping_, own.responsibilities[lead], similarity[leader], runner_up);
  const double leader_support = next_support_[leader];
  const double own_support = next_support_[row];
  if (rounds < kLongestPast) own.past_leads.push_back(appeal(lead));
  send(own, similarity, appeal(lead), next_support_.data(), damping_);
  own.responsibilities[lead] = to_leader;
  next_support_[leader] = leader_support + positive(to_leader);
  next_support_[row] = own_support + own.responsibilities[0];
  return 50 + 6. * own.size +
         (widens || rounds == 0 ? 4. * n + 3. * rounds * (own.size - known) : 0);
}

std::vector<int> AffinityMessages::finish_round() {
  support_.swap(next_support_);
  std::fill(next_support_.begin(), next_support_.end(), 0);
  std::vector<int> exemplars;
  for (int row = 0; row < similarities_.rows; ++row) {
    open_offers_[row] = offer(damping_, open_offers_[row], 0., support_[row]);
    if (own_availability(row) + rows_[row].responsibilities[0] > 0) exemplars.push_back(row);
  }
  return exemplars;
}

}  // namespace cp::inline cluster
