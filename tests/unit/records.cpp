#include "protocol/records.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <stdexcept>

#include "protocol/column_words.hpp"
#include "protocol/packed.hpp"

namespace cp {
namespace {

struct Part {
  std::string name = "unnamed";
  int size = 0;
  CP_RECORD(name, size)
};

struct Whole {
  Column::Kind kind = Column::Kind::number;
  std::optional<Part> spare;
  std::vector<Part> parts;
  std::vector<int> rows;
  Message note;
  CP_RECORD(kind, spare, parts, rows, note)
};

TEST_CASE("a record is read by its members' names, and what it lacks keeps its default") {
  const auto whole = from_record<Whole>({{"parts", Value::List{Record{{"size", 3}, {"name", {}}}}},
                                         {"unknown", true},
                                         {"kind", "date"},
                                         {"rows", std::vector<double>{2, 1e300, NAN}}});
  CHECK(whole.kind == Column::Kind::date);
  CHECK(!whole.spare);
  CHECK(list_value(whole.parts) == Value(Value::List{Record{{"name", "unnamed"}, {"size", 3}}}));
  CHECK(whole.rows == std::vector{2, 1'000'000'000, -1'000'000'000});
  CHECK(from_record<Whole>({{"parts", std::vector<double>()}}).parts.empty());
  CHECK(unpacked<Part>(packed(Part{"lid", 2})).name == "lid");
}

TEST_CASE("a field of the wrong kind is refused") {
  const Record foreign{{"key", "header.dark"}, {"values", Record()}};
  for (const Record& record :
       {Record{{"kind", "colour"}}, Record{{"spare", 1}}, Record{{"spare", Record{{"size", "3"}}}},
        Record{{"rows", "1,2"}}, Record{{"parts", std::vector<double>{1}}},
        Record{{"note", foreign}}})
    CHECK_THROWS_AS(from_record<Whole>(record), std::logic_error);
}

}  // namespace
}  // namespace cp
