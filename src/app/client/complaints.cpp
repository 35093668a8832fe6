#include <stdexcept>

#include "app/client/workspace.hpp"
#include "core/text.hpp"

namespace cp::inline app {
namespace {

/// A message quotes what it refuses, which may be of any length.
Error shortened(Error error) {
  for (const char* field : {"name", "value"}) {
    const Value& quoted = error.message.values[field];
    if (quoted.is_text()) error.message.values.set(field, cut_between_letters(quoted.text(), 60));
  }
  return error;
}

}  // namespace

std::optional<Error> refusal_of(const std::string& source, const std::function<void()>& action) {
  try {
    action();
    return std::nullopt;
  } catch (const Error& error) {
    return shortened(error);
  } catch (const std::logic_error&) {
    return shortened({Error::kInvalidParameter, {"share.error.kind", {{"name", source}}}});
  }
}

void Workspace::complain(const std::string& source, const Error& error) {
  complaints[source] = error.message;
  events.push_back({"error", {{"code", error.code}}, error.message});
}

void Workspace::attempt(const std::string& source, const std::function<void()>& action) {
  complaints.erase(source);
  if (const std::optional<Error> error = refusal_of(source, action)) complain(source, *error);
}

}  // namespace cp::inline app
