#include "bindings/loan.hpp"

#include <emscripten/bind.h>

#include "bindings/parcel.hpp"
#include "protocol/messages.hpp"

namespace cp {
namespace {

using emscripten::val;

template <class Items>
std::span<const std::uint8_t> bytes_of(const Items& items) {
  return {reinterpret_cast<const std::uint8_t*>(items.data()), items.size() * sizeof items[0]};
}

/// Empty unless it is a text or an array of reals.
std::span<const std::uint8_t> bytes_in(const Value& value) {
  if (value.is_text()) return bytes_of(value.text());
  if (value.kind() == Value::Kind::reals) return bytes_of(value.reals());
  return {};
}

/// What `to_js` would give, over the module's memory. It is valid until that grows.
val form(const LentValue& loan) {
  const Value& value = loan.value;
  if (value.shape().size() == 1) return view_of(value.reals());
  val object = val::object();
  if (value.is_text()) {
    object.set("utf8", view_of(bytes_in(value)));
  } else {
    object.set("data", view_of(value.reals()));
    object.set("shape", val::global("Array").call<val>("from", vector_to_js(value.shape())));
  }
  return object;
}

/// One array of a request.
struct LentBytes {
  std::shared_ptr<const Request> owner;
  std::span<const std::uint8_t> bytes;
};

/// Its points, or the numbers of its table's own columns. The request keeps them alive.
std::vector<std::span<const std::uint8_t>> bulk_of(const Request& request) {
  if (const auto* fit = std::get_if<FitRequest>(&request.what)) return {bytes_in(fit->points)};
  const auto* query = std::get_if<QueryRequest>(&request.what);
  if (query == nullptr || query->own.empty()) return {};
  const OwnColumns& columns = *query->own[0].columns;
  std::vector<std::span<const std::uint8_t>> bulk;
  bulk.reserve(columns.size());
  for (const OwnColumn& column : columns) bulk.push_back(bytes_of(column.numbers));
  return bulk;
}

/// Gathers a text, or an array of reals, from its pieces.
class Intake {
 public:
  /// A text has no shape, and its `size` is in bytes.
  Intake(std::size_t size, const val& shape) : shape_(vector_from_js<int>(shape)) {
    shape_.empty() ? text_.reserve(size) : reals_.reserve(size);
  }

  void add(const val& piece) {
    const auto more = piece["length"].as<std::size_t>();
    const auto append = [&](auto& items) {
      items.resize(items.size() + more);
      view_of(std::span(items).last(more)).template call<void>("set", piece);
    };
    shape_.empty() ? append(text_) : append(reals_);
  }

  LentValue finish() {
    return {shape_.empty() ? Value(std::move(text_)) : Value(std::move(reals_), shape_)};
  }

 private:
  std::vector<int> shape_;
  std::string text_;
  std::vector<double> reals_;
};

}  // namespace

val lend(const Value& value) {
  constexpr std::size_t kLarge = 4'000'000;
  if (bytes_in(value).size() > kLarge) return val(LentValue{value});
  if (value.kind() != Value::Kind::record) return to_js(value, true);
  val object = val::object();
  for (const Field& field : value.record()) object.set(field.name, lend(field.value));
  return object;
}

val lend_parcel(Request request) {
  // A million points in space go at once, so that a drag does not wait between their pieces.
  constexpr std::size_t kLarge = 24'000'000;
  const auto kept = std::make_shared<Request>(std::move(request));
  const std::vector<std::span<const std::uint8_t>> bulk = bulk_of(*kept);
  std::size_t bytes = 0;
  for (const auto& each : bulk) bytes += each.size();
  return write_parcel([&](Wire& wire) { wire.pass(*kept); },
                      [&](std::span<std::uint8_t> array) {
                        const auto is_it = [&](const auto& each) {
                          return each.data() == array.data();
                        };
                        const bool lent = bytes > kLarge && std::ranges::any_of(bulk, is_it);
                        return lent ? val(LentBytes{kept, array}) : copy_of(array);
                      });
}

EMSCRIPTEN_BINDINGS(loan) {
  emscripten::class_<LentValue>("Loan").function("form", &form);
  emscripten::class_<LentBytes>("LentBytes")
      .function("form", +[](const LentBytes& lent) { return view_of(lent.bytes); });
  emscripten::class_<Intake>("Intake")
      .constructor<std::size_t, const val&>()
      .function("add", &Intake::add)
      .function("finish", &Intake::finish);
}

}  // namespace cp
