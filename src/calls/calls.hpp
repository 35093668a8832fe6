#pragma once

#include <optional>
#include <string_view>

#include "declaration/declaration.hpp"

// The one way into the declarations: everything is validated here, once.
namespace cp::inline calls {

/// The arguments of one call, by name.
struct Given {
  Record inputs;
  Record options;
};

/// One fit, from its checked arguments to its model. It stays in place, as its run refers to it.
class Fit {
 public:
  Fit(const Estimator& estimator, const Record& parameters, const Given& given, bool watched);
  Fit(const Fit&) = delete;
  Fit& operator=(const Fit&) = delete;

  /// Fills in the model.
  Run run();
  /// Gets the story ready to tell `step`.
  Run reach(int step);
  /// What a step that has been reached says, with the words for the next. Step 0 is before the
  /// first.
  Caption caption(int step) const;

  const Estimator& estimator() const { return estimator_; }
  const Arguments& arguments() const { return arguments_; }
  Model& model() { return model_; }
  const Model& model() const { return model_; }
  const Story& story() const;

 private:
  const Estimator& estimator_;
  Arguments arguments_;
  Model model_;
  /// What is far below this, in a sentence, is rounding error.
  double scale_ = 0;
  /// Shared by all who wait for it.
  std::optional<Run> preparation_;
  bool prepared_ = false;
};

bool has_output(const Estimator& estimator, std::string_view name);
/// Null if absent.
const Method* find_method(const Estimator& estimator, std::string_view name);

/// A model without attributes is one that has not been fitted.
Value call_method(const Estimator& estimator, std::string_view name, const Record& parameters,
                  const Given& given, Model& model);

Value call_function(const Function& function, const Given& given);

/// What the playground fits `points` with: the chosen parameters, and for the rest its defaults
/// and the estimator's suggestions.
Record effective_parameters(const Estimator& estimator, const Record& chosen, double seed,
                            const Value& points, const Value& classes = {});

/// Advances a run for about that long, and says whether work is left.
bool advance_for(Run& run, double milliseconds);

/// The exception being handled, as an error to show.
Error current_error();

}  // namespace cp::inline calls
