#include "parallel/tasks.hpp"

#include <stdexcept>

namespace cp::inline parallel {

void pass_loan(std::shared_ptr<Loan>& /*loan*/) {
  throw std::logic_error("only a job may hold shared data");
}

Run run_tasks_of(const JobType& type, void* job, Tasks tasks,
                 std::function<void(int, void*)> take) {
  if (type.prepare != nullptr && tasks.count > 0) {
    Run run = type.prepare(job);
    while (run.advance()) co_yield Checkpoint{};
  }
  for (int task = 0; task < tasks.count; ++task) {
    const std::shared_ptr<void> result = type.result->make();
    Run run = type.run(job, task, result.get());
    while (run.advance()) co_yield Checkpoint{(task + run.progress()) / tasks.count};
    take(task, result.get());
    co_yield Checkpoint{(task + 1.) / tasks.count};
  }
}

}  // namespace cp::inline parallel
