#pragma once

#include <memory>
#include <tuple>

#include "parallel/cargo.hpp"

namespace cp::inline parallel {

/// What the copies of one `Shared` refer to.
struct Loan {
  const Cargo* cargo = nullptr;
  const void* item = nullptr;
  /// Only in a helper, which holds a copy.
  std::shared_ptr<void> copy;
};

/// Notes the loan of a job that is being sent, or finds that of one that is being received.
void pass_loan(std::shared_ptr<Loan>& loan);

/// A large input among the fields of a job (tasks.hpp). It refers to plain data, which must outlive
/// it and not change. Each helper is sent the data once, however many jobs hold copies of this
/// `Shared`, and frees it when the last copy is gone: so make it outside a loop of rounds.
/// Neither a result nor shared data may hold one.
template <class T>
class Shared {
 public:
  Shared() = default;
  explicit Shared(const T& item) : loan_(std::make_shared<Loan>(Loan{&kCargo<T>, &item})) {}
  explicit Shared(const T&& item) = delete;

  const T& operator*() const { return *static_cast<const T*>(loan_->item); }
  const T* operator->() const { return &**this; }
  explicit operator bool() const { return loan_ != nullptr; }

  std::tuple<> fields() {
    pass_loan(loan_);
    return {};
  }

 private:
  std::shared_ptr<Loan> loan_;
};

}  // namespace cp::inline parallel
