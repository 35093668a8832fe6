#include "linalg/sparse.hpp"

#include <algorithm>
#include <cstdint>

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

}  // namespace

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
