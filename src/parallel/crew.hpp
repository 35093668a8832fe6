#pragma once

#include <list>
#include <map>
#include <set>
#include <vector>

#include "parallel/batch.hpp"
#include "parallel/orders.hpp"

namespace cp::inline parallel {

/// What all the helpers of one crew may hold together, in bytes.
inline constexpr double kHelpersMemory = 600e6;

/// Shares a worker's open batches out among its helpers. It is called between slices of time, and
/// knows nothing of how messages travel. A worker has one at most.
class Crew {
 public:
  using Send = std::function<void(int helper, const Letter& letter)>;

  explicit Crew(Send send);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  void join(int helper) { members_[helper]; }
  /// Its tasks are free again.
  void leave(int helper);
  /// Reads a `Report`.
  void receive(int helper, Wire& wire);
  /// Withdraws what is no longer needed, and hands out tasks. `busy` is whether the worker has
  /// anything left to do. Returns how many helpers would be worth having.
  int direct(bool busy);

 private:
  struct Errand {
    int batch = 0;
    int task = 0;
  };
  struct Member {
    std::vector<Errand> errands;
    std::set<int> loans;
    std::set<int> batches;
    /// The batches of which a task failed there.
    std::set<int> failures;
  };
  /// Data that is shared, by one `Shared` or by several.
  struct Lent {
    int id = 0;
    const Cargo* cargo = nullptr;
    const void* item = nullptr;
    double bytes = 0;
    std::vector<std::weak_ptr<Loan>> loans;
  };
  struct Plan {
    Batch* batch = nullptr;
    double since_ms = 0;
    /// Of the job's own fields.
    double bytes = 0;
    /// For each `Shared` field; null for an empty one.
    std::vector<const Lent*> loans;
  };

  void withdraw();
  void make_plan(Batch& batch);
  const Lent* lend(const std::shared_ptr<Loan>& loan);
  /// Roughly the milliseconds of work that speak for helping with it.
  double worth(const Plan& plan) const;
  /// How many helpers that work repays, if they hold what this one does, and the memory allows.
  int most_helpers(const Plan& plan, const Member& member) const;
  int queue_length(const Plan& plan) const;
  void open(int helper, const Plan& plan);
  void tell(int helper, Order order, const Letter& more = {}) const;

  Send send_;
  std::map<int, Member> members_;
  /// By the id of their batch.
  std::map<int, Plan> plans_;
  std::list<Lent> lent_;
  int last_loan_ = 0;
  /// The work of all batches since the worker was last at rest: many short rounds repay a helper.
  double work_ = 0;
  double needed_at_ms_ = 0;
  int wanted_ = 0;
};

}  // namespace cp::inline parallel
