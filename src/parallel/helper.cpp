#include "parallel/helper.hpp"

#include "core/clock.hpp"

namespace cp::inline parallel {

template <class Test>
void Helper::drop_if(const Test& unwanted) {
  if (busy() && unwanted(queue_.front())) run_.reset();
  std::erase_if(queue_, unwanted);
}

void Helper::receive(Wire& wire) {
  Order order;
  wire.pass(order);
  switch (order.kind) {
    case Order::Kind::lend: {
      const Cargo* cargo = order.cargo.get();
      const std::shared_ptr<void> copy = cargo->make();
      cargo->pass(wire, copy.get());
      loans_[order.id] = std::make_shared<Loan>(Loan{cargo, copy.get(), copy});
      break;
    }
    case Order::Kind::forget:
      loans_.erase(order.id);
      break;
    case Order::Kind::open: {
      Loans loans;
      loans.reserve(order.loans.size());
      for (const int id : order.loans) loans.push_back(id == 0 ? nullptr : loans_.at(id));
      const JobType& type = *order.type.get();
      Job& job = jobs_[order.id] = {&type, read_job(type, wire, std::move(loans))};
      if (type.prepare != nullptr)
        job.preparation = std::make_unique<Run>(type.prepare(job.fields.get()));
      break;
    }
    case Order::Kind::close:
      drop_if([&](const Errand& errand) { return errand.batch == order.id; });
      jobs_.erase(order.id);
      break;
    case Order::Kind::start:
      queue_.push_back({order.id, order.task});
      break;
    case Order::Kind::drop:
      drop_if(
          [&](const Errand& each) { return each.batch == order.id && each.task == order.task; });
      break;
  }
}

bool Helper::advance() {
  Job& job = jobs_.at(queue_.front().batch);
  if (job.preparation) {
    if (!job.preparation->advance()) job.preparation.reset();
    return true;
  }
  if (!run_) {
    result_ = job.type->result->make();
    run_ =
        std::make_unique<Run>(job.type->run(job.fields.get(), queue_.front().task, result_.get()));
  }
  return run_->advance();
}

void Helper::work(double milliseconds, const std::function<void(const Letter&)>& send) {
  const double deadline = now_ms() + milliseconds;
  const Errand errand = queue_.front();
  Job& job = jobs_.at(errand.batch);
  try {
    while (!job.broken && advance()) {
      if (now_ms() >= deadline) return;
    }
  } catch (...) {
    job.broken = true;
  }
  run_.reset();
  queue_.pop_front();
  const std::shared_ptr<void> result = std::move(result_);
  send([&](Wire& wire) {
    Report report{errand.batch, errand.task, job.broken};
    wire.pass(report);
    if (!report.failed) job.type->result->pass(wire, result.get());
  });
}

}  // namespace cp::inline parallel
