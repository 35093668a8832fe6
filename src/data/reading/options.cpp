#include "data/reading/options.hpp"

#include <algorithm>
#include <utility>

#include "core/message.hpp"

namespace cp {

ReadingOptions::ReadingOptions(const Record& given) {
  read_fields(given, *this);
  if (skip) skip = std::max(*skip, 0);
  if (header.is_number()) header = std::max(from_value<int>(header), 0);
}

void refuse_table(const char* key, Record values) {
  throw Error(Error::kInvalidData, {key, std::move(values)});
}

}  // namespace cp
