#pragma once

#include <vector>

#include "core/matrix.hpp"

namespace cp {

/// The responsibilities and availabilities of affinity propagation.
///
/// A round's availabilities need only the column sums of its responsibilities. So they are brought
/// up to date a row at a time, just before the next round reads them, and each round passes over
/// the matrices once.
class AffinityMessages {
 public:
  /// Preferences are on the diagonal of `similarities`, which outlives this.
  AffinityMessages(const Matrix& similarities, double damping);

  /// A round calls this for each row in turn, and then `finish_round`. Unless it is null, `choice`
  /// gets the row that this one favoured after the previous round.
  void update_row(int row, int* choice);
  /// Returns the rows whose own responsibility and availability add up to more than 0.
  std::vector<int> finish_round();

 private:
  double own_availability(int row) const;

  const Matrix& similarities_;
  double damping_;
  Matrix responsibilities_;
  Matrix availabilities_;
  /// For each column, its own responsibility plus the positive ones of the other rows.
  std::vector<double> support_;
  std::vector<double> next_support_;
  /// For each row, the column with the greatest availability plus similarity: its *appeal*.
  std::vector<int> leaders_;
};

}  // namespace cp
