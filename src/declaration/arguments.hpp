#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "core/random.hpp"
#include "declaration/binding.hpp"

namespace cp::inline declaration {

/// The arguments of one call: every declared name, checked and with defaults filled in.
/// Declarations take them through `read`; only code that serves any declaration goes by name.
class Arguments : public Record {
 public:
  /// Checks and adds the `given` values of some parameters, which must outlive this. As in
  /// scikit-learn, a method's option that is none leaves the constructor's in force.
  void add(std::string_view owner, const Parameters& parameters, const Record& given);

  /// The struct with the value of each parameter that is bound to one of its members.
  template <class Struct>
  Struct read() const {
    Struct filled{};
    fill(&type_tag<Struct>, &filled);
    return filled;
  }

  /// The input `X`, which is none if the call has none.
  const Value& samples() const;
  const Matrix& X() const { return samples().matrix(); }
  std::shared_ptr<const Matrix> shared_X() const { return samples().shared_matrix(); }
  /// These arguments, for other samples.
  Arguments with_samples(Value X) const;

 private:
  void fill(const void* type, void* owner) const;

  std::vector<const Parameters*> declared_;
};

/// The stream that `random_state` names; a fresh one for none.
RandomState random_state(const Arguments& arguments);
/// `random_state` itself.
const Value& seed_of(const Arguments& arguments);

/// `sample_weight`, checked to have an entry a row; empty if none was given.
std::vector<double> sample_weights(const Arguments& arguments, int rows);

/// Refuses an array whose shape is not `expected`.
void require_shape(std::string_view name, const Value& array, const std::vector<int>& expected);

/// Refuses a count, such as `n_clusters`, that is above the number of rows.
void require_at_most_rows(std::string_view name, double value, int rows);

}  // namespace cp::inline declaration
