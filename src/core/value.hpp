#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/matrix.hpp"

namespace cp {

class Record;

/// Whatever crosses to JavaScript: a parameter, an input, a fitted attribute, a result.
/// Immutable, and cheap to copy, because copies share their arrays.
class Value {
 public:
  enum class Kind : std::uint8_t { none, flag, number, text, reals, integers, list, record };
  using List = std::vector<Value>;

  Value();
  Value(bool flag);
  Value(int number);
  Value(double number);
  Value(const char* text);
  Value(std::string text);
  Value(Matrix matrix);
  Value(std::shared_ptr<const Matrix> matrix);
  Value(std::vector<double> vector);
  Value(std::vector<int> vector);
  /// Row-major arrays with any number of axes.
  Value(std::vector<double> data, std::vector<int> shape);
  Value(std::vector<int> data, std::vector<int> shape);
  Value(List list);
  Value(Record record);
  // Out of line, because inlined copies were a large part of the download.
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  Kind kind() const { return kind_; }
  bool is_none() const { return kind_ == Kind::none; }
  bool is_number() const { return kind_ == Kind::number; }
  bool is_text() const { return kind_ == Kind::text; }
  bool is_array() const { return kind_ == Kind::reals || kind_ == Kind::integers; }
  /// Whether this is that very text, such as "auto".
  bool is(std::string_view text) const;

  bool flag() const { return number_ != 0; }
  double number() const { return number_; }
  int integer() const { return static_cast<int>(number_); }
  const std::string& text() const;
  /// Reals, with the first axis as rows and the others flattened: a vector is one column.
  const Matrix& matrix() const;
  std::shared_ptr<const Matrix> shared_matrix() const;
  const std::vector<double>& reals() const { return matrix().data; }
  const std::vector<int>& integers() const;
  /// Empty unless this is an array.
  const std::vector<int>& shape() const { return shape_; }
  const List& list() const;
  const Record& record() const;

  bool operator==(const Value& other) const;

 private:
  template <class T>
  const T& payload(Kind expected) const;

  Kind kind_ = Kind::none;
  double number_ = 0;
  std::shared_ptr<const void> payload_;
  std::vector<int> shape_;
};

struct Field {
  std::string name;
  Value value;

  bool operator==(const Field&) const = default;
};

/// Named values, in the order in which they were first set.
class Record {
 public:
  Record() = default;
  Record(std::initializer_list<Field> fields);

  bool has(std::string_view name) const;
  /// None if absent.
  const Value& operator[](std::string_view name) const;
  void set(std::string_view name, Value value);
  void erase(std::string_view name);
  /// Sets every field of `other`.
  void merge(const Record& other);

  bool empty() const { return fields_.empty(); }
  auto begin() const { return fields_.begin(); }
  auto end() const { return fields_.end(); }
  bool operator==(const Record&) const = default;

 private:
  std::vector<Field> fields_;
};

}  // namespace cp
