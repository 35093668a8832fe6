#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/random.hpp"
#include "data/reading/cells/numbers.hpp"
#include "data/reading/read_cells.hpp"

namespace cp {

TEST_CASE("a cell is a number as a whole, or not at all") {
  CHECK(read_number("1.200,25").value == 1200.25);
  CHECK(read_number("1,23,456.5").value == 123456.5);
  CHECK(read_number("1,234").spelling == Spelling::doubtful_comma);
  CHECK(read_number("1,234", ',').value == 1.234);
  CHECK(read_number("0,234").spelling == Spelling::comma);
  CHECK(read_number(" #N/A ").spelling == Spelling::missing);
  for (const char* text : {"1.2.3", "2024-01-02", "01.02.2024", "1 2", "5 kg", "1e", "$"})
    CHECK(read_number(text).spelling == Spelling::text);
}

TEST_CASE("any cells give finite points or a problem") {
  constexpr std::array kPieces{"\t",   "\t", "\t", "\n",    "\n",   "1",     "0", "234",
                               ",",    ".",  "-",  "(",     ")",    "%",     "e", "NA",
                               "\xEF", "１", "id", "lat",   "lon",  "label", "[", "]",
                               ":",    " ",  "kg", "Total", "2024", "-999",  "$", "'"};
  RandomState random(0);
  for (int round = 0; round < 2000; ++round) {
    std::string cells;
    for (int i = 0; i < round % 60; ++i)
      cells += kPieces[static_cast<std::size_t>(random.random_sample() * kPieces.size())];
    const Record result = read_cells(cells + '\n', {{"missing", round % 2 == 0 ? "fill" : "drop"},
                                                    {"kilometres", round % 7 == 0}});
    if (result.has("problem")) continue;
    CHECK(result["X"].matrix().rows == count(result["lines"].integers()));
    CHECK(std::ranges::all_of(result["X"].reals(), [](double x) { return std::isfinite(x); }));
  }
}

}  // namespace cp
