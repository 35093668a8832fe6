#include <algorithm>
#include <cmath>

#include "analysis/describing/description.hpp"
#include "analysis/describing/wording.hpp"
#include "core/story.hpp"

namespace cp::inline analysis {
namespace {

// In deviations.
constexpr double kLeastForFirst = 0.3;
constexpr double kLeastForSecond = 0.5;
constexpr double kVery = 2;
/// Of the first trait's strength.
constexpr double kShareForSecond = 0.6;
/// Columns that rise together say the same, so a second trait that goes another way is preferred.
constexpr double kContrastBonus = 1.25;
constexpr int kMostTraits = 3;

/// The words that could name a group, the best first, and how many of them do.
struct Traits {
  std::vector<std::string> words;
  int used = 0;

  std::vector<std::string> name() const { return {words.begin(), words.begin() + used}; }
  bool reads_like(const Traits& other) const {
    return std::ranges::is_permutation(name(), other.name());
  }
};

std::string trait_words(const Texts& texts, const Summary& summary, int group) {
  const OwnColumn& column = *summary.column;
  Record values{{"column", short_title(texts, column)}};
  if (summary.is_category()) {
    values.set("category", std::string(column.text(summary.favourite(group))));
    return texts.plain({"cards.trait.category", values});
  }
  const double score = summary.score(group);
  if (column.kind == Column::Kind::date)
    return texts.plain({score > 0 ? "cards.trait.late" : "cards.trait.early", values});
  if (std::abs(score) >= kVery)
    return texts.plain({score > 0 ? "cards.trait.very_high" : "cards.trait.very_low", values});
  return texts.plain({score > 0 ? "cards.trait.high" : "cards.trait.low", values});
}

Traits traits_of(const Texts& texts, const Summaries& summaries, const Groups& groups, int group) {
  const bool any_feature =
      std::ranges::any_of(summaries, [](const Summary& each) { return each.column->feature; });
  const auto direction = [&](int j) {
    return summaries[j].is_category() ? 0 : std::copysign(1, summaries[j].score(group));
  };
  std::vector<double> strengths(summaries.size());
  for (int j = 0; j < count(summaries); ++j) {
    const Summary& summary = summaries[j];
    // A category names a cluster only if most of its rows have it.
    if ((summary.column->feature || !any_feature) &&
        (!summary.is_category() || summary.share(group, summary.favourite(group)) > 0.5))
      strengths[j] = summary.weight(group, groups);
  }
  if (summaries.empty()) return {};
  const int first = heaviest(strengths, 1)[0];
  std::vector<double> ranks = strengths;
  for (int j = 0; j < count(ranks); ++j) {
    if (j == first || direction(j) != direction(first)) ranks[j] *= kContrastBonus;
  }
  Traits traits;
  for (const int j : heaviest(ranks, kMostTraits)) {
    if (strengths[j] < kLeastForFirst) break;
    traits.words.push_back(trait_words(texts, summaries[j], group));
    const bool strong =
        strengths[j] >= std::max(kLeastForSecond, kShareForSecond * strengths[first]);
    if (traits.used == 0 || (count(traits.words) == 2 && strong)) ++traits.used;
  }
  return traits;
}

/// Which of them read like another.
std::vector<bool> alike(const std::vector<Traits>& all) {
  std::vector<bool> found(all.size());
  for (int i = 0; i < count(all); ++i) {
    for (int j = 0; j < i; ++j) {
      if (all[i].reads_like(all[j])) found[i] = found[j] = true;
    }
  }
  return found;
}

}  // namespace

std::vector<std::string> made_names(const Description& description, const Summaries& summaries) {
  const Groups& groups = description.groups;
  const Texts& texts = description.texts;
  std::vector<Traits> all;
  for (int group = 0; group < groups.size() && groups.labels[group] != kNoise; ++group)
    all.push_back(traits_of(texts, summaries, groups, group));
  std::vector<bool> doubled = alike(all);
  for (int round = 1; round < kMostTraits; ++round) {
    for (int i = 0; i < count(all); ++i) {
      if (doubled[i] && all[i].used < count(all[i].words)) ++all[i].used;
    }
    doubled = alike(all);
  }
  const bool detects = description.inquiry.estimator.spec.kind == Spec::Kind::detect;
  std::vector<std::string> names(groups.size(), texts[detects ? "cards.anomalies" : "cards.noise"]);
  for (int i = 0; i < count(all); ++i) {
    std::string& name = names[i] = joined(all[i].name(), ", ");
    const bool measured =
        groups.sizes[i] >= description.least_rows &&
        std::ranges::any_of(summaries, [](const Summary& each) { return each.column->feature; });
    if (detects) {
      name = texts["cards.normal"];
    } else if (groups.sizes[i] == count(groups.of_row)) {
      name = texts["cards.everything"];
    } else if (name.empty()) {
      name = texts.plain({measured && !doubled[i] ? "cards.average" : "cards.numbered",
                          {{"label", groups.labels[i]}}});
    } else if (doubled[i]) {
      name += " (" + std::to_string(groups.labels[i]) + ')';
    }
    if (name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
  }
  return names;
}

}  // namespace cp::inline analysis
