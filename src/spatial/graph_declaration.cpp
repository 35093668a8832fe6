#include "spatial/graph_declaration.hpp"

#include <algorithm>
#include <utility>

#include "core/message.hpp"
#include "declaration/arguments.hpp"
#include "declaration/model.hpp"

namespace cp::inline spatial {
namespace {

constexpr Attribute<std::vector<double>> kValues{"data"};
constexpr Attribute<std::vector<int>> kIndices{"indices"};
constexpr Attribute<std::vector<int>> kStarts{"indptr"};
constexpr Attribute<std::vector<int>> kShape{"shape"};

SparseMatrix compressed(const Matrix& dense) {
  SparseMatrix graph;
  for (int i = 0; i < dense.rows; ++i) {
    for (int j = 0; j < dense.cols; ++j) {
      if (dense(i, j) != 0) graph.append(j, dense(i, j));
    }
    graph.end_row();
  }
  return graph;
}

bool has_parts(const Record& parts) {
  return parts[kValues.name].kind() == Value::Kind::reals &&
         std::ranges::all_of(std::initializer_list{kIndices, kStarts, kShape}, [&](auto part) {
           return parts[part.name].kind() == Value::Kind::integers;
         });
}

bool is_sound(const SparseMatrix& graph, int size) {
  return graph.size() == size && graph.starts[0] == 0 && std::ranges::is_sorted(graph.starts) &&
         graph.starts.back() == count(graph.columns) &&
         graph.values.size() == graph.columns.size() &&
         std::ranges::all_of(graph.columns, [=](int j) { return j >= 0 && j < size; });
}

}  // namespace

Value graph_value(SparseMatrix graph, int columns) {
  Record parts{kShape({graph.size(), columns})};
  parts.set(kValues.name, std::move(graph.values));
  parts.set(kIndices.name, std::move(graph.columns));
  parts.set(kStarts.name, std::move(graph.starts));
  return parts;
}

SparseMatrix read_graph(const char* name, const Value& given, int size) {
  const std::vector<int> square{size, size};
  if (given.is_array()) {
    require_shape(name, given, square);
    return compressed(given.matrix());
  }
  if (const Record& parts = given.record(); has_parts(parts)) {
    if (const Value& shape = parts[kShape.name]; shape.integers() != square) {
      throw Error(Error::kInvalidParameter,
                  {"error.shape", {{"name", name}, {"shape", shape}, {"expected", square}}});
    }
    SparseMatrix graph{parts[kStarts.name].integers(), parts[kIndices.name].integers(),
                       parts[kValues.name].reals()};
    if (is_sound(graph, size)) return graph;
  }
  throw Error(Error::kInvalidParameter, {"library.error.graph", {{"name", name}}});
}

}  // namespace cp::inline spatial
