#pragma once

#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "protocol/column.hpp"

namespace cp::inline protocol {

/// One column of a table as its owner knows it: in its own units, whether the models see it or not.
/// It has one entry for each point, in `numbers`, in `codes` or in both:
///
///     number, place   numbers
///     category        codes. The texts are distinct and in order; some may have no point left.
///     text            codes
///     date, id        codes, for the cells as they are spelt; and numbers, if these can be read
struct OwnColumn {
  /// No two of a table are the same.
  std::string name;
  Column::Kind kind = Column::Kind::number;
  std::string unit;
  /// Whether the points are made from it.
  bool feature = false;
  /// NaN where one is missing.
  std::vector<double> numbers;
  /// Places among the texts; -1 where one is missing.
  std::vector<int> codes;
  /// The texts one after the other, and where each ends. A million of them are two allocations.
  std::string letters;
  std::vector<int> ends;

  int texts() const { return count(ends); }
  /// Empty for -1.
  std::string_view text(int code) const {
    if (code < 0) return {};
    const int begin = code > 0 ? ends[code - 1] : 0;
    return std::string_view(letters).substr(begin, ends[code] - begin);
  }
  /// Returns its code.
  int add_text(std::string_view text) {
    letters += text;
    ends.push_back(count(letters));
    return texts() - 1;
  }
  auto fields() { return std::tie(name, kind, unit, feature, numbers, codes, letters, ends); }
};

/// In the file's order. A file's vectors, such as embeddings, are not among them.
using OwnColumns = std::vector<OwnColumn>;

}  // namespace cp::inline protocol
