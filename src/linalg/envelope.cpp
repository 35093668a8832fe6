#include "linalg/envelope.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/matrix.hpp"
#include "core/pace.hpp"
#include "linalg/vectors.hpp"

namespace cp::inline linalg {

Envelope::Envelope(std::vector<int> first) : first_(std::move(first)), diagonal_(first_.size()) {
  std::size_t size = 0;
  for (int i = 0; i < count(first_); ++i) {
    size += i - first_[i] + 1;
    diagonal_[i] = size - 1;
  }
  values_.resize(size);
}

void Envelope::factorise_row(int i) {
  for (int j = first_[i]; j < i; ++j) {
    const int from = std::max(first_[i], first_[j]);
    const double entry = (*at(i, j) - dot(at(i, from), at(j, from), j - from)) / *at(j, j);
    // Entries decay along a row, and subnormal products are a hundred times slower.
    (*this)(i, j) = std::abs(entry) < 1e-100 * *at(j, j) ? 0 : entry;
  }
  const double* row = at(i, first_[i]);
  const double least = std::numeric_limits<double>::epsilon() * *at(i, i);
  (*this)(i, i) = std::sqrt(std::max(*at(i, i) - dot(row, row, i - first_[i]), least));
}

Run Envelope::factorise() {
  Pace pace;
  for (int i = 0; i < count(first_); ++i) {
    factorise_row(i);
    const double width = i - first_[i] + 1;
    if (pace.due(width * width / 2)) co_yield Checkpoint{};
  }
}

void Envelope::solve(double* x) const {
  for (int i = 0; i < count(first_); ++i) {
    x[i] = (x[i] - dot(at(i, first_[i]), x + first_[i], i - first_[i])) / *at(i, i);
  }
  for (int i = count(first_) - 1; i >= 0; --i) {
    x[i] /= *at(i, i);
    add_scaled(x + first_[i], -x[i], at(i, first_[i]), i - first_[i]);
  }
}

}  // namespace cp::inline linalg
