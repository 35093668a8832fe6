#include "data/reading/columns/kinds.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>
#include <unordered_set>

#include "data/reading/cells/dates.hpp"
#include "data/reading/cells/words.hpp"
#include "data/reading/columns/places.hpp"

namespace cp {
namespace {

constexpr int kSampleRows = 20'000;
constexpr int kMostCategories = 1000;
constexpr std::string_view kIdWords =
    "|id|idx|index|no|nr|#|key|code|zip|zipcode|postcode|fips|phone|row|rowid|rownames|serial|"
    "unnamed|customerid|userid|순번|연번|학번|사번|";

/// Such as "id", "Unnamed: 0", "customer_id", "PassengerId" or "고객번호".
bool is_id_title(std::string_view title) {
  if (title.ends_with('.')) title.remove_suffix(1);
  if (title.starts_with("Unnamed: ") || title.starts_with("__index_level_") ||
      is_among(title, kIdWords) || mentions(title, "|번호|코드|"))
    return true;
  // "Body mass index" is a measurement, and "row" or "key" end many names.
  const std::vector<std::string_view> words = words_of(title);
  return words.size() > 1 &&
         (is_among(words[0], "|id|") || is_among(words.back(), "|id|no|nr|code|"));
}

/// Whether it goes up by one from each row to the next, ten times or more.
bool counts_rows(const FileColumn& column) {
  std::optional<double> before;
  for (const double value : column.values) {
    if (std::isnan(value)) continue;
    if (before && value != *before + 1) return false;
    before = value;
  }
  return column.numbers >= 10;
}

/// What a column of whole numbers looks like as classes.
struct Numbering {
  int classes = 0;
  /// How often the value changes, plus one.
  int runs = 0;
  double lowest = 0;
  double highest = 0;
};

/// It has no classes if they are too many, or the numbers are not whole.
Numbering numbering_of(const FileColumn& column) {
  std::set<double> seen;
  int runs = 0;
  double before = NAN;
  for (const double value : column.values) {
    if (std::isnan(value) || value == before) continue;
    seen.insert(before = value);
    ++runs;
    if (value != std::floor(value) || count(seen) > kMostUsualClasses) return {};
  }
  if (seen.empty()) return {};
  return {count(seen), runs, *seen.begin(), *seen.rbegin()};
}

class KindGuesser {
 public:
  KindGuesser(const TableBody& body, std::vector<FileColumn>& columns)
      : body_(body), columns_(columns), sample_(body.rows(RowFate::used)) {
    sample_.resize(std::min(count(sample_), kSampleRows));
    numeric_ = static_cast<int>(std::ranges::count_if(columns, &FileColumn::is_numeric));
    leading_ = static_cast<int>(std::ranges::find_if_not(columns, &FileColumn::is_empty) -
                                columns.begin());
  }

  Column::Kind guess(int j) const { return columns_[j].is_numeric() ? of_numbers(j) : of_texts(j); }

  /// Counts no further than `kMostCategories` + 1.
  int distinct_cells(int j) const {
    std::unordered_set<std::string_view> seen;
    for (const int row : sample_) {
      if (!body_.cell(row, j).empty()) seen.insert(body_.cell(row, j));
      if (count(seen) > kMostCategories) break;
    }
    return count(seen);
  }

  /// The length that most of its first cells have as vectors, or 0.
  int vector_length(int j) const {
    std::vector<int> lengths;
    for (const std::string_view cell : first_cells(j)) lengths.push_back(count(read_vector(cell)));
    for (const int length : lengths) {
      if (2 * std::ranges::count(lengths, length) > count(lengths)) return length;
    }
    return 0;
  }

  /// Published tables end in the number of each row's class. With a header that does not say so, or
  /// in the first column, the rows must also be sorted by it.
  void find_class_numbers() {
    std::vector<int> numbers;
    for (int j = 0; j < count(columns_); ++j) {
      const FileColumn& column = columns_[j];
      if (column.kind == Column::Kind::category && label_title(column.title) == LabelTitle::surely)
        return;
      if (column.kind == Column::Kind::number) numbers.push_back(j);
    }
    if (numbers.size() < 3) return;
    const bool headed = body_.outline.header_rows() > 0;
    const bool last =
        std::ranges::all_of(std::span(columns_).subspan(numbers.back() + 1), &FileColumn::is_empty);
    if (last && are_classes(numbers.back(), numbers, headed)) {
      columns_[numbers.back()].kind = Column::Kind::category;
    } else if (!headed && numbers[0] == leading_ && are_classes(leading_, numbers, true)) {
      columns_[leading_].kind = Column::Kind::category;
    }
  }

 private:
  std::vector<std::string_view> first_cells(int j) const {
    std::vector<std::string_view> cells;
    for (int i = 0; i < count(sample_) && cells.size() < 30; ++i) {
      const std::string_view cell = body_.cell(sample_[i], j);
      if (read_number(cell).spelling != Spelling::missing) cells.push_back(cell);
    }
    return cells;
  }

