#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "app/view/cells.hpp"
#include "core/clock.hpp"
#include "core/text.hpp"
#include "features/rows/listing.hpp"

namespace cp::inline features {
namespace {

/// Rows between two checkpoints.
constexpr int kSlice = 2048;

bool pauses(int done) {
  return done % kSlice == kSlice - 1;
}

/// Appends it in lower case, for the Latin-1, Greek and Cyrillic alphabets. Its length stays.
void append_lowered(std::string_view text, std::string& to) {
  std::size_t at = to.size();
  to += text;
  for (; at < to.size(); ++at) {
    const unsigned lead = static_cast<unsigned char>(to[at]);
    if (lead >= 'A' && lead <= 'Z') to[at] = static_cast<char>(lead + 32);
    if (lead < 0xC3 || lead > 0xD0 || at + 1 == to.size()) continue;
    unsigned letter = (lead & 0x1FU) << 6U | (static_cast<unsigned char>(to[at + 1]) & 0x3FU);
    if ((letter <= 0xDE && letter != 0xD7) || (letter >= 0x391 && letter <= 0x3A9) ||
        (letter >= 0x410 && letter <= 0x42F))
      letter += 32;
    to[at] = static_cast<char>(0xC0U | letter >> 6U);
    to[++at] = static_cast<char>(0x80U | (letter & 0x3FU));
  }
}

/// A word of a search, as the beginning of a number.
class NumberStart {
 public:
  explicit NumberStart(std::string word) : digits_(std::move(word)) {
    std::erase(digits_, ',');
    char* end = nullptr;
    value_ = std::strtod(digits_.c_str(), &end);
    const std::size_t point = std::min(digits_.find('.'), digits_.size() - 1);
    if (!digits_.empty() && *end == '\0')
      unit_ = std::pow(0.1, static_cast<double>(digits_.size() - 1 - point));
  }

  bool is_number() const { return unit_ > 0; }
  bool begins(double x) const {
    // Few are near enough to be worth spelling out.
    if (!(std::abs(x - value_) <= 2 * unit_)) return false;
    std::string text = shown_number(x);
    std::erase(text, ',');
    return x == value_ || text.starts_with(digits_);
  }

