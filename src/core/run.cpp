#include "core/run.hpp"

namespace cp {

Run::~Run() {
  if (handle_) handle_.destroy();
}

bool Run::advance() {
  while (!handle_.done()) {
    Handle innermost = handle_;
    while (innermost.promise().callee && !innermost.promise().callee.done()) {
      innermost = innermost.promise().callee;
    }
    innermost.promise().callee = {};
    innermost.resume();
    if (!innermost.done() && !innermost.promise().callee) return true;
  }
  await_resume();
  return false;
}

void Run::finish() {
  while (advance()) {
  }
}

double Run::progress() const {
  for (Handle run = handle_; run; run = run.promise().callee) {
    if (run.promise().progress >= 0) return run.promise().progress;
  }
  return 0;
}

void Run::await_resume() const {
  if (handle_.promise().error) std::rethrow_exception(handle_.promise().error);
}

}  // namespace cp
