#include "spatial/pairs/pivot_cells.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/parameter.hpp"
#include "core/pick.hpp"
#include "linalg/simd.hpp"
#include "spatial/paced_sort.hpp"

namespace cp::inline spatial {
namespace {

constexpr int kMostPivots = 128;
constexpr int kSampledPerPivot = 8;
/// So many wild rows of the sample get no pivot.
constexpr int kPassedOver = 2;
constexpr int kBlock = 128;

// The means of the cells of a sample, whose seeds are each about the farthest from those before.
Run choose_pivots(const Screen& rows, int wanted, Screen& pivots) {
  const int size = std::min(rows.rows(), kSampledPerPivot * wanted);
  // Steps of the golden ratio fall in with no period of the rows.
  std::vector<int> sampled(size);
  for (int i = 0; i < size; ++i)
    sampled[i] = static_cast<int>(rows.rows() * std::fmod(i * std::numbers::phi, 1));
  const Screen sample = rows.with_rows(sampled);
  std::vector<double> least(size, kInfinity);
  std::vector<double> floors(size + Screen::kGroup);
  std::vector<int> cells(size);
  std::vector<int> ranking = numbers_below(size);
  for (int cell = 0; cell < wanted; ++cell) {
    const int rank = std::min(kPassedOver, size - 1);
    std::ranges::nth_element(ranking, ranking.begin() + rank, {},
                             [&](int i) { return std::pair(-least[i], i); });
    sample.floors_from(sample, ranking[rank], 0, size, floors.data());
    for (int i = 0; i < size; ++i) {
      if (floors[i] < least[i]) cells[i] = cell;
      least[i] = std::min(least[i], floors[i]);
    }
    co_yield Checkpoint{};
  }
  const Point& origin = rows.origin();
  Matrix means(wanted, count(origin));
  std::vector<int> sizes(wanted);
  for (int i = 0; i < size; ++i) {
    sample.add_offset(i, means.row(cells[i]));
    ++sizes[cells[i]];
  }
  for (int cell = 0; cell < wanted; ++cell) {
    for (int j = 0; j < means.cols; ++j)
      means(cell, j) = origin[j] + means(cell, j) / std::max(sizes[cell], 1);
  }
  pivots = Screen(means, origin);
}

// Each is followed by the nearest of those that are left.
Screen chained(const Screen& pivots) {
  std::vector<int> order = numbers_below(pivots.rows());
  const Matrix floors = pivots.floors_from(pivots, order, 0, pivots.rows());
  for (auto next = order.begin() + 1; next != order.end(); ++next) {
    std::iter_swap(next, std::ranges::min_element(next, order.end(), {}, [&](int pivot) {
                     return floors(next[-1], pivot);
                   }));
  }
  return pivots.with_rows(order);
}

/// In their order, the rows at the rim of a cell share groups, and loosen no others' bounds.
struct Member {
  int pivot = 0;
  double floor = kInfinity;
  int row = 0;

  bool operator<(const Member& other) const {
    return std::tie(pivot, floor, row) < std::tie(other.pivot, other.floor, other.row);
  }
};

}  // namespace

int PivotCells::skip_while(bool apart, int group, int first, int last,
                           const double* reaches) const {
  const int* all_pivots = pivots.data();
  const double* their_leads = leads.row(all_pivots[group]);
  const double* own_leads = &leads.data[group];
  const double* own_spans = spans.row(all_pivots[group]);
  const simd::Pair own_reach = simd::splat(reaches[group]);
  for (const int stride = leads.cols; first < last; ++first) {
    const int pivot = all_pivots[first];
    const double reach = simd::max(own_reach, simd::splat(reaches[first]))[0];
    if ((own_leads[pivot * stride] + their_leads[first] > own_spans[pivot] * reach) != apart) break;
  }
  return first;
}

Run find_cells(const Screen& rows, PivotCells& cells) {
  const int size = rows.rows();
  const std::vector<int> all =
      numbers_below(std::min(kMostPivots, static_cast<int>(std::sqrt(size))));
  Screen& pivots = cells.pivot_screen;
  co_await choose_pivots(rows, count(all), pivots);
  pivots = chained(pivots);
  cells.spans = pivots.floors_from(pivots, all, 0, count(all));
  for (const int a : all) {
    for (const int b : all)
      cells.spans(a, b) = 2 * (cells.spans(a, b) + 2 * (pivots.error(a) + pivots.error(b)));
  }

  std::vector<Member> members(size);
  for (int begin = 0; begin < size; begin += kBlock) {
    const int end = std::min(begin + kBlock, size);
    const Matrix floors = rows.floors_from(pivots, all, begin, end);
    for (int row = begin; row < end; ++row) {
      Member nearest;
      for (const int pivot : all) {
        if (const double floor = floors(pivot, row - begin); floor < nearest.floor)
          nearest = {pivot, floor};
      }
      members[row] = {nearest.pivot, nearest.floor, row};
    }
    co_yield Checkpoint{};
  }
  co_await paced_sort(std::span(members));
  cells.order.resize(size);
  std::ranges::transform(members, cells.order.begin(), &Member::row);
  cells.screen = rows.with_rows(cells.order);

  cells.pivots.resize((size + Screen::kGroup - 1) / Screen::kGroup);
  cells.leads = Matrix(count(all), count(cells.pivots), kInfinity);
  for (int begin = 0; begin < size; begin += kBlock) {
    const int end = std::min(begin + kBlock, size);
    const Matrix floors = cells.screen.floors_from(pivots, all, begin, end);
    for (int place = begin; place < end; ++place) {
      const int group = place / Screen::kGroup;
      const int own = cells.pivots[group] = members[group * Screen::kGroup].pivot;
      const double ceiling =
          floors(own, place - begin) + 2 * (cells.screen.error(place) + pivots.error(own));
      for (const int pivot : all) {
        const double floor = floors(pivot, place - begin);
        double& lead = cells.leads(pivot, group);
        lead = simd::min(simd::splat(lead), simd::splat(floor * floor - ceiling * ceiling))[0];
      }
    }
    co_yield Checkpoint{};
  }
}

}  // namespace cp::inline spatial
