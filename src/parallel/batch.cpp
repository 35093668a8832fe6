#include "parallel/batch.hpp"

#include <algorithm>

namespace cp::inline parallel {
namespace {

/// Less is done before a helper's first result could be back.
constexpr double kLeastWork = 4e6;
constexpr int kMostAhead = 128;

}  // namespace

OpenBatches& open_batches() {
  static OpenBatches open;
  return open;
}

Batch::Batch(const JobType& type, void* job, Tasks tasks)
    : type(type), job(job), tasks(tasks), slots_(tasks.count), free_(tasks.count) {
  OpenBatches& open = open_batches();
  if (!open.watched || tasks.count < 2 || (tasks.work >= 0 && tasks.work < kLeastWork)) return;
  id = ++open.last_id;
  open.all.push_back(this);
  open.unseen = true;
}

Batch::~Batch() {
  std::erase(open_batches().all, this);
}

int Batch::horizon() const {
  return taken_ + std::min(kMostAhead, tasks.count - taken_);
}

int Batch::claim_free(State state) {
  for (int task = taken_; task < horizon(); ++task) {
    if (slots_[task].state != State::free) continue;
    slots_[task].state = state;
    --free_;
    return task;
  }
  return -1;
}

int Batch::keep() {
  ++kept_;
  int task = claim_free(State::here);
  if (task >= 0) return task;
  // The first that is away holds up those beyond the horizon. The last is the least likely to
  // have begun.
  task = horizon() < tasks.count ? taken_ : tasks.count - 1;
  while (state(task) != State::away) --task;
  slots_[task].state = State::here;
  return task;
}

int Batch::send_away() {
  return claim_free(State::away);
}

void Batch::take_back(int task) {
  if (state(task) != State::away) return;
  slots_[task].state = State::free;
  ++free_;
}

void Batch::finish(int task, std::shared_ptr<void> result, std::exception_ptr error) {
  if (state(task) == State::done) return;
  slots_[task] = {State::done, std::move(result), std::move(error)};
  ++finished_;
}

void Batch::take_next(const std::function<void(int, void*)>& take) {
  const Slot slot = std::exchange(slots_[taken_], {State::done});
  if (slot.error) std::rethrow_exception(slot.error);
  take(taken_++, slot.result.get());
}

}  // namespace cp::inline parallel
