#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <tuple>
#include <vector>

#include "parallel/address.hpp"
#include "parallel/tasks.hpp"

// What a `Crew` and its helpers say to each other.
namespace cp::inline parallel {

/// Writes one message.
using Letter = std::function<void(Wire& wire)>;

struct Order {
  enum class Kind : std::uint8_t {
    /// Keep the data that follows, which is of type `cargo`, until `forget`.
    lend,
    forget,
    /// Keep the job that follows, which is of `type` and holds these `loans`, until `close`.
    open,
    close,
    /// Queue `task`, and answer with a `Report` unless it is dropped.
    start,
    drop
  };

  Kind kind = Kind::lend;
  /// Of the loan or the batch.
  int id = 0;
  int task = 0;
  Address<const Cargo*> cargo;
  Address<const JobType*> type;
  std::vector<int> loans;

  auto fields() { return std::tie(kind, id, task, cargo, type, loans); }
};

/// The result follows, unless the task failed. The owner then runs it, and meets the error itself.
struct Report {
  int batch = 0;
  int task = 0;
  bool failed = false;

  auto fields() { return std::tie(batch, task, failed); }
};

using Loans = std::vector<std::shared_ptr<Loan>>;

/// Writes a job, and returns the loans of its `Shared` fields, in their order. Null is an empty
/// one.
Loans write_job(const JobType& type, Wire& wire, void* job);
/// Reads a job, and gives its `Shared` fields these loans.
std::shared_ptr<void> read_job(const JobType& type, Wire& wire, Loans loans);

}  // namespace cp::inline parallel
