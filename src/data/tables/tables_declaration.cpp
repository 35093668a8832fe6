// The tables of CREDITS.md. Each has a header line, plain decimals, and a class name last.
#include <algorithm>

#include "core/text.hpp"
#include "data/declarations.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline data {
namespace {

struct Settings {
  int n_class = 0;
};

constexpr std::string_view kIris =
#include "tables/iris.csv.inc"
    ;
constexpr std::string_view kWine =
#include "tables/wine.csv.inc"
    ;
constexpr std::string_view kDigits =
#include "tables/digits.csv.inc"
    ;

// A quotient of two exact whole numbers is correctly rounded, and strtod is a large download.
double plain_decimal(std::string_view cell) {
  double digits = 0;
  double divisor = 1;
  bool in_fraction = false;
  for (const char letter : cell) {
    if (letter == '.') {
      in_fraction = true;
      continue;
    }
    digits = 10 * digits + (letter - '0');
    if (in_fraction) divisor *= 10;
  }
  return digits / divisor;
}

// Classes are numbered as they first appear, and only the first `most_classes` are kept.
Value read_table(std::string_view text, int most_classes) {
  Value::List features;
  for (std::string_view header = take_until(text, "\n"); !header.empty();) {
    features.emplace_back(std::string(take_until(header, ",")));
  }
  features.pop_back();

  Value::List classes;
  Dataset data{Matrix(0, count(features))};
  Point row(features.size());
  while (!text.empty()) {
    for (double& x : row) x = plain_decimal(take_until(text, ","));
    const Value name = std::string(take_until(text, "\n"));
    const int label = static_cast<int>(std::ranges::find(classes, name) - classes.begin());
    if (label >= most_classes) continue;
    if (label == count(classes)) classes.push_back(name);
    data.X.append_row(row.data());
    data.y.push_back(label);
  }
  Record result = to_record(std::move(data));
  result.set("feature_names", std::move(features));
  result.set("target_names", std::move(classes));
  return result;
}

Function table(Spec spec, Value (*call)(const Arguments& arguments)) {
  // The result has `X` and `y` either way.
  spec.parameters.push_back({.name = "return_X_y", .types = takes::flag, .initial = false});
  return {
      .spec = std::move(spec),
      .returns = "{ X: Tensor; y: Int32Array; feature_names: string[]; target_names: string[] }",
      .call = call,
      .sklearn = {.module = "datasets"}};
}

}  // namespace

Function declare_iris() {
  return table({"iris", "load_iris"}, [](const Arguments&) { return read_table(kIris, 3); });
}

Function declare_wine() {
  return table({"wine", "load_wine"}, [](const Arguments&) { return read_table(kWine, 3); });
}

Function declare_digits() {
  return table({"digits",
                "load_digits",
                {parameter("n_class", &Settings::n_class,
                           {.initial = 10,
                            .range = between(1, 10),
                            .control = {.place = Control::Place::main, .low = 1, .high = 10}})}},
               [](const Arguments& arguments) {
                 return read_table(kDigits, arguments.read<Settings>().n_class);
               });
}

}  // namespace cp::inline data
