#include "protocol/goal.hpp"

#include <cmath>
#include <cstdlib>

#include "core/message.hpp"
#include "core/text.hpp"

namespace cp::inline protocol {
namespace {

using enum Gauge::Source;
using Subjects = Gauge::Subjects;

constexpr Gauge kMeasures[] = {{"clusters", labels},
                               {"noise", labels},
                               {"points", labels},
                               {"size", labels, Subjects::one},
                               {"together", labels, Subjects::some},
                               {"flagged", labels, Subjects::one},
                               {"ari", agreement},
                               {"rand", agreement},
                               {"homogeneity", agreement},
                               {"completeness", agreement},
                               {"v-measure", agreement},
                               {"silhouette", shape},
                               {"calinski-harabasz", shape},
                               {"davies-bouldin", shape},
                               {"inertia", model},
                               {"rounds", model},
                               {"likelihood", model},
                               {"bic", model},
                               {"aic", model},
                               {"outliers", model},
                               {"novelties", model},
                               {"components", reducer},
                               {"kept", reducer},
                               {"edited", page, Subjects::optional},
                               {"accuracy", page}};

/// In the order of `Condition::Relation`, so that none is tried after its own first character.
constexpr std::string_view kRelations[] = {">=", "<=", "!=", ">", "<", "="};
constexpr std::string_view kSpaces = " \t\r\n";
constexpr std::string_view kDigits = "0123456789";
constexpr int kMostConditions = 12;

/// Removes and returns the `characters` that `text` begins with.
std::string_view take_all(std::string_view& text, std::string_view characters) {
  const std::string_view head = text.substr(0, text.find_first_not_of(characters));
  text.remove_prefix(head.size());
  return head;
}

/// Removes `mark` and the spaces around it, if `text` begins with it.
bool take_mark(std::string_view& text, std::string_view mark) {
  take_all(text, kSpaces);
  if (!text.starts_with(mark)) return false;
  text.remove_prefix(mark.size());
  take_all(text, kSpaces);
  return true;
}

bool suits(Subjects wanted, int given) {
  if (wanted == Subjects::some) return given > 1;
  return wanted == Subjects::optional || given == (wanted == Subjects::one ? 1 : 0);
}

Condition parse_condition(std::string_view text, int models) {
  const std::string whole(text);
  const auto refusal = [&](const char* key, Record values = {}) {
    values.set("condition", whole);
    return Error(Error::kInvalidParameter, {key, std::move(values)});
  };
  Condition condition;
  if (const std::string digits(take_all(text, kDigits)); !digits.empty()) {
    if (!take_mark(text, ".")) throw refusal("goal.error.form");
    const double number = std::strtod(digits.c_str(), nullptr);
    if (number < 1 || number > models) throw refusal("goal.error.model", {{"models", models}});
    condition.named_model = static_cast<int>(number) - 1;
  }

  std::string name = lower_case(text.substr(0, text.find_first_of("<>=!( \t\r\n")));
  text.remove_prefix(name.size());
  if (name.empty()) throw refusal("goal.error.form");

  std::ranges::replace(name, '_', '-');
  condition.measure = std::ranges::find(kMeasures, name, &Gauge::name);
  if (condition.measure == std::end(kMeasures)) {
    std::string names;
    for (const Gauge& each : kMeasures) names.append(names.empty() ? "" : ", ").append(each.name);
    throw refusal("goal.error.name", {{"names", names}});
  }
  if (take_mark(text, "(")) condition.subjects = split(take_until(text, ")"), ", \t\r\n");

  const auto* relation =
      std::ranges::find_if(kRelations, [&](auto mark) { return take_mark(text, mark); });
  if (relation == std::end(kRelations)) throw refusal("goal.error.form");
  condition.relation = static_cast<Condition::Relation>(relation - std::begin(kRelations));
  if (!suits(condition.measure->subjects, count(condition.subjects)))
    throw refusal("goal.error.subjects");

  const std::string number(take_all(text, "0123456789+-.eE"));
  char* end = nullptr;
  condition.target = std::strtod(number.c_str(), &end);
  condition.secret = take_mark(text, "?");
  if (number.empty() || *end != '\0' || !std::isfinite(condition.target) || !text.empty())
    throw refusal("goal.error.number");
  return condition;
}

}  // namespace

bool Condition::met_by(const Value& value) const {
  if (!value.is_number() || std::isnan(value.number())) return false;
  const bool equal = std::abs(value.number() - target) <= 1e-12 * std::abs(target);
  const bool above = !equal && value.number() > target;
  switch (relation) {
    case Relation::at_least:
      return equal || above;
    case Relation::at_most:
      return !above;
    case Relation::other:
      return !equal;
    case Relation::above:
      return above;
    case Relation::below:
      return !equal && !above;
    default:
      return equal;
  }
}

std::vector<Condition> parse_goal(std::string_view text, int models) {
  std::vector<Condition> conditions;
  while (!text.empty()) {
    const std::string_view part = trimmed(take_until(text, ";"));
    if (part.empty()) continue;
    if (count(conditions) == kMostConditions)
      throw Error(Error::kInvalidParameter, {"goal.error.many", {{"limit", kMostConditions}}});
    conditions.push_back(parse_condition(part, models));
  }
  if (conditions.empty()) throw Error(Error::kInvalidParameter, {"goal.error.empty"});
  return conditions;
}

// FNV-1a.
std::uint32_t text_digest(std::string_view text) {
  std::uint32_t digest = 2166136261U;
  for (const char c : text) digest = (digest ^ static_cast<std::uint8_t>(c)) * 16777619U;
  return digest;
}

std::vector<std::uint32_t> student_seeds(const std::string& student) {
  constexpr int kSeeds = 60;
  std::vector<std::uint32_t> seeds(kSeeds);
  for (int i = 0; i < kSeeds; ++i) seeds[i] = text_digest(std::to_string(i) + ':' + student);
  return seeds;
}

}  // namespace cp::inline protocol
