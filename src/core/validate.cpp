#include "core/validate.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <span>

#include "core/message.hpp"

namespace cp {
namespace {

using Kind = Value::Kind;

[[noreturn]] void refuse(const Parameter& parameter, const char* key, Record values,
                         const char* code = nullptr) {
  values.set("name", parameter.name);
  const bool data = parameter.required() && parameter.accepts(takes::matrix | takes::labels);
  if (code == nullptr) code = data ? Error::kInvalidData : Error::kInvalidParameter;
  throw Error(code, {key, std::move(values)});
}

[[noreturn]] void refuse_type(const Parameter& parameter, const Value& value) {
  static constexpr std::pair<unsigned, const char*> kNames[] = {
      {takes::flag, "type.flag"},       {takes::integer, "type.integer"},
      {takes::real, "type.real"},       {takes::vector, "type.vector"},
      {takes::matrix, "type.matrix"},   {takes::tensor, "type.tensor"},
      {takes::labels, "type.labels"},   {takes::graph, "type.graph"},
      {takes::options, "type.options"}, {takes::none, "type.none"}};
  Value::List expected;
  for (const auto* choices : {&parameter.choices, &parameter.library_choices}) {
    for (const std::string& choice : *choices) expected.emplace_back('"' + choice + '"');
  }
  for (const auto& [type, key] : kNames) {
    if (parameter.accepts(type)) expected.emplace_back(key);
  }
  if (value.is_array()) {
    refuse(parameter, "error.array_type", {{"shape", value.shape()}, {"expected", expected}});
  }
  refuse(parameter, "error.type",
         {{"value", value.is_text() ? '"' + value.text() + '"' : value}, {"expected", expected}});
}

void check_range(const Parameter& parameter, Range range, double x) {
  if (range.holds(x)) return;
  const bool low = x <= range.low;
  if (std::isnan(x) || std::isinf(low ? range.low : range.high)) {
    refuse(parameter, "error.infinite", {{"value", x}});
  }
  const char* too_low = range.open_low ? "error.above" : "error.at_least";
  const char* too_high = range.open_high ? "error.below" : "error.at_most";
  refuse(parameter, low ? too_low : too_high,
         {{"value", x}, {"limit", low ? range.low : range.high}});
}

void check_number(const Parameter& parameter, const Value& value) {
  const double x = value.number();
  if (parameter.accepts(takes::real)) return check_range(parameter, parameter.range, x);
  if (!parameter.accepts(takes::integer) || x != std::floor(x)) refuse_type(parameter, value);
  check_range(parameter, parameter.range, x);
  if (std::isinf(parameter.range.high)) check_range(parameter, between(INT_MIN, INT_MAX), x);
}

// Skips the leading cells that are plainly fine, several at a time.
std::span<const double> from_first_doubt(std::span<const double> cells) {
  using Block = double __attribute__((vector_size(128)));
  for (Block block; cells.size_bytes() >= sizeof block; cells = cells.subspan(16)) {
    std::memcpy(&block, cells.data(), sizeof block);
    if (__builtin_reduce_and(__builtin_elementwise_abs(block) <= kMaxMagnitude) == 0) break;
  }
  return cells;
}

void check_cells(const Parameter& parameter, const Matrix& cells) {
  if (count(cells.data) > kMaxCells) {
    refuse(parameter, "error.cells", {{"cells", count(cells.data)}, {"limit", kMaxCells}},
           Error::kTooLarge);
  }
  const std::span<const double> doubtful = from_first_doubt(cells.data);
  const auto wrong = std::ranges::find_if(doubtful, [&](double x) {
    return !(std::abs(x) <= kMaxMagnitude) && !(x == kInfinity && parameter.range.holds(x));
  });
  if (wrong != doubtful.end()) {
    const int at = static_cast<int>(&*wrong - cells.data.data());
    refuse(parameter, std::isfinite(*wrong) ? "error.cell_huge" : "error.cell",
           {{"row", at / cells.cols},
            {"column", at % cells.cols},
            {"value", *wrong},
            {"limit", kMaxMagnitude}});
  }
  if (std::isinf(parameter.range.low) && std::isinf(parameter.range.high)) return;
  for (const double x : cells.data) check_range(parameter, parameter.range, x);
}

Value checked_array(const Parameter& parameter, const Value& value) {
  static constexpr unsigned kByAxes[] = {0, takes::vector | takes::labels, takes::matrix,
                                         takes::tensor};
  const int axes = count(value.shape());
  if (axes == 1 && value.shape()[0] == 0 && parameter.accepts(takes::matrix))
    refuse(parameter, "error.empty", {});
  if (axes > 3 || !parameter.accepts(kByAxes[axes])) refuse_type(parameter, value);
  if (axes > 1 && std::ranges::count(value.shape(), 0) > 0) refuse(parameter, "error.empty", {});
  if (value.kind() == Kind::integers) {
    if (parameter.accepts(takes::labels)) return value;
    const std::vector<int>& cells = value.integers();
    return checked_array(parameter,
                         Value(std::vector<double>(cells.begin(), cells.end()), value.shape()));
  }
  check_cells(parameter, value.matrix());
  return value;
}

int length(const Value& row) {
  if (row.is_array()) return row.shape()[0];
  return row.kind() == Kind::list ? count(row.list()) : 1;
}

// A list is what remains of an array that was not a regular block of numbers. Finds out why.
[[noreturn]] void refuse_list(const Parameter& parameter, const Value& value) {
  const Value::List& rows = value.list();
  for (int i = 0; i < count(rows); ++i) {
    const Value::List cells = rows[i].kind() == Kind::list ? rows[i].list() : Value::List{rows[i]};
    for (int j = 0; j < count(cells) && !rows[i].is_array(); ++j) {
      if (cells[j].is_number()) continue;
      const Value cell = cells[j].is_text() ? '"' + cells[j].text() + '"' : cells[j];
      refuse(parameter, "error.cell", {{"row", i}, {"column", j}, {"value", cell}});
    }
    if (length(rows[i]) != length(rows[0])) {
      refuse(parameter, "error.ragged",
             {{"row", i}, {"columns", length(rows[i])}, {"expected", length(rows[0])}});
    }
  }
  refuse_type(parameter, value);
}

}  // namespace

Value checked(const Parameter& parameter, const Value& value) {
  switch (value.kind()) {
    case Kind::none:
      if (parameter.accepts(takes::none)) return value;
      break;
    case Kind::flag:
      if (parameter.accepts(takes::flag)) return value;
      break;
    case Kind::number:
      check_number(parameter, value);
      return value;
    case Kind::text:
      if (std::ranges::count(parameter.choices, value.text()) > 0) return value;
      if (std::ranges::count(parameter.library_choices, value.text()) > 0) return value;
      break;
    case Kind::reals:
    case Kind::integers:
      return checked_array(parameter, value);
    case Kind::list:
      if (parameter.accepts(takes::labels) && std::ranges::all_of(value.list(), &Value::is_text))
        return value;
      if (parameter.accepts(takes::vector | takes::matrix | takes::tensor | takes::labels))
        refuse_list(parameter, value);
      break;
    case Kind::record:
      if (parameter.accepts(takes::graph | takes::options)) return value;
      break;
  }
  refuse_type(parameter, value);
}

Record checked(std::string_view owner, const Parameters& parameters, const Record& given) {
  for (const Field& field : given) {
    if (find_parameter(parameters, field.name) != nullptr) continue;
    Value::List known;
    for (const Parameter& parameter : parameters) known.emplace_back(parameter.name);
    throw Error(Error::kInvalidParameter,
                {known.empty() ? "error.no_options" : "error.unknown_option",
                 {{"owner", std::string(owner)}, {"name", field.name}, {"known", known}}});
  }
  Record arguments;
  for (const Parameter& parameter : parameters) {
    const bool present = given.has(parameter.name);
    if (!present && parameter.required()) refuse(parameter, "error.missing", {});
    arguments.set(parameter.name,
                  present ? checked(parameter, given[parameter.name]) : parameter.initial);
  }
  return arguments;
}

}  // namespace cp
