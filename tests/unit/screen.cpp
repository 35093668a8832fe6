#include "spatial/pairs/screen.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <functional>

#include "core/random.hpp"
#include "spatial/pairs/close_pairs.hpp"
#include "spatial/pairs/moving_cells.hpp"
#include "spatial/pairs/pivot_cells.hpp"

using namespace cp;

namespace {

Matrix table(int rows, int columns, const std::function<double(int, int)>& cell) {
  Matrix X(rows, columns);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < columns; ++j) X(i, j) = cell(i, j);
  }
  return X;
}

double distance(const Matrix& A, int a, const Matrix& B, int b) {
  return std::sqrt(squared_distance(A.row(a), B.row(b), A.cols));
}

}  // namespace

TEST_CASE("every distance lies within the screen's bounds") {
  RandomState random(0);
  const std::function<double(int, int)> cells[] = {
      [&](int, int) { return random.standard_normal(); },
      [&](int, int) { return 1e12 + random.uniform(0, 1); },
      [&](int i, int) { return random.uniform(-1, 1) * std::pow(10, 100 - 11 * i); },
      [&](int, int j) { return random.uniform(-1, 1) * std::pow(10, -(j % 20)); },
      // The largest codes, and the largest sums of their products.
      [](int i, int j) { return j == 0 ? i % 3 - 1 : 0; }, [](int i, int) { return i % 3 - 1; }};
  for (const auto& cell : cells) {
    for (const int columns : {12, 21, 1000}) {
      const Matrix X = table(37, columns, cell);
      const Screen screen(X);
      std::vector<double> floors(X.rows + Screen::kGroup);
      int outside = 0;
      for (int a = 0; a < X.rows; ++a) {
        screen.floors_from(screen, a, 0, X.rows, floors.data());
        for (int b = 0; b < X.rows; ++b) {
          const double above = distance(X, a, X, b) - floors[b];
          outside += above >= 0 && above < 2 * (screen.error(a) + screen.error(b)) ? 0 : 1;
        }
      }
      CHECK(outside == 0);
    }
  }
}

TEST_CASE("cells keep most pairs of clusters apart, and none that is within reach") {
  RandomState random(2);
  for (const double scale : {1e-130, 1.0, 1e140}) {
    const Matrix X = table(402, 64, [&](int i, int j) {
      return scale * (random.standard_normal() + (j == i % 6 ? 15 : 0));
    });
    PivotCells cells;
    find_cells(Screen(X), cells).finish();
    const std::vector<double> reaches(cells.pivots.size(), 12 * scale);
    int apart = 0;
    int lost = 0;
    for (int a = 0; a < X.rows; ++a) {
      for (int b = 0; b < X.rows; ++b) {
        const int group = b / Screen::kGroup;
        if (cells.skip_while(true, a / Screen::kGroup, group, group + 1, reaches.data()) == group)
          continue;
        ++apart;
        lost += distance(X, cells.order[a], X, cells.order[b]) <= reaches[0] ? 1 : 0;
      }
    }
    CHECK(lost == 0);
    CHECK(apart > X.rows * X.rows / 2);
  }
}

TEST_CASE("a cell's floor holds for all its rows, wherever they move") {
  RandomState random(3);
  for (const double scale : {1e-130, 1.0, 1e140}) {
    Matrix X = table(402, 64, [&](int i, int j) {
      return scale * (random.standard_normal() + (j == i % 6 ? 15 : 0));
    });
    PivotCells found;
    find_cells(Screen(X), found).finish();
    X = take_rows(X, found.order);
    MovingCells cells(found);
    const auto cell_of = [&](int row) { return found.pivots[row / Screen::kGroup]; };
    for (const int moves : {0, 100}) {
      for (int move = 0; move < moves; ++move) {
        const int row = random.randint(X.rows);
        const int towards = random.randint(X.rows);
        for (int j = 0; j < X.cols; ++j) X(row, j) += 0.9 * (X(towards, j) - X(row, j));
        found.screen.set(row, X.row(row));
        cells.include(found.screen, row, cell_of(row));
      }
      int wrong = 0;
      int far = 0;
      for (int a = 0; a < X.rows; ++a) {
        const std::span<const double> floors = cells.floors_from(found.screen, a, cell_of(a));
        for (int b = 0; b < X.rows; ++b) {
          wrong += floors[cell_of(b)] > distance(X, a, X, b) ? 1 : 0;
          far += floors[cell_of(b)] > 12 * scale ? 1 : 0;
        }
      }
      CHECK(wrong == 0);
      if (moves == 0) CHECK(far > X.rows * X.rows / 2);
    }
  }
}

TEST_CASE("find_close_pairs gives each pair within reach once, and few others") {
  RandomState random(1);
  const auto normal = [&](int, int) { return random.standard_normal(); };
  for (const int rows : {1, 5, 523}) {
    const Matrix X =
        table(rows, 13, [&](int i, int j) { return normal(i, j) + (j == i % 5 ? 2.0 * j : 0); });
    const Matrix others = table(7, 13, normal);
    const Screen points(X);
    const Screen other_screen(others, points.origin());
    for (const bool is_own : {true, false}) {
      const Matrix& queries = is_own ? X : others;
      const std::vector<double> reaches =
          table(queries.rows, 1, [&](int, int) { return random.uniform(0, 6); }).data;
      Matrix times(queries.rows, rows);
      find_close_pairs(is_own ? points : other_screen, points, reaches,
                       [&](const ClosePairs& pairs) {
                         for (int i = 0; i < count(pairs.points); ++i)
                           ++times(pairs.queries[i], pairs.points[i]);
                       })
          .finish();
      int wrong = 0;
      for (int a = 0; a < queries.rows; ++a) {
        for (int b = 0; b < rows; ++b) {
          const double reach = is_own ? std::max(reaches[a], reaches[b]) : reaches[a];
          const double beyond = is_own && b <= a ? 1 : distance(queries, a, X, b) - reach;
          const bool is_right =
              beyond <= 0 ? times(a, b) == 1 : times(a, b) <= (beyond < 0.01 ? 1 : 0);
          wrong += is_right ? 0 : 1;
        }
      }
      CHECK(wrong == 0);
    }
  }
}
