#include "protocol/one_hot.hpp"

namespace cp::inline protocol {

std::string_view category_of(const Column& column) {
  const std::size_t mark = column.name.find(kValueMark);
  if (column.kind != Column::Kind::category || mark == std::string::npos) return {};
  return {column.name.data(), mark};
}

std::vector<int> first_features(const Columns& columns) {
  std::vector<int> firsts;
  for (int j = 0; j < count(columns); ++j) {
    const std::string_view category = category_of(columns[j]);
    if (j == 0 || category.empty() || category != category_of(columns[j - 1])) firsts.push_back(j);
  }
  return firsts;
}

std::vector<double> one_hot_groups(const Columns& columns) {
  std::vector<double> groups(columns.size(), -1);
  int last = -1;
  for (int j = 0; j < count(columns); ++j) {
    const std::string_view category = category_of(columns[j]);
    if (category.empty()) continue;
    if (j == 0 || category != category_of(columns[j - 1])) ++last;
    groups[j] = last;
  }
  if (last < 0) groups.clear();
  return groups;
}

}  // namespace cp::inline protocol
