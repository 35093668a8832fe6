#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "analysis/describing/description.hpp"
#include "analysis/describing/wording.hpp"
#include "core/pace.hpp"
#include "core/text.hpp"
#include "protocol/column_words.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostRows = 4000;
constexpr int kMostColumns = 40;
constexpr int kMostDepth = 5;
/// A further rule must put this share of the rows right, or half of the smallest cluster.
constexpr double kWorthARule = 0.01;

/// Whether a number is at most `threshold`, or a category is `code`.
struct Question {
  const OwnColumn* column = nullptr;
  double threshold = 0;
  int decimals = 0;
  int code = -1;

  /// 0 for yes, 1 for no, and -1 if the row has no value.
  int side(int row) const {
    if (code >= 0)
      return column->codes[row] < 0 ? -1 : static_cast<int>(column->codes[row] != code);
    const double x = column->numbers[row];
    return std::isnan(x) ? -1 : static_cast<int>(x > threshold);
  }
};

/// The number with the fewest digits strictly between two values, so that it is no row's own.
Question cut_between(const OwnColumn& column, double low, double high) {
  const double middle = low / 2 + high / 2;
  const int coarsest = -static_cast<int>(std::ceil(std::log10(high - low))) - 1;
  for (int decimals = coarsest; decimals < coarsest + 4; ++decimals) {
    const double step = std::pow(10, -decimals);
    std::string text = with_decimals(std::round(middle / step) * step, std::max(decimals, 0));
    std::erase(text, ',');
    const double cut = std::strtod(text.c_str(), nullptr);
    if (low < cut && cut < high) return {&column, cut, std::max(decimals, 0)};
  }
  return {&column, low, std::max(coarsest + 2, 0)};
}

/// The rows of each class on one side of a question.
struct Tally {
  std::vector<double> counts;
  double rows = 0;
  double squares = 0;

  void add(int group, double more) {
    squares += more * (2 * counts[group] + more);
    counts[group] += more;
    rows += more;
  }
  /// The rows less their Gini impurity.
  double purity() const { return rows > 0 ? squares / rows : 0; }
};

struct Node {
  /// Without a column it is a leaf.
  Question question;
  std::vector<Node> sides;
  /// The commonest class.
  int group = 0;
  /// The sampled rows that its leaves get right, less their cost.
  double worth = 0;
  /// Of all the rows, for a leaf.
  int rows = 0;
  int right = 0;
};

struct Grower {
  const Groups& groups;
  Summaries summaries;
  int least_rows = 1;
  double cost = 0;

  /// Rows of no group are one more class.
  int class_of(int row) const {
    return groups.of_row[row] < 0 ? groups.size() : groups.of_row[row];
  }
  Tally blank() const { return {std::vector<double>(groups.size() + 1)}; }

  void try_numbers(const OwnColumn& column, const std::vector<int>& rows, Question& best,
                   double& gain) const {
    std::vector<std::pair<double, int>> sorted;
    Tally below = blank();
    Tally above = blank();
    for (const int row : rows) {
      if (!std::isfinite(column.numbers[row])) continue;
      sorted.emplace_back(column.numbers[row], class_of(row));
      above.add(class_of(row), 1);
    }
    std::ranges::sort(sorted);
    const double before = above.purity();
    int last_below = -1;
    for (int i = 0; i + 1 < count(sorted); ++i) {
      below.add(sorted[i].second, 1);
      above.add(sorted[i].second, -1);
      const double gained = below.purity() + above.purity() - before;
      if (gained > gain && sorted[i].first < sorted[i + 1].first &&
          std::min(below.rows, above.rows) >= least_rows)
        gain = gained, last_below = i;
    }
    if (last_below >= 0)
      best = cut_between(column, sorted[last_below].first, sorted[last_below + 1].first);
  }

  void try_categories(const OwnColumn& column, const std::vector<int>& rows, Question& best,
                      double& gain) const {
    std::vector<Tally> having(column.texts(), blank());
    Tally all = blank();
    for (const int row : rows) {
      if (column.codes[row] < 0) continue;
      having[column.codes[row]].add(class_of(row), 1);
      all.add(class_of(row), 1);
    }
    for (int code = 0; code < count(having); ++code) {
      if (std::min(having[code].rows, all.rows - having[code].rows) < least_rows) continue;
      Tally others = all;
      for (int group = 0; group <= groups.size(); ++group)
        others.add(group, -having[code].counts[group]);
      const double gained = having[code].purity() + others.purity() - all.purity();
      if (gained > gain) gain = gained, best = {.column = &column, .code = code};
    }
  }

