#include "core/text.hpp"

#include <doctest/doctest.h>

#include "protocol/years.hpp"
#include "texts/numbers.hpp"

using namespace cp;

TEST_CASE("texts are trimmed, split and joined") {
  CHECK(std::string(trimmed(" \t a b\r\n")) == "a b");
  CHECK(trimmed("  ").empty());
  CHECK(joined(split(",a,, b,", ", "), "+") == "a+b");
  CHECK(lower_case("k-Means É군") == "k-means É군");
}

TEST_CASE("a text is never cut inside a letter") {
  CHECK(cut_between_letters("군집", 6) == "군집");
  CHECK(cut_between_letters("군집", 5) == "군…");
  CHECK(cut_between_letters("군집", 2) == "…");
}

TEST_CASE("only digits that fit are a whole number") {
  CHECK(read_digits("007") == 7);
  CHECK(read_digits("999999999") == 999'999'999);
  for (const char* other : {"", "-1", "1.0", " 1", "4294967297"}) CHECK(read_digits(other) == -1);
}

TEST_CASE("thousands and dates are spelt as people write them") {
  CHECK(with_thousands("-123456.7891") == "-123,456.7891");
  CHECK(with_thousands("1e+2000") == "1e+2000");
  CHECK(date_text(19'792.5) == "2024-03-10");
  CHECK(date_text(-0.25, true) == "1969-12-31 18:00");
}
