#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "protocol/fit_spec.hpp"

// What a result must reach (docs/goals.md), as the page and the engine both read it.
namespace cp::inline protocol {

/// A number that a condition can name. Its words are the text `goal.name.<name>`.
struct Gauge {
  /// The labels; the last step of the model, or of the reducer; the scores without and with true
  /// classes; or what only the page knows.
  enum class Source : std::uint8_t { labels, model, reducer, shape, agreement, page };
  /// Whether points or classes follow its name, in brackets.
  enum class Subjects : std::uint8_t { none, optional, one, some };
  std::string_view name;
  Source source;
  Subjects subjects = Subjects::none;
};

/// `2.together(A B) >= 2?` has every part.
struct Condition {
  enum class Relation : std::uint8_t { at_least, at_most, other, above, below, equal };
  /// From 0, and -1 if none was named, which means the first.
  int named_model = -1;
  const Gauge* measure = nullptr;
  std::vector<std::string> subjects;
  Relation relation = Relation::equal;
  double target = 0;
  /// Whether feedback keeps the target to itself.
  bool secret = false;

  int model() const { return std::max(named_model, 0); }
  /// A measure that is not defined meets no condition. Rounding error counts as equality.
  bool met_by(const Value& value) const;
};

/// Throws `Error`, also if a condition names a model beyond `models`.
std::vector<Condition> parse_goal(std::string_view text, int models);

/// The same for the same text, on every machine.
std::uint32_t text_digest(std::string_view text);

/// The seeds among which a student's instance is sought, in order.
std::vector<std::uint32_t> student_seeds(const std::string& student);

/// A stage that the learner can pick, and the parameters of it that they can set.
struct Setup {
  Stage stage;
  std::vector<std::string> dials;

  auto fields() { return std::tie(stage, dials); }
};

/// The question that finds a student's seed.
struct InstanceSearch {
  /// The places in `stages`. The models follow one another from the last.
  enum Place : std::uint8_t { kGenerator, kScaler, kReducer, kFirstModel };
  std::string goal;
  std::string student;
  /// The choices for each stage, the author's first.
  std::vector<std::vector<Setup>> stages;
  bool cluster_reduced = false;
  int trained = 0;
  /// Whether the learner has means that no search can try, such as drawing other points.
  bool open_ended = false;

  auto fields() { return std::tie(goal, student, stages, cluster_reduced, trained, open_ended); }
};

}  // namespace cp::inline protocol
