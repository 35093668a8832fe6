#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "calls/calls.hpp"
#include "texts/texts.hpp"

// What the JavaScript library needs beyond the calls themselves.
namespace cp {

/// JavaScript owns each model's attributes, so users free nothing. The models used last are kept
/// here as well, so that repeated calls neither copy them again nor rebuild their search trees.
class RecentModels {
 public:
  /// Null if it is not held.
  Model* find(int id);
  Model& add(int id, Record attributes);
  void forget(int id);

 private:
  std::vector<std::pair<int, std::unique_ptr<Model>>> models_;
};

/// Warns of a clustering that is all noise, and of starts that were asked for in vain. The
/// playground shows both by itself.
void add_library_warnings(Fit& fit);

/// A function's result, less the columns that a built-in table has for the playground alone.
Value without_own_columns(Value result);

/// As sentences.
Value describe_warnings(const Model& model, const Texts& texts);

/// `{attributes, warnings}`.
Value describe_model(const Model& model, const Texts& texts);

/// `{message, line, code}` of a step.
Value describe_caption(const Fit& fit, int step, const Texts& texts);

/// `{labels, centers}` of a step.
Value describe_frame(const Fit& fit, int step);

}  // namespace cp
