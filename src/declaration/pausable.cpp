#include "declaration/pausable.hpp"

namespace cp::inline declaration {
namespace {

std::vector<std::pair<FunctionCall, FunctionRun>>& pairs() {
  static std::vector<std::pair<FunctionCall, FunctionRun>> all;
  return all;
}

}  // namespace

FunctionCall pair_with_run(FunctionCall call, FunctionRun run) {
  pairs().emplace_back(call, run);
  return call;
}

FunctionRun run_of(const Function& function) {
  for (const auto& [call, run] : pairs()) {
    if (call == function.call) return run;
  }
  return nullptr;
}

}  // namespace cp::inline declaration
