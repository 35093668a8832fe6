#include "parallel/orders.hpp"

#include <stdexcept>

namespace cp::inline parallel {
namespace {

/// The loans of the job that is on the wire, which `fields()` has no other way to reach.
struct Manifest {
  explicit Manifest(bool reading, Loans loans = {}) : reading(reading), loans(std::move(loans)) {
    current = this;
  }
  Manifest(const Manifest&) = delete;
  Manifest& operator=(const Manifest&) = delete;
  ~Manifest() { current = nullptr; }

  static inline Manifest* current = nullptr;
  bool reading;
  Loans loans;
  int next = 0;
};

}  // namespace

void pass_loan(std::shared_ptr<Loan>& loan) {
  Manifest* manifest = Manifest::current;
  if (manifest == nullptr) throw std::logic_error("only a job may hold shared data");
  if (manifest->reading) {
    loan = manifest->loans[manifest->next++];
  } else {
    manifest->loans.push_back(loan);
  }
}

Loans write_job(const JobType& type, Wire& wire, void* job) {
  Manifest manifest(false);
  type.job->pass(wire, job);
  return std::move(manifest.loans);
}

std::shared_ptr<void> read_job(const JobType& type, Wire& wire, Loans loans) {
  Manifest manifest(true, std::move(loans));
  std::shared_ptr<void> job = type.job->make();
  type.job->pass(wire, job.get());
  return job;
}

}  // namespace cp::inline parallel
