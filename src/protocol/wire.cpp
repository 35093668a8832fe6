#include "protocol/wire.hpp"

#include <cstring>
#include <stdexcept>

namespace cp::inline protocol {

void Wire::pass_bytes(void* bytes, std::size_t size) {
  constexpr std::size_t kLarge = 65'536;
  if (size == 0) return;
  if (size >= kLarge && freight_) return freight_({static_cast<std::uint8_t*>(bytes), size});
  if (out_ != nullptr) {
    const auto* first = static_cast<const std::uint8_t*>(bytes);
    out_->insert(out_->end(), first, first + size);
    return;
  }
  if (size > in_.size()) throw std::logic_error("a message ended early");
  std::memcpy(bytes, in_.data(), size);
  in_ = in_.subspan(size);
}

void Wire::pass(Matrix& matrix) {
  pass(matrix.rows);
  pass(matrix.cols);
  pass(matrix.data);
}

// Returns what was read. Writing changes nothing, so it need not copy the value's array.
template <class T>
T Wire::pass_part(const Value& value, const T& (Value::*part)() const) {
  T read;
  pass(out_ != nullptr ? const_cast<T&>((value.*part)()) : read);
  return read;
}

void Wire::pass(Value& value) {
  Value::Kind kind = value.kind();
  double number = value.number();
  std::vector<int> shape = value.shape();
  pass(kind);
  pass(number);
  pass(shape);
  Value read;
  switch (kind) {
    case Value::Kind::none:
      break;
    case Value::Kind::flag:
      read = number != 0;
      break;
    case Value::Kind::number:
      read = number;
      break;
    case Value::Kind::text:
      read = pass_part(value, &Value::text);
      break;
    case Value::Kind::reals:
      read = Value(pass_part(value, &Value::reals), shape);
      break;
    case Value::Kind::integers:
      read = Value(pass_part(value, &Value::integers), shape);
      break;
    case Value::Kind::list:
      read = pass_part(value, &Value::list);
      break;
    case Value::Kind::record:
      read = pass_part(value, &Value::record);
      break;
  }
  if (out_ == nullptr) value = std::move(read);
}

void Wire::pass(Record& record) {
  std::vector<Field> fields(record.begin(), record.end());
  int size = count(fields);
  pass(size);
  fields.resize(size);
  for (Field& field : fields) {
    pass(field.name);
    pass(field.value);
    record.set(field.name, field.value);
  }
}

}  // namespace cp::inline protocol
