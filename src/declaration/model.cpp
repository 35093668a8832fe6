#include "declaration/model.hpp"

#include <stdexcept>

namespace cp::inline declaration {

const Value& Model::present(const char* name) const {
  const Value& value = attributes[name];
  if (value.is_none()) throw std::logic_error(std::string("the model has no ") + name);
  return value;
}

}  // namespace cp::inline declaration
