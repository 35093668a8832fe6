#pragma once

#include <cstdint>
#include <vector>

#include "core/matrix.hpp"

namespace cp::inline cluster {

/// The responsibilities and availabilities of affinity propagation, for at most 65,536 rows.
///
/// A round's availabilities need only the column sums of its responsibilities. So they are brought
/// up to date a row at a time, just before the next round reads them.
///
/// A column's *appeal* to a row is its availability plus its similarity. A column that is less
/// similar than the row's two best appeals has a negative responsibility, which no sum counts, and
/// so the same availability as for every such row. A row therefore keeps messages only for its
/// *candidates*, and works out the past of a column when it becomes one. Every message has the very
/// bits that whole matrices would give it.
class AffinityMessages {
 public:
  /// Preferences are on the diagonal of `similarities`, which outlives this.
  AffinityMessages(const Matrix& similarities, double damping);

  /// A round calls this for each row in turn, and then `finish_round`. Unless it is null, `choice`
  /// gets the row that this one favoured after the previous round. Returns the work done, in
  /// multiplications.
  double update_row(int row, int* choice);
  /// Returns the rows whose own responsibility and availability add up to more than 0.
  std::vector<int> finish_round();

  /// One row's messages. The first are to itself, and some at the end may be padding.
  struct Candidates {
    std::vector<std::uint16_t> columns;
    std::vector<double> responsibilities;
    std::vector<double> availabilities;
    int size = 0;
    /// Every column that is at least this similar is a candidate.
    double floor = 0;
    /// The place of the candidate with the greatest appeal.
    int lead = 0;
    /// That appeal in each round so far.
    std::vector<double> past_leads;
  };

 private:
  double own_availability(int row) const;
  /// Makes candidates of the columns that are at least as similar as `floor`.
  void admit(int row, double floor);

  const Matrix& similarities_;
  double damping_;
  std::vector<Candidates> rows_;
  /// For each column, its own responsibility plus the positive ones of the other rows.
  std::vector<double> support_;
  std::vector<double> next_support_;
  /// For each column, its availability to the rows that do not have it as a candidate.
  std::vector<double> open_offers_;
  std::vector<std::uint16_t> admitted_;
};

}  // namespace cp::inline cluster
