#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "core/run.hpp"
#include "parallel/cargo.hpp"
#include "parallel/shared.hpp"

// The one way to use several cores. A job is a struct of plain data (protocol/wire.hpp), whose
// numbered tasks do not depend on each other:
//
//   struct RowSums {
//     Shared<Matrix> X;
//     int block = 0;
//     using Result = std::vector<double>;
//
//     auto fields() { return std::tie(X, block); }
//     Run run(int task, Result& sums);
//   };
//
//   RowSums job{Shared(X), 256};
//   co_await run_tasks(job, {.count = blocks, .work = 1. * X.rows * X.cols},
//                      [&](int task, RowSums::Result& sums) { ... });
//
// The caller works through the tasks itself, and helpers, if there are any, take some from it. Each
// helper has a copy of the job's fields, which must not change meanwhile. Results are taken in the
// order of their tasks, so the outcome is the same to the bit for any number of helpers.
//
// Members that are not fields are each worker's own: buffers, an index, bounds that only skip work.
// A job may fill them in `Run prepare()`, which each worker finishes before its first task. A task
// may be dropped at any checkpoint, and may run in two workers at once.
namespace cp::inline parallel {

struct Tasks {
  /// It must not depend on the machine. Tasks of 1 to 50 ms spread best, the longest first.
  int count = 0;
  /// About how many multiplications all of them take, a million to the millisecond, as for `Pace`.
  /// Little work is never sent away. If it is not given, as for whole fits, the clock decides.
  double work = -1;
  /// The memory that a helper needs besides the job's fields, if that can be hundreds of megabytes.
  double bytes = 0;
  /// If these are one round of several: the work of those to come, which helpers are started for.
  double later_work = 0;
};

/// A job's type, for code that serves any job.
struct JobType {
  const Cargo* job;
  const Cargo* result;
  /// Null if the job has none.
  Run (*prepare)(void* job);
  Run (*run)(void* job, int task, void* result);
};

template <class Job>
constexpr JobType job_type() {
  using Result = typename Job::Result;
  JobType type{&kCargo<Job>, &kCargo<Result>, nullptr, [](void* job, int task, void* result) {
                 return static_cast<Job*>(job)->run(task, *static_cast<Result*>(result));
               }};
  if constexpr (requires(Job job) { job.prepare(); })
    type.prepare = [](void* job) { return static_cast<Job*>(job)->prepare(); };
  return type;
}

template <class Job>
inline constexpr JobType kJobType = job_type<Job>();

Run run_tasks_of(const JobType& type, void* job, Tasks tasks, std::function<void(int, void*)> take);

/// Calls `take(task, result)` for each task in order. What a task throws is thrown in its turn.
/// It reports its progress.
template <class Job, class Take>
Run run_tasks(Job& job, Tasks tasks, Take take) {
  return run_tasks_of(kJobType<Job>, &job, tasks, [take](int task, void* result) mutable {
    take(task, *static_cast<typename Job::Result*>(result));
  });
}

/// Appends the result of each task to `results`.
template <class Job>
Run collect_tasks(Job& job, Tasks tasks, std::vector<typename Job::Result>& results) {
  return run_tasks(job, tasks, [&results](int /*task*/, typename Job::Result& result) {
    results.push_back(std::move(result));
  });
}

}  // namespace cp::inline parallel
