#pragma once

#include "core/message.hpp"

namespace cp {

/// Words that need no sentence around them, such as a user's, as a message.
inline Message verbatim(std::string text) {
  return {"verbatim", {{"text", std::move(text)}}};
}

}  // namespace cp
