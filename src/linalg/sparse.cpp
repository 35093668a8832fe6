#include "linalg/sparse.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

#include "core/pace.hpp"

namespace cp::inline linalg {

void SparseMatrix::append(int column, double value) {
  columns.push_back(column);
  values.push_back(value);
}

void SparseMatrix::multiply(const double* x, double* y) const {
  const int* column = columns.data();
  const double* value = values.data();
  for (int i = 0; i < size(); ++i) {
    const int* const end = columns.data() + starts[i + 1];
    double even = 0;
    double odd = 0;
    for (; end - column >= 4; column += 4, value += 4) {
      even += value[0] * x[column[0]] + value[2] * x[column[2]];
      odd += value[1] * x[column[1]] + value[3] * x[column[3]];
    }
    for (; column < end; ++column, ++value) even += *value * x[*column];
    y[i] = even + odd;
  }
}

namespace {

/// Queues the neighbours of `row` that this sweep has not met.
int visit(const SparseMatrix& A, int row, std::uint8_t sweep, std::uint8_t* met, int* queue,
          int end) {
  for (int e = A.starts[row]; e < A.starts[row + 1]; ++e) {
    if (std::exchange(met[A.columns[e]], sweep) != sweep) queue[end++] = A.columns[e];
  }
  return end;
}

/// Builds a matrix whose rows are sums of other matrices' rows.
class RowSums {
 public:
  RowSums(int size, SparseMatrix& sum) : sum_(sum), places_(size, -1) { sum = {}; }

  /// Adds `factor` times a row of A to the row that is being built. An entry that was there before
  /// is then scaled by `mutual_share`.
  void add(const SparseMatrix& A, int row, double factor, double mutual_share) {
    const int begin = sum_.starts.back();
    for (int e = A.starts[row]; e < A.starts[row + 1]; ++e) {
      int& place = places_[A.columns[e]];
      if (place >= begin) {
        sum_.values[place] = mutual_share * (sum_.values[place] + factor * A.values[e]);
      } else {
        place = count(sum_.columns);
        sum_.append(A.columns[e], factor * A.values[e]);
      }
    }
  }

 private:
  SparseMatrix& sum_;
  /// Each column's latest entry.
  std::vector<int> places_;
};

}  // namespace

Run transpose(const SparseMatrix& A, SparseMatrix& result) {
  result = {std::vector<int>(A.size() + 1), A.columns, A.values};
  for (const int column : A.columns) ++result.starts[column + 1];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  std::vector<int> next = result.starts;
  Pace pace;
  for (int i = 0; i < A.size(); ++i) {
    for (int e = A.starts[i]; e < A.starts[i + 1]; ++e) {
      const int place = next[A.columns[e]]++;
      result.columns[place] = i;
      result.values[place] = A.values[e];
    }
    if (pace.due(20.0 * (A.starts[i + 1] - A.starts[i]))) co_yield Checkpoint{};
  }
}

Run add_transpose(const SparseMatrix& A, double mutual_share, SparseMatrix& result) {
  SparseMatrix mirror;
  co_await transpose(A, mirror);
  RowSums sums(A.size(), result);
  Pace pace;
  for (int i = 0; i < A.size(); ++i) {
    sums.add(A, i, 1, mutual_share);
    sums.add(mirror, i, 1, mutual_share);
    result.end_row();
    if (pace.due(20.0 * (result.starts[i + 1] - result.starts[i]))) co_yield Checkpoint{};
  }
}

Run sparse_gram(const SparseMatrix& A, SparseMatrix& result) {
  SparseMatrix mirror;
  co_await transpose(A, mirror);
  RowSums sums(A.size(), result);
  Pace pace;
  for (int i = 0; i < A.size(); ++i) {
    for (int e = mirror.starts[i]; e < mirror.starts[i + 1]; ++e) {
      const int row = mirror.columns[e];
      sums.add(A, row, mirror.values[e], 1);
      if (pace.due(10.0 * (A.starts[row + 1] - A.starts[row]))) co_yield Checkpoint{};
    }
    result.end_row();
  }
}

Run find_pieces(const SparseMatrix& A, Pieces& pieces) {
  pieces = {.order = std::vector<int>(A.size())};
  int* const queue = pieces.order.data();
  std::vector<std::uint8_t> met(A.size());
  Pace pace;
  for (int lowest = 0; lowest < A.size(); ++lowest) {
    if (met[lowest] != 0) continue;
    const int begin = pieces.starts.back();
    int end = begin;
    int root = lowest;
    // The first sweep only finds a far end.
    for (std::uint8_t sweep = 1; sweep <= 2; ++sweep) {
      end = begin;
      queue[end++] = root;
      met[root] = sweep;
      for (int next = begin; next < end; ++next) {
        const int row = queue[next];
        end = visit(A, row, sweep, met.data(), queue, end);
        if (pace.due(4 * (A.starts[row + 1] - A.starts[row]))) co_yield Checkpoint{};
      }
      root = queue[end - 1];
    }
    std::reverse(queue + begin, queue + end);
    pieces.starts.push_back(end);
  }
}

}  // namespace cp::inline linalg