 private:
  std::string digits_;
  double value_ = 0;
  double unit_ = 0;
};

/// A row that has had all the `words` before this one, and has it in this column, has had one more.
Run find_word(const OwnColumn& column, const std::string& word, int words, std::vector<int>& had) {
  if (column.codes.empty()) {
    const NumberStart start(word);
    for (int row = 0; start.is_number() && row < count(had); ++row) {
      if (had[row] == words && start.begins(column.numbers[row])) ++had[row];
      if (pauses(row)) co_yield Checkpoint{};
    }
    co_return;
  }
  std::vector<std::uint8_t> holds(column.texts());
  std::string lowered;
  for (int code = 0; code < column.texts(); ++code) {
    lowered.clear();
    append_lowered(column.text(code), lowered);
    holds[code] = lowered.find(word) != std::string::npos ? 1 : 0;
    if (pauses(code)) co_yield Checkpoint{};
  }
  for (int row = 0; row < count(had); ++row) {
    if (had[row] == words && column.codes[row] >= 0) had[row] += holds[column.codes[row]];
    if (pauses(row)) co_yield Checkpoint{};
  }
}

struct Keyed {
  double key = 0;
  int row = 0;
};

/// Its first six bytes, as a number that sorts as they do.
double key_of(std::string_view text) {
  double key = 0;
  for (std::size_t at = 0; at < 6; ++at)
    key = 256 * key + (at < text.size() ? static_cast<unsigned char>(text[at]) : 0);
  return key;
}

/// A merge sort, which is stable and can pause anywhere.
Run sort_rows(const OwnColumn& column, bool descending, int rows, std::vector<int>& order) {
  const bool spelt = column.numbers.empty() && column.kind != Column::Kind::category;
  OwnColumn lowered;
  lowered.letters.reserve(spelt ? column.letters.size() : 0);
  for (int code = 0; spelt && code < column.texts(); ++code) {
    append_lowered(column.text(code), lowered.letters);
    lowered.ends.push_back(count(lowered.letters));
    if (pauses(code)) co_yield Checkpoint{};
  }
  const auto text_of = [&](int row) { return lowered.text(column.codes[row]); };
  std::vector<Keyed> keys;
  std::vector<Keyed> merged;
  keys.reserve(rows);
  merged.reserve(rows);
  for (int row = 0; row < rows; ++row) {
    double key = column.numbers.empty() ? NAN : column.numbers[row];
    if (column.numbers.empty() && column.codes[row] >= 0)
      key = spelt ? key_of(text_of(row)) : column.codes[row];
    if (descending) key = -key;
    keys.push_back({std::isnan(key) ? INFINITY : key, row});
    if (pauses(row)) co_yield Checkpoint{};
  }
  const auto precedes = [&](const Keyed& a, const Keyed& b) {
    if (a.key != b.key || !spelt) return a.key < b.key;
    return descending ? text_of(b.row) < text_of(a.row) : text_of(a.row) < text_of(b.row);
  };
  for (int width = 1; width < rows; width *= 2, keys.swap(merged)) {
    merged.clear();
    for (int begin = 0; begin < rows; begin += 2 * width) {
      const int middle = std::min(begin + width, rows);
      const int end = std::min(middle + width, rows);
      for (int a = begin, b = middle; a < middle || b < end;) {
        const bool second = a == middle || (b < end && precedes(keys[b], keys[a]));
        merged.push_back(keys[second ? b++ : a++]);
        if (pauses(count(merged))) co_yield Checkpoint{};
      }
    }
  }
  order.clear();
  order.reserve(rows);
  for (const Keyed& each : keys) {
    order.push_back(each.row);
    if (pauses(count(order))) co_yield Checkpoint{};
  }
}

}  // namespace

void Listing::want(const RowQuery& query) {
  if (query == wanted_) return;
  run_ = list();
  wanted_ = query;
}

bool Listing::work(double until) {
  // However late it is, a small table is done at once.
  constexpr int kLeastSlices = 4;
  for (int slices = 0; run_ && (slices < kLeastSlices || now_ms() < until); ++slices) {
    if (!run_->advance()) run_.reset();
  }
  return run_.has_value();
}

Run Listing::list() {
  const RowQuery& query = wanted_;
  const std::pair order{query.sorted_by, query.descending};
  if (query.sorted_by && order != sorted_for_) {
    sorted_for_.first.reset();
    co_await sort_rows(*query.sorted_by, query.descending, query.rows, sorted_);
    sorted_for_ = order;
  }
  // How many of the search's words each row has had, or -1 if it is not selected.
  std::vector<int> had(query.rows, query.selection.is_none() ? 0 : -1);
  if (!query.selection.is_none()) {
    for (const int row : query.selection.integers()) {
      if (row < query.rows) had[row] = 0;
    }
  }
  std::string search;
  append_lowered(query.search, search);
  const std::vector<std::string> words = split(search, " \t");
  for (int word = 0; word < count(words); ++word) {
    for (const ColumnPtr& column : query.columns) {
      co_await find_word(*column, words[word], word, had);
      if (count(query.columns) * 1.0 * query.rows > 16 * kSlice) co_yield Checkpoint{};
    }
  }
  std::vector<int> rows;
  std::vector<int> found;
  rows.reserve(query.rows);
  found.reserve(query.rows);
  for (int place = 0; place < query.rows; ++place) {
    const int row = query.sorted_by ? sorted_[place] : place;
    if (had[row] == count(words)) rows.push_back(row);
    if (had[place] == count(words)) found.push_back(place);
    if (pauses(place)) co_yield Checkpoint{};
  }
  rows_ = std::move(rows);
  found_ = std::move(found);
  answered_ = query;
}

}  // namespace cp::inline features
