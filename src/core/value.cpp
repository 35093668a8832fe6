#include "core/value.hpp"

#include <algorithm>
#include <stdexcept>

namespace cp {

Value::Value() = default;
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value::Value(bool flag) : kind_(Kind::flag), number_(flag ? 1 : 0) {}
Value::Value(int number) : kind_(Kind::number), number_(number) {}
Value::Value(double number) : kind_(Kind::number), number_(number) {}
Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(std::string text)
    : kind_(Kind::text), payload_(std::make_shared<std::string>(std::move(text))) {}
Value::Value(Matrix matrix) : Value(std::make_shared<const Matrix>(std::move(matrix))) {}
Value::Value(std::shared_ptr<const Matrix> matrix)
    : kind_(Kind::reals), payload_(matrix), shape_{matrix->rows, matrix->cols} {}
Value::Value(List list) : kind_(Kind::list), payload_(std::make_shared<List>(std::move(list))) {}
Value::Value(Record record)
    : kind_(Kind::record), payload_(std::make_shared<Record>(std::move(record))) {}

Value::Value(std::vector<double> vector) : kind_(Kind::reals), shape_{count(vector)} {
  payload_ = std::make_shared<Matrix>(shape_[0], 1, std::move(vector));
}

Value::Value(std::vector<int> vector) : kind_(Kind::integers), shape_{count(vector)} {
  payload_ = std::make_shared<std::vector<int>>(std::move(vector));
}

Value::Value(std::vector<double> data, std::vector<int> shape)
    : kind_(Kind::reals), shape_(std::move(shape)) {
  int cols = 1;
  for (int axis = 1; axis < count(shape_); ++axis) cols *= shape_[axis];
  payload_ = std::make_shared<Matrix>(shape_[0], cols, std::move(data));
}

Value::Value(std::vector<int> data, std::vector<int> shape) : Value(std::move(data)) {
  shape_ = std::move(shape);
}

template <class T>
const T& Value::payload(Kind expected) const {
  if (kind_ != expected) throw std::logic_error("a value was read as the wrong kind");
  return *static_cast<const T*>(payload_.get());
}

bool Value::is(std::string_view text) const {
  return is_text() && this->text() == text;
}
const std::string& Value::text() const {
  return payload<std::string>(Kind::text);
}
const Matrix& Value::matrix() const {
  return payload<Matrix>(Kind::reals);
}
std::shared_ptr<const Matrix> Value::shared_matrix() const {
  return {payload_, &matrix()};
}
const std::vector<int>& Value::integers() const {
  return payload<std::vector<int>>(Kind::integers);
}
const Value::List& Value::list() const {
  return payload<List>(Kind::list);
}
const Record& Value::record() const {
  return payload<Record>(Kind::record);
}

bool Value::operator==(const Value& other) const {
  if (kind_ != other.kind_ || number_ != other.number_ || shape_ != other.shape_) return false;
  if (payload_ == other.payload_) return true;
  switch (kind_) {
    case Kind::text:
      return text() == other.text();
    case Kind::reals:
      return reals() == other.reals();
    case Kind::integers:
      return integers() == other.integers();
    case Kind::list:
      return list() == other.list();
    default:
      return record() == other.record();
  }
}

Record::Record(std::initializer_list<Field> fields) : fields_(fields) {}

bool Record::has(std::string_view name) const {
  return std::ranges::find(fields_, name, &Field::name) != fields_.end();
}

const Value& Record::operator[](std::string_view name) const {
  static const Value none;
  const auto found = std::ranges::find(fields_, name, &Field::name);
  return found == fields_.end() ? none : found->value;
}

void Record::set(std::string_view name, Value value) {
  const auto found = std::ranges::find(fields_, name, &Field::name);
  if (found == fields_.end()) {
    fields_.push_back({std::string(name), std::move(value)});
  } else {
    found->value = std::move(value);
  }
}

void Record::erase(std::string_view name) {
  std::erase_if(fields_, [name](const Field& field) { return field.name == name; });
}

void Record::merge(const Record& other) {
  for (const Field& field : other) set(field.name, field.value);
}

}  // namespace cp