  Column::Kind of_numbers(int j) const {
    const FileColumn& column = columns_[j];
    const bool whole = column.is_whole();
    // Beside "votes_yes", "votes_no" is no number of a vote.
    const bool denial = mentions(column.title, "|no|") &&
                        std::ranges::any_of(columns_, [](const FileColumn& other) {
                          return mentions(other.title, "|yes|");
                        });
    if (whole && is_id_title(column.title) && !denial) return Column::Kind::id;
    if (are_dates(column.values, column.title, column.unit)) return Column::Kind::date;
    if (numeric_ > 1 && label_title(column.title) != LabelTitle::no &&
        numbering_of(column).classes > 0)
      return Column::Kind::category;
    const bool index =
        j == leading_ && body_.outline.header_rows() > 0 && body_.outline.headings[j].title.empty();
    if (whole && (column.coded || index || (numeric_ > 2 && counts_rows(column))))
      return Column::Kind::id;
    return Column::Kind::number;
  }

  Column::Kind of_texts(int j) const {
    if (columns_[j].is_empty()) return Column::Kind::text;
    if (vector_length(j) > 0) return Column::Kind::vector;
    const std::vector<std::string_view> cells = first_cells(j);
    if (5 * std::ranges::count_if(cells, is_date_text) > 4 * count(cells))
      return Column::Kind::date;
    const int distinct = distinct_cells(j);
    const auto filled =
        std::ranges::count_if(sample_, [&](int row) { return !body_.cell(row, j).empty(); });
    const bool few = distinct <= kMostUsualClasses;
    const bool repeats =
        few ? 3 * distinct <= 2 * filled : distinct <= kMostCategories && 5 * distinct <= filled;
    if (repeats || (few && label_title(columns_[j].title) == LabelTitle::surely))
      return Column::Kind::category;
    return is_id_title(columns_[j].title) ? Column::Kind::id : Column::Kind::text;
  }

  bool are_classes(int j, const std::vector<int>& numbers, bool must_be_sorted) const {
    const Numbering own = numbering_of(columns_[j]);
    const bool sorted = own.runs == own.classes;
    if (own.classes < 2 || 3 * own.classes > columns_[j].numbers || own.lowest < -1 ||
        own.lowest > 2 || own.highest > 2 * own.classes + 1 ||
        (!sorted && (must_be_sorted || own.classes > 30)))
      return false;
    // The last answer of a questionnaire, or the last axis of a lattice, is like the others.
    const auto alike = std::ranges::count_if(numbers, [&](int other) {
      const Numbering its = numbering_of(columns_[other]);
      return other != j && its.classes > 0 && std::abs(its.highest - own.highest) <= 1;
    });
    return 2 * alike < count(numbers) - 1;
  }

  const TableBody& body_;
  std::vector<FileColumn>& columns_;
  std::vector<int> sample_;
  /// How many columns hold numbers, and the first that holds anything.
  int numeric_ = 0;
  int leading_ = 0;
};

}  // namespace

LabelTitle label_title(std::string_view title) {
  if (is_among(title,
               "|label|labels|class|classes|target|species|variety|digit|레이블|라벨|클래스|품종|"
               "종|정답|"))
    return LabelTitle::surely;
  if (is_among(title, "|category|cluster|group|kind|type|outcome|diagnosis|분류|군집|그룹|"))
    return LabelTitle::perhaps;
  return LabelTitle::no;
}

void settle_kinds(const TableBody& body, const ReadingOptions& options,
                  std::vector<FileColumn>& columns) {
  KindGuesser guesser(body, columns);
  for (int j = 0; j < count(columns); ++j) columns[j].kind = guesser.guess(j);
  if (std::ranges::none_of(options.hints, &ColumnHint::label)) guesser.find_class_numbers();
  if (std::ranges::count(options.hints, std::optional(Column::Kind::place), &ColumnHint::kind) == 0)
    find_places(columns);
  for (int j = 0; j < count(columns); ++j) {
    // A file's numbers may still be IDs, dates or places.
    const std::optional<Column::Kind> declared = options.hint(j).kind;
    if (declared && declared != Column::Kind::number) columns[j].kind = *declared;
  }
  std::vector<int> marked;
  for (const auto& [title, kind] : options.kinds) {
    const int j = column_titled(columns, title);
    columns[j].kind = kind;
    if (kind == Column::Kind::place) marked.push_back(j);
  }
  const bool displaced =
      !marked.empty() && std::ranges::count(columns, Column::Kind::place, &FileColumn::kind) > 2;
  for (int j = 0; j < count(columns); ++j) {
    FileColumn& column = columns[j];
    if (displaced && column.kind == Column::Kind::place && std::ranges::count(marked, j) == 0)
      column.kind = Column::Kind::number;
    if (column.kind == Column::Kind::place && column.unit.empty()) column.unit = "°";
    if (column.kind == Column::Kind::category) column.size = guesser.distinct_cells(j);
    if (column.kind == Column::Kind::vector) column.size = guesser.vector_length(j);
  }
}

}  // namespace cp
