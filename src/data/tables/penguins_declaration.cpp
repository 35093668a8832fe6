// Palmer's penguins (CREDITS.md). It has categories and gaps, so it is read as a user's file is.
#include <algorithm>

#include "data/reading/cells/grid.hpp"
#include "data/reading/read_cells.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline data {
namespace {

constexpr std::string_view kPenguins =
#include "tables/penguins.csv.inc"
    ;
constexpr int kIsland = 1;
constexpr int kSex = 6;
constexpr Attribute<Value> kLines{"lines"};

/// None where a cell is empty.
Value::List texts_of(const CellGrid& grid, const std::vector<int>& lines, int column) {
  Value::List texts(lines.size());
  for (int i = 0; i < count(lines); ++i) {
    const std::string_view cell = grid.cell(lines[i], column);
    if (!cell.empty()) texts[i] = std::string(cell);
  }
  return texts;
}

Value load(const Arguments& /*arguments*/) {
  std::string cells(kPenguins);
  std::ranges::replace(cells, ',', '\t');
  const Record roles{{"species", "label"}, {"island", "ignored"}, {"sex", "ignored"}};
  const Record read = read_cells(cells, {{"separator", ","}, {"brief", true}, {"roles", roles}});
  Record table;
  for (const auto& [name, as_read] : {std::pair{"X", "X"},
                                      {"y", "y"},
                                      {"feature_names", "columns"},
                                      {"target_names", "classes"},
                                      {"own", "own"}}) {
    table.set(name, read[as_read]);
  }
  table.set("file", Record{{"name", "palmer_penguins.csv"},
                           {"cells", cells},
                           {"separator", ","},
                           {"options", Record{{"roles", roles}}}});
  const CellGrid grid(cells);
  const std::vector<int>& lines = read[kLines.name].integers();
  table.merge({{"island", texts_of(grid, lines, kIsland)}, {"sex", texts_of(grid, lines, kSex)}});
  return table;
}

}  // namespace

Function declare_penguins() {
  return {.spec = {"penguins", "load_penguins"},
          .returns =
              "{ X: Tensor; y: Int32Array; feature_names: string[]; target_names: string[]; "
              "island: string[]; sex: (string | null)[] }",
          .call = load};
}

}  // namespace cp::inline data
