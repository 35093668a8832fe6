#include "parallel/tasks.hpp"

#include <algorithm>

#include "parallel/batch.hpp"

namespace cp::inline parallel {

Run run_tasks_of(const JobType& type, void* job, Tasks tasks,
                 std::function<void(int, void*)> take) {
  Batch batch(type, job, tasks);
  double progress = 0;
  const auto checkpoint = [&](double of_task) {
    progress = std::max(progress, (batch.finished() + of_task) / tasks.count);
    return Checkpoint{std::min(progress, 1.)};
  };
  while (!batch.is_over()) {
    const int task = batch.keep();
    if (batch.kept() == 1) {
      if (batch.id != 0) co_yield checkpoint(0);
      if (type.prepare != nullptr) {
        for (Run run = type.prepare(job); run.advance();) co_yield checkpoint(0);
      }
    }
    std::shared_ptr<void> result = type.result->make();
    std::exception_ptr error;
    try {
      Run run = type.run(job, task, result.get());
      while (batch.state(task) != Batch::State::done && run.advance())
        co_yield checkpoint(run.progress());
    } catch (...) {
      error = std::current_exception();
    }
    batch.finish(task, std::move(result), error);
    do {
      co_yield checkpoint(0);
      if (batch.has_next()) batch.take_next(take);
    } while (batch.has_next());
  }
}

}  // namespace cp::inline parallel
