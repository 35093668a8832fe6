#pragma once

#include <deque>
#include <map>
#include <memory>

#include "parallel/orders.hpp"

namespace cp::inline parallel {

/// A worker that runs tasks for another's `Crew`, in slices of time.
class Helper {
 public:
  /// Reads an `Order`.
  void receive(Wire& wire);
  bool busy() const { return !queue_.empty(); }
  /// Works for about that long, or until it has sent a `Report`.
  void work(double milliseconds, const std::function<void(const Letter&)>& send);

 private:
  struct Job {
    const JobType* type = nullptr;
    std::shared_ptr<void> fields;
    /// Null once it has finished. It goes on even if its first task is dropped.
    std::unique_ptr<Run> preparation;
    bool broken = false;
  };
  struct Errand {
    int batch = 0;
    int task = 0;
  };

  /// Says whether the first errand has work left.
  bool advance();
  template <class Test>
  void drop_if(const Test& unwanted);

  std::map<int, std::shared_ptr<Loan>> loans_;
  std::map<int, Job> jobs_;
  std::deque<Errand> queue_;
  // Of the first errand. The run is last, because it refers to the rest.
  std::shared_ptr<void> result_;
  std::unique_ptr<Run> run_;
};

}  // namespace cp::inline parallel
