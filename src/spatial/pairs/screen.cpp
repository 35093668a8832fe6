#include "spatial/pairs/screen.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "spatial/distance.hpp"

namespace cp::inline spatial {
namespace {

using simd::Pair;
using Codes = std::int16_t __attribute__((vector_size(16)));
using Quad = int __attribute__((vector_size(16)));

constexpr int kLanes = 8;
constexpr int kGroup = Screen::kGroup;
// So many products are stored at a time, so that their loop has the registers to itself.
constexpr int kRun = 64;
constexpr double kStepsInLength = 32'000;
constexpr double kLeastLength = 1e-140;

Codes load_codes(const std::int16_t* from) {
  Codes codes;
  std::memcpy(&codes, from, sizeof codes);
  return codes;
}

// The products of the lanes, added up in twos.
Quad multiply(Codes a, Codes b) {
#ifdef __wasm_simd128__
  return __builtin_wasm_dot_s_i32x4_i16x8(a, b);
#else
  using Wide = int __attribute__((vector_size(32)));
  const Wide all = __builtin_convertvector(a, Wide) * __builtin_convertvector(b, Wide);
  return __builtin_shufflevector(all, all, 0, 2, 4, 6) +
         __builtin_shufflevector(all, all, 1, 3, 5, 7);
#endif
}

// Eight columns from the origin, in steps.
Codes round_to_steps(const double* x, const double* origin, double steps_in_unit) {
  // Adding this rounds a number, and leaves the integer in its low bits.
  constexpr double kRounder = 0x1.8p52;
  const auto four = [=](int j) {
    const auto two = [=](int at) {
      const Pair offset = simd::load(x + at) - simd::load(origin + at);
      return __builtin_bit_cast(Quad, offset * steps_in_unit + kRounder);
    };
    return __builtin_bit_cast(Codes, __builtin_shufflevector(two(j), two(j + 2), 0, 2, 4, 6));
  };
  return __builtin_shufflevector(four(0), four(4), 0, 2, 4, 6, 8, 10, 12, 14);
}

// For each of some rows at `others`, its dot products with the group of rows at `group`.
// With two, the sums and their factors fill the vector registers of x86.
template <int kOthers>
[[gnu::always_inline]] inline std::array<Quad, kOthers> group_products(
    const std::int16_t* group, std::array<const std::int16_t*, kOthers> others, int width) {
  Quad sums[kOthers][kGroup] = {};
#pragma nounroll
  for (int j = 0; j < width; j += kLanes) {
    for (int r = 0; r < kGroup; ++r) {
      for (int c = 0; c < kOthers; ++c) {
        sums[c][r] += multiply(load_codes(group + r * width + j), load_codes(others[c] + j));
      }
    }
  }
  const auto fold = [](Quad a, Quad b) {
    return __builtin_shufflevector(a, b, 0, 4, 1, 5) + __builtin_shufflevector(a, b, 2, 6, 3, 7);
  };
  std::array<Quad, kOthers> products;
  for (int c = 0; c < kOthers; ++c) {
    const Quad a = fold(sums[c][0], sums[c][1]);
    const Quad b = fold(sums[c][2], sums[c][3]);
    products[c] =
        __builtin_shufflevector(a, b, 0, 1, 4, 5) + __builtin_shufflevector(a, b, 2, 3, 6, 7);
  }
  return products;
}

// The two products from the `first` on.
Pair load_products(const void* products, int first) {
  int __attribute__((vector_size(8))) two;
  std::memcpy(&two, static_cast<const char*>(products) + sizeof(int) * first, sizeof two);
  return __builtin_convertvector(two, Pair);
}

Point median_of_a_few(const Matrix& X) {
  constexpr int kRows = 9;
  Point medians(X.cols);
  std::vector<double> cells(kRows);
  for (int j = 0; j < X.cols; ++j) {
    for (int i = 0; i < kRows; ++i) cells[i] = X(X.rows * (2 * i + 1) / (2 * kRows), j);
    std::nth_element(cells.begin(), cells.begin() + kRows / 2, cells.end());
    medians[j] = cells[kRows / 2];
  }
  return medians;
}

[[gnu::noinline]] void add_pair(ClosePairs& pairs, int query, int point, double floor) {
  pairs.queries.push_back(query);
  pairs.points.push_back(point);
  pairs.floors.push_back(floor);
}

}  // namespace

Screen::Screen(Point origin, int rows)
    : origin_(std::move(origin)),
      width_((count(origin_) + kLanes - 1) / kLanes * kLanes),
      error_in_steps_(std::sqrt(count(origin_)) / 2 + 1),
      codes_(static_cast<std::size_t>(rows + kGroup) * width_),
      steps_(rows + kGroup),
      squares_(rows + kGroup) {}

Screen::Screen(const Matrix& X, Point origin)
    : Screen(origin.empty() ? median_of_a_few(X) : std::move(origin), X.rows) {
  for (int i = 0; i < X.rows; ++i) set(i, X.row(i));
}

[[gnu::noinline]] void Screen::set(int row, const double* x) {
  const int columns = count(origin_);
  const double* origin = origin_.data();
  const double length = std::sqrt(squared_distance(x, origin, columns));
  const double step = std::max(length, kLeastLength) / kStepsInLength;
  const double steps_in_unit = 1 / step;
  std::int16_t* codes = &codes_[row * width_];
  Quad sums{};
  int j = 0;
  for (; j + kLanes <= columns; j += kLanes) {
    const Codes eight = round_to_steps(x + j, origin + j, steps_in_unit);
    std::memcpy(codes + j, &eight, sizeof eight);
    sums += multiply(eight, eight);
  }
  int square = __builtin_reduce_add(sums);
#pragma clang loop vectorize(disable) unroll(disable)
  for (; j < columns; ++j) {
    codes[j] = static_cast<std::int16_t>(std::nearbyint((x[j] - origin[j]) * steps_in_unit));
    square += codes[j] * codes[j];
  }
  steps_[row] = step;
  squares_[row] = step * step * square;
}

void Screen::add_offset(int row, double* sum) const {
  const std::int16_t* own = codes(row);
  const double step = steps_[row];
  for (int j = 0; j < count(origin_); ++j) sum[j] += step * own[j];
}

Screen Screen::with_rows(std::span<const int> rows) const {
  Screen some(origin_, count(rows));
  for (int i = 0; i < count(rows); ++i) {
    std::copy_n(codes(rows[i]), width_, &some.codes_[i * width_]);
    some.steps_[i] = steps_[rows[i]];
    some.squares_[i] = squares_[rows[i]];
  }
  return some;
}

[[gnu::noinline]] void Screen::products_to_floors(const Screen& other, int row, int begin, int end,
                                                  const void* products, double* floors) const {
  const double* steps = &steps_[begin];
  const double* squares = &squares_[begin];
  const double step = other.steps_[row];
  const double square = other.squares_[row];
  const double error_in_steps = error_in_steps_;
  for (int i = 0; i < end - begin; i += 2) {
    const Pair theirs = simd::load(steps + i);
    const Pair estimate =
        simd::load(squares + i) + square - 2 * step * theirs * load_products(products, i);
    const Pair floor = simd::sqrt(simd::max(estimate, Pair{})) - error_in_steps * (theirs + step);
    simd::store(floors + i, simd::max(floor, Pair{}));
  }
}

void Screen::floors_from(const Screen& other, int row, int begin, int end, double* floors) const {
  Quad products[kRun / kGroup];
  const std::int16_t* own = other.codes(row);
  const int width = width_;
  for (int first = begin; first < end; first += kRun) {
    const int last = std::min(first + kRun, end);
    const std::int16_t* group = codes(first);
    for (int g = 0; first + g * kGroup < last; ++g, group += kGroup * width)
      products[g] = group_products<1>(group, {own}, width)[0];
    products_to_floors(other, row, first, last, products, floors + (first - begin));
  }
}

Matrix Screen::floors_from(const Screen& other, std::span<const int> rows, int begin,
                           int end) const {
  Matrix floors(count(rows), end - begin + kGroup);
  Quad products[2][kRun / kGroup];
  const int paired = floors.rows & ~1;
  const int width = width_;
  for (int first = begin; first < end; first += kRun) {
    const int last = std::min(first + kRun, end);
    for (int r = 0; r < paired; r += 2) {
      const std::array two{other.codes(rows[r]), other.codes(rows[r + 1])};
      const std::int16_t* group = codes(first);
      for (int g = 0; first + g * kGroup < last; ++g, group += kGroup * width) {
        const auto both = group_products<2>(group, two, width);
        products[0][g] = both[0];
        products[1][g] = both[1];
      }
      for (const int i : {0, 1})
        products_to_floors(other, rows[r + i], first, last, products[i],
                           &floors(r + i, first - begin));
    }
    if (paired < floors.rows)
      floors_from(other, rows[paired], first, last, &floors(paired, first - begin));
  }
  return floors;
}

void Screen::list_close(int first, const Screen& points, int begin, int end, const double* reaches,
                        ClosePairs& pairs) const {
  Quad products[kRun];
  const bool is_own = &points == this;
  const std::int16_t* group = codes(first);
  const int width = width_;
  for (; begin < end; begin += kRun) {
    const int size = std::min(kRun, end - begin);
    const std::int16_t* others = points.codes(begin);
    for (int c = 0; c < size; c += 2, others += 2 * width) {
      const auto both = group_products<2>(group, {others, others + width}, width);
      products[c] = both[0];
      products[c + 1] = both[1];
    }
    const double* steps = &points.steps_[begin];
    const double* squares = &points.squares_[begin];
#pragma nounroll
    for (int i = first; i < first + kGroup; i += 2) {
      const Pair step = simd::load(&steps_[i]);
      const Pair square = simd::load(&squares_[i]);
      const Pair reach = simd::load(reaches + i);
      for (int c = 0; c < size; ++c) {
        const int j = begin + c;
        const Pair estimate =
            square + squares[c] - (step + step) * steps[c] * load_products(products + c, i - first);
        const Pair error = error_in_steps_ * (step + steps[c]);
        const Pair limit = error + (is_own ? simd::max(reach, simd::splat(reaches[j])) : reach);
        const simd::Mask is_close = estimate <= limit * limit;
        if (!simd::any(is_close) || j >= points.rows()) [[likely]]
          continue;
        const Pair floor = simd::sqrt(simd::max(estimate, Pair{})) - error;
        const int last = is_own ? j : rows();
        if (is_close[0] != 0 && i < last) add_pair(pairs, i, j, floor[0]);
        if (is_close[1] != 0 && i + 1 < last) add_pair(pairs, i + 1, j, floor[1]);
      }
    }
  }
}

}  // namespace cp::inline spatial
