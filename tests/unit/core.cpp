#include <doctest/doctest.h>

#include "core/run.hpp"
#include "protocol/messages.hpp"
#include "protocol/wire.hpp"
#include "texts/numbers.hpp"
#include "texts/texts.hpp"

using namespace cp;

namespace {

Run count_to(int end, int& counter, std::shared_ptr<int> /*held*/) {
  while (counter < end) co_yield Checkpoint{++counter / 10.0};
  if (end == 13) throw Error(Error::kInvalidData, {"unlucky"});
}

Run count_twice(int end, int& counter, std::shared_ptr<int> held) {
  co_await count_to(2, counter, held);
  co_await count_to(end, counter, held);
}

}  // namespace

TEST_CASE("a run pauses inside the runs that it calls") {
  int counter = 0;
  Run run = count_twice(4, counter, nullptr);
  CHECK(counter == 0);
  for (int expected = 1; expected <= 4; ++expected) {
    CHECK(run.advance());
    CHECK(counter == expected);
  }
  CHECK(run.progress() == 0.4);
  CHECK(!run.advance());
}

TEST_CASE("an inner run's error reaches the driver") {
  int counter = 0;
  CHECK_THROWS_AS(count_twice(13, counter, nullptr).finish(), Error);
}

TEST_CASE("dropping a run releases what its inner runs hold") {
  int counter = 0;
  const auto held = std::make_shared<int>();
  {
    Run run = count_twice(4, counter, held);
    run.advance();
    CHECK(held.use_count() > 2);
  }
  CHECK(held.use_count() == 1);
}

TEST_CASE("every kind of value crosses the wire") {
  const Record values{{"none", {}},
                      {"flag", true},
                      {"number", 0.1},
                      {"text", "군집"},
                      {"matrix", Matrix(1, 2, {3, 4})},
                      {"labels", std::vector{-1, 2}},
                      {"list", Value::List{1, "a"}},
                      {"record", Record{{"x", 1}}}};
  Bytes bytes = encode(Stage{"id", values});
  CHECK(decode<Stage>(bytes) == Stage{"id", values});
  bytes.pop_back();
  CHECK_THROWS(decode<Stage>(bytes));
}

TEST_CASE("numbers are rounded for reading, and exact for storing") {
  CHECK(readable_number(211.59853) == "211.6");
  CHECK(readable_number(-1234567.4) == "-1,234,567");
  CHECK(readable_number(999.96) == "1,000");
  CHECK(readable_number(-0.0) == "0");
  for (const char* text : {"0", "0.1", "-120", "0.0001", "9.9e-05", "-3.000001", "0.1234567",
                           "999999999.999999", "1000000000.5"})
    CHECK(exact_number(std::stod(text)) == text);
  CHECK(exact_number(0.1 + 0.2) == "0.30000000000000004");
}

TEST_CASE("templates are filled, and values stay text") {
  const Texts texts("a\t**{n}** {n|point|points} near {p#}: {word}\n");
  const Message message{"a", {{"n", 1}, {"p", 1}, {"word", "**{n}**"}}};
  CHECK(texts.plain(message, {"A", "B"}) == "1 point near B: **{n}**");
  CHECK(texts.plain(message) == "1 point near 1: **{n}**");
  CHECK(count(texts.spans(message)) == 2);
  CHECK(texts.spans(message)[0].bold);
}
