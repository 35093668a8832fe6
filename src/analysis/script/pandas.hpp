#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/run.hpp"
#include "protocol/kept_file.hpp"

namespace cp::inline analysis {

/// Python that reads a user's file. It leaves the file's cells in `table`, the rows that became
/// points in `data`, and the points in `X`, with those that were added by hand last.
struct PandasProgram {
  std::string imports;
  std::string text;
  /// What to install besides scikit-learn.
  std::string packages;
  bool has_added_points = false;
};

/// `lines` has each point's line in the file, or -1. Every
/// cell that pandas would read otherwise than we did is put right, and so is every edit. `program`
/// stays empty if pandas cannot follow the file's layout.
Run read_with_pandas(const KeptFile& file, const std::vector<int>& lines, const Matrix& points,
                     std::optional<PandasProgram>& program);

}  // namespace cp::inline analysis
