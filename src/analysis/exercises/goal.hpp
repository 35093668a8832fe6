#pragma once

#include "analysis/analysis.hpp"
#include "protocol/goal.hpp"

// Exercises with a goal (docs/goals.md).
namespace cp::inline analysis {

/// `goal`: the value `measured` lists a number for each condition of the option `goal` that is
/// about the option `model`, of `models`, and none for the others. The option `rows` gives the row
/// of each point that a condition names.
Analysis goal_analysis();

/// `goal-instance`: the value `seed` is the first of a student's seeds on which the author's setup
/// misses the goal and some setup that the learner can make meets it. The option `search` holds
/// the bytes of an `InstanceSearch`.
Analysis goal_instance_analysis();

/// Sets the entries of `measured` whose conditions are about `model`, where they are defined.
Run measure_goal(const Inquiry& inquiry, const std::vector<Condition>& conditions, int model,
                 Value::List& measured);

}  // namespace cp::inline analysis
