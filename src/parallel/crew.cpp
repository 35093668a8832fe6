#include "parallel/crew.hpp"

#include <algorithm>
#include <new>

#include "core/clock.hpp"

namespace cp::inline parallel {
namespace {

constexpr double kWorkPerMs = 1e6;
/// The work that repays starting a helper, and sending one a megabyte.
constexpr double kMsPerHelper = 50;
constexpr double kMsPerMegabyte = 1.5;
/// How long tasks of unknown work are watched before their time is believed.
constexpr double kTrialMs = 20;
/// Helpers are let go after so long without a batch.
constexpr double kPatienceMs = 1000;

/// How many bytes it writes. Large arrays are not copied.
double size_of(const Letter& letter) {
  double large = 0;
  const Freight freight = [&large](std::span<std::uint8_t> array) { large += array.size(); };
  Bytes bytes;
  Wire wire(bytes, freight);
  letter(wire);
  return large + bytes.size();
}

Letter contents(const Cargo* cargo, const void* item) {
  // Writing changes nothing.
  return [=](Wire& wire) { cargo->pass(wire, const_cast<void*>(item)); };
}

/// Null if it is over.
Batch* find_batch(int id) {
  const std::vector<Batch*>& all = open_batches().all;
  const auto found = std::ranges::find(all, id, &Batch::id);
  return found == all.end() ? nullptr : *found;
}

}  // namespace

Crew::Crew(Send send) : send_(std::move(send)) {
  open_batches().watched = true;
}

Crew::~Crew() {
  while (!members_.empty()) leave(members_.begin()->first);
  open_batches().watched = open_batches().unseen = false;
}

void Crew::leave(int helper) {
  const auto member = members_.find(helper);
  if (member == members_.end()) return;
  for (const Errand& errand : member->second.errands) {
    if (Batch* batch = find_batch(errand.batch)) batch->take_back(errand.task);
  }
  members_.erase(member);
}

void Crew::receive(int helper, Wire& wire) {
  Report report;
  wire.pass(report);
  Member& member = members_.at(helper);
  const auto awaited = std::erase_if(member.errands, [&](const Errand& errand) {
    return errand.batch == report.batch && errand.task == report.task;
  });
  Batch* batch = find_batch(report.batch);
  if (awaited == 0 || batch == nullptr) return;
  try {
    if (!report.failed) {
      const std::shared_ptr<void> result = batch->type.result->make();
      batch->type.result->pass(wire, result.get());
      batch->finish(report.task, result);
      return;
    }
    member.failures.insert(report.batch);
    batch->take_back(report.task);
  } catch (const std::bad_alloc&) {
    batch->finish(report.task, nullptr, std::current_exception());
  }
}

void Crew::tell(int helper, Order order, const Letter& more) const {
  send_(helper, [&](Wire& wire) {
    wire.pass(order);
    if (more) more(wire);
  });
}

void Crew::withdraw() {
  std::erase_if(plans_, [](const auto& entry) { return find_batch(entry.first) == nullptr; });
  for (Lent& lent : lent_)
    std::erase_if(lent.loans, [](const std::weak_ptr<Loan>& loan) { return loan.expired(); });
  for (auto& [helper, member] : members_) {
    std::vector<Errand> needed;
    for (const Errand& errand : member.errands) {
      const Batch* batch = find_batch(errand.batch);
      if (batch == nullptr) continue;
      // One that has begun may still finish before the owner's repetition.
      const Batch::State state = batch->state(errand.task);
      if (state == Batch::State::away || (state == Batch::State::here && needed.empty())) {
        needed.push_back(errand);
      } else {
        tell(helper, {Order::Kind::drop, errand.batch, errand.task});
      }
    }
    member.errands = std::move(needed);
    for (const int id : std::set(member.batches)) {
      if (plans_.contains(id)) continue;
      tell(helper, {Order::Kind::close, id});
      member.batches.erase(id);
      member.failures.erase(id);
    }
    for (const Lent& lent : lent_) {
      if (lent.loans.empty() && member.loans.erase(lent.id) > 0)
        tell(helper, {Order::Kind::forget, lent.id});
    }
  }
  lent_.remove_if([](const Lent& lent) { return lent.loans.empty(); });
}

const Crew::Lent* Crew::lend(const std::shared_ptr<Loan>& loan) {
  if (!loan) return nullptr;
  auto lent = std::ranges::find_if(lent_, [&](const Lent& each) {
    return each.item == loan->item && each.cargo == loan->cargo;
  });
  if (lent == lent_.end()) {
    const double bytes = size_of(contents(loan->cargo, loan->item));
    lent = lent_.insert(lent, {++last_loan_, loan->cargo, loan->item, bytes});
  }
  const auto is_it = [&](const std::weak_ptr<Loan>& each) { return each.lock() == loan; };
  if (std::ranges::none_of(lent->loans, is_it)) lent->loans.emplace_back(loan);
  return &*lent;
}

void Crew::make_plan(Batch& batch) {
  Plan& plan = plans_[batch.id] = {&batch, now_ms()};
  Loans loans;
  plan.bytes = size_of([&](Wire& wire) { loans = write_job(batch.type, wire, batch.job); });
  plan.loans.reserve(loans.size());
  for (const std::shared_ptr<Loan>& loan : loans) plan.loans.push_back(lend(loan));
  work_ += std::max(batch.tasks.work, 0.);
}

double Crew::worth(const Plan& plan) const {
  const Batch& batch = *plan.batch;
  if (batch.tasks.work >= 0) return (work_ + batch.tasks.later_work) / kWorkPerMs;
  const double spent = now_ms() - plan.since_ms;
  return spent < kTrialMs ? 0 : spent * batch.free_tasks() / (batch.finished() + 1);
}

int Crew::most_helpers(const Plan& plan, const Member& member) const {
  double held = plan.bytes;
  double unsent = plan.bytes;
  for (const Lent* lent : std::set(plan.loans.begin(), plan.loans.end())) {
    if (lent == nullptr) continue;
    held += lent->bytes;
    if (!member.loans.contains(lent->id)) unsent += lent->bytes;
  }
  // Data is there twice while it arrives. The first megabyte costs next to nothing.
  const double fitting = kHelpersMemory / (2 * held + plan.batch->tasks.bytes + 1);
  const double repaid = (1 + worth(plan) / kMsPerMegabyte) * 1e6 / (unsent + 1);
  return static_cast<int>(std::min({fitting, repaid, plan.batch->tasks.count - 1.}));
}

// Enough that a helper is not idle while its report travels, and no more than its share.
int Crew::queue_length(const Plan& plan) const {
  constexpr double kLongTaskMs = 40;
  constexpr double kTravelMs = 4;
  constexpr int kLongest = 8;
  const Batch& batch = *plan.batch;
  const int share = 1 + batch.free_tasks() / (count(members_) + 1);
  if (batch.kept() < 2) return std::min(batch.tasks.work < 0 ? 1 : 2, share);
  const double task_ms = (now_ms() - plan.since_ms) / (batch.kept() - 1);
  if (task_ms > kLongTaskMs) return 1;
  return std::min({2 + static_cast<int>(kTravelMs / (task_ms + 0.1)), kLongest, share});
}

void Crew::open(int helper, const Plan& plan) {
  Member& member = members_.at(helper);
  const Batch& batch = *plan.batch;
  Order order{.kind = Order::Kind::open, .id = batch.id, .type = &batch.type};
  order.loans.reserve(plan.loans.size());
  for (const Lent* lent : plan.loans) {
    order.loans.push_back(lent == nullptr ? 0 : lent->id);
    if (lent == nullptr || !member.loans.insert(lent->id).second) continue;
    tell(helper, {.kind = Order::Kind::lend, .id = lent->id, .cargo = lent->cargo},
         contents(lent->cargo, lent->item));
  }
  tell(helper, std::move(order), [&](Wire& wire) { write_job(batch.type, wire, batch.job); });
  member.batches.insert(batch.id);
}

int Crew::direct(bool busy) {
  open_batches().unseen = false;
  withdraw();
  for (Batch* batch : open_batches().all) {
    if (!plans_.contains(batch->id)) make_plan(*batch);
  }
  if (!plans_.empty()) needed_at_ms_ = now_ms();
  if (!busy || now_ms() - needed_at_ms_ > kPatienceMs) work_ = wanted_ = 0;

  for (const auto& [id, plan] : plans_) {
    Batch& batch = *plan.batch;
    int rank = 0;
    for (auto& [helper, member] : members_) {
      const bool opened = member.batches.contains(id);
      if (member.failures.contains(id) || (++rank > most_helpers(plan, member) && !opened))
        continue;
      while (count(member.errands) < queue_length(plan)) {
        const int task = batch.send_away();
        if (task < 0) break;
        if (!member.batches.contains(id)) open(helper, plan);
        member.errands.push_back({id, task});
        tell(helper, {Order::Kind::start, id, task});
      }
    }
    const double repaid = std::min(worth(plan) / kMsPerHelper, 1. * batch.free_tasks());
    if (busy)
      wanted_ = std::max(wanted_, std::min(static_cast<int>(repaid), most_helpers(plan, {})));
  }
  return wanted_;
}

}  // namespace cp::inline parallel