  Run grow(const std::vector<int>& rows, int depth, Node& node) const {
    Tally tally = blank();
    for (const int row : rows) tally.add(class_of(row), 1);
    node.group = heaviest(tally.counts, 1)[0];
    node.worth = tally.counts[node.group] - cost;
    if (depth == 0 || tally.counts[node.group] == tally.rows) co_return;
    Question question;
    double gain = 1e-9;
    for (const Summary& summary : summaries) {
      if (summary.is_category()) {
        try_categories(*summary.column, rows, question, gain);
      } else {
        try_numbers(*summary.column, rows, question, gain);
      }
      co_yield Checkpoint{};
    }
    if (question.column == nullptr) co_return;
    std::vector<Node> sides(2);
    for (const int side : {0, 1}) {
      std::vector<int> own = rows;
      std::erase_if(own, [&](int row) { return question.side(row) != side; });
      co_await grow(own, depth - 1, sides[side]);
    }
    const double worth = sides[0].worth + sides[1].worth;
    if (worth > node.worth) node = {question, std::move(sides), node.group, worth};
  }
};

using Path = std::vector<std::pair<Question, int>>;

/// Leaves out each answer that a later one implies.
std::string conditions_of(const Texts& texts, const Path& path) {
  std::vector<std::string> parts;
  for (auto step = path.begin(); step != path.end(); ++step) {
    const Question& question = step->first;
    const int side = step->second;
    const OwnColumn& column = *question.column;
    const bool category = question.code >= 0;
    const bool implied = std::any_of(step + 1, path.end(), [&](const auto& later) {
      return later.first.column == &column && later.second == (category ? 0 : side);
    });
    if (implied) continue;
    constexpr const char* kKeys[2][2] = {{"cards.rule.at_most", "cards.rule.above"},
                                         {"cards.rule.is", "cards.rule.is_not"}};
    // A cut at noon parts whole days, and needs no time.
    const bool noon = column.kind == Column::Kind::date && question.decimals == 1 &&
                      question.threshold - std::floor(question.threshold) == 0.5;
    const std::string value =
        category ? std::string(column.text(question.code))
                 : number_text(column, noon ? std::floor(question.threshold) : question.threshold,
                               noon ? 0 : question.decimals);
    parts.push_back(texts.plain({kKeys[category ? 1 : 0][side],
                                 {{"column", column_title(texts, column)}, {"value", value}}}));
  }
  return parts.empty() ? texts["cards.everything"] : joined(parts, texts["cards.rule.and"]);
}

/// Those of the leaves that give one group.
void add_rules(const Description& description, const Node& node, int group, Path& path,
               std::vector<Rule>& rules) {
  for (int side = 0; side < count(node.sides); ++side) {
    path.emplace_back(node.question, side);
    add_rules(description, node.sides[side], group, path, rules);
    path.pop_back();
  }
  if (!node.sides.empty() || node.group != group || node.rows == 0) return;
  const Texts& texts = description.texts;
  rules.push_back({group, conditions_of(texts, path),
                   texts.plain({"cards.rule.right",
                                {{"right", node.right},
                                 {"rows", node.rows},
                                 {"share", percent_text(1.0 * node.right / node.rows)}}})});
}

}  // namespace

Run write_rules(const Description& description, Cards& cards) {
  const Groups& groups = description.groups;
  const int rows = count(groups.of_row);
  Summaries features = description.summaries;
  std::erase_if(features, [](const Summary& each) { return !each.column->feature; });
  cards.rules_caption = description.texts["cards.rules.none"];
  if (groups.size() < 2 || features.empty()) co_return;

  Panel unseen;
  const std::vector<int> sample = description.inquiry.sample(kMostRows, unseen);
  const double worth = std::min(kWorthARule, 0.5 * std::ranges::min(groups.sizes) / rows);
  const Grower grower{groups, most_telling(features, groups, kMostColumns), description.least_rows,
                      std::max(worth * count(sample), 0.5)};
  const int depth = static_cast<int>(std::ceil(std::log2(groups.size()))) + 1;
  Node root;
  co_await grower.grow(sample, std::min(depth, kMostDepth), root);
  if (root.sides.empty()) co_return;

  int right = 0;
  for (int row = 0; row < rows; ++row) {
    if (row % kTurnsBetweenCheckpoints == 0) co_yield Checkpoint{};
    Node* node = &root;
    while (node != nullptr && !node->sides.empty()) {
      const int side = node->question.side(row);
      node = side < 0 ? nullptr : &node->sides[side];
    }
    if (node == nullptr) continue;
    ++node->rows;
    if (node->group == groups.of_row[row]) ++node->right, ++right;
  }
  Path path;
  int without = 0;
  for (int group = 0; group < groups.size(); ++group) {
    const int before = count(cards.rules);
    add_rules(description, root, group, path, cards.rules);
    if (count(cards.rules) == before && groups.labels[group] >= 0) ++without;
  }
  const Texts& texts = description.texts;
  cards.rules_caption = texts.plain(
      {"cards.rules.about",
       {{"right", right}, {"rows", rows}, {"share", percent_text(1.0 * right / rows)}}});
  if (without > 0)
    cards.rules_caption += ' ' + texts.plain({"cards.rules.without", {{"clusters", without}}});
}

}  // namespace cp::inline analysis
