#include "data/reading/columns/roles.hpp"

#include <algorithm>

#include "data/reading/cells/words.hpp"
#include "data/reading/columns/kinds.hpp"

namespace cp {
namespace {

/// A vector this long is an embedding, beside which a year or a count has no place.
constexpr int kEmbeddingLength = 16;

void ignore(FileColumn& column, const char* reason) {
  column.role = ColumnRole::ignored;
  column.reason = reason;
}

/// As web/jobs/export_rows.ts names them: cluster, role and score in a row, each with the same
/// ending; or label_1_kmeans, label_2_dbscan; or a last column label after class; and the clusters'
/// names.
void ignore_exported(std::vector<FileColumn>& columns) {
  const auto titled = [&](int j, std::string_view word) {
    if (j < 0 || j >= count(columns) || !columns[j].title.starts_with(word)) return false;
    return columns[j].title.size() == word.size() || columns[j].title[word.size()] == '_';
  };
  for (int j = 0; j < count(columns); ++j) {
    if (titled(j, "cluster") && titled(j + 1, "role") && titled(j + 2, "score")) {
      for (const int each : {j, j + 1, j + 2}) ignore(columns[each], "exported");
    }
    const bool named = titled(j, "cluster_name") && j > 0 &&
                       (columns[j - 1].reason == "exported" || titled(j - 1, "label"));
    if (named) ignore(columns[j], "exported");
    const std::string& title = columns[j].title;
    const bool compared = title.size() > 8 && is_digit(title[6]) && title[7] == '_';
    if (titled(j, "label") && (compared || titled(j + 1, "cluster_name") ||
                               (j + 1 == count(columns) && titled(j - 1, "class"))))
      ignore(columns[j], "exported");
  }
}

/// Of one that the file declares or whose title says so, or else of the only category: it must
/// stand before or after all the features, or be titled like a class. -1 if there is none.
int plain_label(const TableBody& body, const ReadingOptions& options,
                const std::vector<FileColumn>& columns) {
  const int rows = count(body.rows(RowFate::used));
  std::vector<int> categories;
  for (int j = 0; j < count(columns); ++j) {
    const FileColumn& column = columns[j];
    if (column.reason == "target") return -1;
    if (column.reason != "category") continue;
    const bool titled = label_title(column.title) == LabelTitle::surely;
    if (column.size <= kMostUsualClasses && (titled || options.hint(j).label)) return j;
    int filled = 0;
    for (int i = 0; i < count(body.fates) && 2 * filled <= rows; ++i)
      filled += body.cell(i, j).empty() ? 0 : 1;
    if (column.size > 1 && 2 * filled > rows) categories.push_back(j);
  }
  const std::vector<int> features = with_role(columns, ColumnRole::feature);
  if (categories.size() != 1 || features.empty()) return -1;
  const int j = categories[0];
  if (columns[j].size > kMostUsualClasses || is_among(columns[j].title, "|sex|gender|성별|"))
    return -1;
  const bool apart = j < features.front() || j > features.back();
  return apart || label_title(columns[j].title) != LabelTitle::no ? j : -1;
}

/// Of the columns of words that are mostly filled: one that is titled so, or else the first of
/// text, or else the first of IDs. -1 if there is none.
int plain_name(const std::vector<FileColumn>& columns, int fullest) {
  int found = -1;
  int best = 0;
  for (int j = 0; j < count(columns); ++j) {
    const FileColumn& column = columns[j];
    if (column.is_numeric() || 2 * column.texts <= fullest) continue;
    int fitness = column.reason == "id" ? 1 : 0;
    if (column.reason == "text") fitness = is_among(column.title, "|name|title|이름|") ? 3 : 2;
    if (fitness > best) found = j, best = fitness;
  }
  return found;
}

bool is_measured(const FileColumn& column) {
  return column.kind == Column::Kind::number || column.kind == Column::Kind::place ||
         column.kind == Column::Kind::vector;
}

int values_in(const FileColumn& column) {
  return column.kind == Column::Kind::vector ? column.texts : column.numbers;
}

/// Leaves out the features that would only blur a distance which has a meaning of its own.
void keep_distance_pure(bool kilometres, std::vector<FileColumn>& columns) {
  const bool embedded = std::ranges::any_of(columns, [](const FileColumn& column) {
    return column.role == ColumnRole::feature && column.kind == Column::Kind::vector &&
           column.size >= kEmbeddingLength;
  });
  for (FileColumn& column : columns) {
    if (column.role != ColumnRole::feature) continue;
    if (kilometres) {
      if (column.kind != Column::Kind::place) ignore(column, "kilometres");
    } else if (embedded && column.kind != Column::Kind::vector) {
      ignore(column, "vector");
    }
  }
}

}  // namespace

void settle_roles(const TableBody& body, const ReadingOptions& options, bool kilometres,
                  std::vector<FileColumn>& columns) {
  int fullest = 0;
  for (FileColumn& column : columns) {
    if (is_measured(column)) {
      column.role = ColumnRole::feature;
      fullest = std::max(fullest, values_in(column));
    } else {
      ignore(column, column.is_empty() ? "empty" : kColumnKindNames[static_cast<int>(column.kind)]);
    }
  }
  for (int j = 0; j < count(columns); ++j) {
    FileColumn& column = columns[j];
    const bool needed = kilometres && column.kind == Column::Kind::place;
    if (is_measured(column) && 2 * values_in(column) < fullest && !needed) ignore(column, "gaps");
    if (column.kind == Column::Kind::number && label_title(column.title) == LabelTitle::surely &&
        with_role(columns, ColumnRole::feature).size() > 1)
      ignore(column, "target");
    if (options.hint(j).hidden && options.hidden == Keeping::drop && !needed)
      ignore(column, "hidden");
  }
  ignore_exported(columns);
  for (const auto& [title, kind] : options.kinds) {
    FileColumn& column = columns[column_titled(columns, title)];
    if (is_measured(column)) column.role = ColumnRole::feature;
  }
  const int label = plain_label(body, options, columns);
  if (label >= 0) columns[label].role = ColumnRole::label;
  const int name = plain_name(columns, fullest);
  if (name >= 0) columns[name].role = ColumnRole::name;
  keep_distance_pure(kilometres, columns);
  for (const auto& [title, role] : options.roles) {
    if (role == ColumnRole::label || role == ColumnRole::name) {
      for (const int j : with_role(columns, role)) columns[j].role = ColumnRole::ignored;
    }
    FileColumn& column = columns[column_titled(columns, title)];
    column.role = role;
    column.reason = "chosen";
    const bool guessed = std::ranges::none_of(
        options.kinds, [&](const auto& kind) { return kind.first == column.title; });
    column.as_numbers = guessed && !is_measured(column) && column.numbers > column.texts;
  }
  for (const std::string& title : options.log) columns[column_titled(columns, title)].logged = true;
}

std::vector<int> with_role(const std::vector<FileColumn>& columns, ColumnRole role) {
  std::vector<int> found;
  for (int j = 0; j < count(columns); ++j) {
    if (columns[j].role == role) found.push_back(j);
  }
  return found;
}

}  // namespace cp
