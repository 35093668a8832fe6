#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <vector>

#include "parallel/tasks.hpp"

namespace cp::inline parallel {

/// One call of `run_tasks`: who has each task, and the results that wait for their turn.
///
/// Its owner never waits. With no free task left it repeats one that is away, and the first result
/// counts. So a helper that is slow to start, or has crashed, costs nothing but its help.
class Batch {
 public:
  enum class State : std::uint8_t { free, away, here, done };

  /// If it may be worth sharing, it is among the `open_batches` for as long as it lives.
  Batch(const JobType& type, void* job, Tasks tasks);
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch();

  State state(int task) const { return slots_[task].state; }
  int free_tasks() const { return free_; }
  int finished() const { return finished_; }
  /// How many the owner has begun.
  int kept() const { return kept_; }

  /// The owner's next task. The next result is not there yet.
  int keep();
  /// A task for a helper, or -1.
  int send_away();
  /// Frees a task whose helper will not finish it.
  void take_back(int task);
  /// Does nothing for a task that is done.
  void finish(int task, std::shared_ptr<void> result, std::exception_ptr error = {});

  bool is_over() const { return taken_ == tasks.count; }
  bool has_next() const { return !is_over() && state(taken_) == State::done; }
  /// Passes on the next result, or throws what its task threw.
  void take_next(const std::function<void(int, void*)>& take);

  const JobType& type;
  void* const job;
  const Tasks tasks;
  /// 0 unless it is open.
  int id = 0;

 private:
  struct Slot {
    State state = State::free;
    std::shared_ptr<void> result;
    std::exception_ptr error;
  };

  /// The end of the tasks that may begin. It bounds the results that wait.
  int horizon() const;
  int claim_free(State state);

  std::vector<Slot> slots_;
  int taken_ = 0;
  int free_ = 0;
  int finished_ = 0;
  int kept_ = 0;
};

/// Where a worker's `Crew` finds work, between two slices of time. Runs are not told of helpers,
/// so one that is finished without a pause is simply serial.
struct OpenBatches {
  /// The oldest first, so a job comes before those that its tasks have begun.
  std::vector<Batch*> all;
  int last_id = 0;
  bool watched = false;
  /// Whether the slice should end, to let the crew see a new batch.
  bool unseen = false;
};

OpenBatches& open_batches();

}  // namespace cp::inline parallel
