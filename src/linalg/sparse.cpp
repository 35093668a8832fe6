#include "linalg/sparse.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "spatial/pace.hpp"

namespace cp {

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

/// Adds `factor` times a row of A to the row that is being built. `places` holds each column's
/// latest entry in `sum`. An entry that was there before is then scaled by `mutual_share`.
void add_row(const SparseMatrix& A, int row, double factor, double mutual_share,
             std::vector<int>& places, SparseMatrix& sum) {
  const int begin = sum.starts.back();
  for (int e = A.starts[row]; e < A.starts[row + 1]; ++e) {
    int& place = places[A.columns[e]];
    if (place >= begin) {
      sum.values[place] = mutual_share * (sum.values[place] + factor * A.values[e]);
    } else {
      place = count(sum.columns);
      sum.append(A.columns[e], factor * A.values[e]);
    }
  }
}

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
  result = {};
  std::vector<int> places(A.size(), -1);
  Pace pace;
  for (int i = 0; i < A.size(); ++i) {
    add_row(A, i, 1, mutual_share, places, result);
    add_row(mirror, i, 1, mutual_share, places, result);
    result.end_row();
    if (pace.due(20.0 * (result.starts[i + 1] - result.starts[i]))) co_yield Checkpoint{};
  }
}

Run sparse_gram(const SparseMatrix& A, SparseMatrix& result) {
  SparseMatrix mirror;
  co_await transpose(A, mirror);
  result = {};
  std::vector<int> places(A.size(), -1);
  Pace pace;
  for (int i = 0; i < A.size(); ++i) {
    for (int e = mirror.starts[i]; e < mirror.starts[i + 1]; ++e) {
      const int row = mirror.columns[e];
      add_row(A, row, mirror.values[e], 1, places, result);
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

}  // namespace cp
