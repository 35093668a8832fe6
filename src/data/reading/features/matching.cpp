#include "data/reading/features/matching.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "data/reading/cells/words.hpp"

namespace cp {
namespace {

Record listing(const std::vector<std::string>& texts) {
  return {{"names", listed_texts(texts)}, {"count", count(texts)}};
}

}  // namespace

std::vector<int> match_columns(const TableEncoding& encoding,
                               const std::vector<FileColumn>& columns) {
  std::vector<int> matched(encoding.columns.size(), -1);
  // A column that the earlier table did not use stands in for no other.
  const std::set<std::string> unused(encoding.unused.begin(), encoding.unused.end());
  std::vector<bool> taken(columns.size());
  for (const bool exactly : {true, false}) {
    const auto key = [&](const std::string& title) { return exactly ? title : loosely(title); };
    std::map<std::string, int> free;
    for (int j = 0; j < count(columns); ++j) {
      if (!taken[j] && !unused.contains(columns[j].title))
        free.try_emplace(key(columns[j].title), j);
    }
    for (int i = 0; i < count(matched); ++i) {
      const auto found = free.find(key(encoding.columns[i].title));
      if (matched[i] >= 0 || found == free.end() || taken[found->second]) continue;
      matched[i] = found->second;
      taken[found->second] = true;
    }
  }
  return matched;
}

Record compare_columns(const TableEncoding& encoding, const std::vector<FileColumn>& columns,
                       const std::vector<int>& matched, bool fill, TableAccount& account) {
  std::set<std::string> known;
  for (const std::string& title : encoding.unused) known.insert(loosely(title));
  std::vector<std::string> missing;
  bool fillable = true;
  for (int i = 0; i < count(matched); ++i) {
    const ColumnEncoding& wanted = encoding.columns[i];
    if (matched[i] < 0) {
      missing.push_back(wanted.title);
      fillable =
          fillable && wanted.kind != Column::Kind::place && wanted.kind != Column::Kind::vector;
      continue;
    }
    const FileColumn& column = columns[matched[i]];
    known.insert(loosely(column.title));
    if (wanted.unit.empty() || column.unit.empty() || wanted.unit == column.unit) continue;
    account.note("table.note.other_unit",
                 {{"column", column.title}, {"unit", column.unit}, {"before", wanted.unit}});
  }
  std::vector<std::string> added;
  for (const FileColumn& column : columns) {
    if (!known.contains(loosely(column.title)) && !column.is_empty()) added.push_back(column.title);
  }
  if (!added.empty()) account.note("table.note.new_columns", listing(added));
  if (!fillable || missing.size() == matched.size())
    refuse_table("table.error.needed", listing(missing));
  if (!missing.empty()) {
    if (!fill) refuse_table("table.error.absent", listing(missing));
    account.note("table.note.absent", listing(missing));
  }
  return {{"missing_columns", list_value(missing)}, {"new_columns", list_value(added)}};
}

Value compare_categories(const TableFeatures& features, const std::vector<int>& rows,
                         TableAccount& account) {
  Value::List found;
  for (int i = 0; i < count(features.sources()); ++i) {
    const ColumnEncoding& encoding = features.encoding().columns[i];
    if (encoding.kind != Column::Kind::category) continue;
    const Categories& categories = features.sources()[i].categories;
    std::set<std::string_view> known(encoding.values.begin(), encoding.values.end());
    known.insert(encoding.rare_values.begin(), encoding.rare_values.end());
    std::vector<int> sizes(categories.values.size() + 1);
    for (const int row : rows) ++sizes[categories.codes[row] + 1];
    std::vector<std::string> values;
    int their_rows = 0;
    for (int code = 0; code < count(categories.values); ++code) {
      if (sizes[code + 1] == 0 || known.contains(categories.values[code])) continue;
      values.push_back(categories.values[code]);
      their_rows += sizes[code + 1];
    }
    if (values.empty()) continue;
    Record told = listing(values);
    told.merge({{"column", encoding.title}, {"rows", their_rows}});
    account.note(encoding.rare_values.empty() ? "table.note.new_values" : "table.note.new_as_rare",
                 told);
    found.emplace_back(Record{{"column", encoding.title}, {"values", list_value(values)}});
  }
  return found;
}

}  // namespace cp
