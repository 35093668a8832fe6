#pragma once

#include <coroutine>
#include <exception>
#include <utility>

namespace cp {

/// A place where a run may be paused or dropped. Yield one every few milliseconds of work.
struct Checkpoint {
  /// The share of the work that is done, from 0 to 1; negative leaves it as it was.
  double progress = -1;
};

/// A computation that can be paused (`co_yield Checkpoint{}`) and can call another (`co_await`).
/// It starts on the first `advance`, and destroying it cancels it. Results leave through reference
/// parameters, and whatever it refers to must outlive it. Keep hot loops in plain functions:
/// a coroutine's locals live on the heap.
class [[nodiscard]] Run {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct promise_type {
    Handle callee;
    double progress = -1;
    std::exception_ptr error;

    Run get_return_object() { return Run(Handle::from_promise(*this)); }
    static std::suspend_always initial_suspend() noexcept { return {}; }
    static std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(Checkpoint checkpoint) noexcept {
      if (checkpoint.progress >= 0) progress = checkpoint.progress;
      return {};
    }
    void return_void() noexcept {}
    void unhandled_exception() noexcept { error = std::current_exception(); }
  };

  Run(Run&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Run& operator=(Run&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Run();

  /// Runs to the next checkpoint, and says whether work is left. Throws what the run throws.
  bool advance();
  void finish();
  /// As reported by the outermost run that reports any.
  double progress() const;

  static bool await_ready() noexcept { return false; }
  void await_suspend(Handle caller) const noexcept { caller.promise().callee = handle_; }
  void await_resume() const;

 private:
  explicit Run(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace cp
