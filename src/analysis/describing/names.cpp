#include <algorithm>
#include <cmath>

#include "analysis/describing/description.hpp"
#include "analysis/describing/wording.hpp"
#include "core/story.hpp"
#include "core/text.hpp"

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
/// In bytes. A second column that goes the same way adds too little for a name longer than this.
constexpr int kLongestPair = 26;

/// One way in which a group stands out: the key of its text, and that text's values.
struct Trait {
  std::string key;
  std::string column;
  std::string category;

  bool operator==(const Trait&) const = default;
};

/// Those that could name a group, the best first, and how many of them do.
struct Traits {
  std::vector<Trait> all;
  int used = 0;

  bool reads_like(const Traits& other) const {
    return std::is_permutation(all.begin(), all.begin() + used, other.all.begin(),
                               other.all.begin() + other.used);
  }
  /// Two that go the same way are said once, as in "high price and weight".
  std::string name(const Texts& texts) const {
    std::vector<std::string> parts;
    for (int i = 0; i < used; ++i) {
      auto [key, column, category] = all[i];
      if (category.empty() && i + 1 < used && all[i + 1].key == key)
        column =
            texts.plain({"cards.trait.both", {{"first", column}, {"second", all[++i].column}}});
      parts.push_back(texts.plain({key, {{"column", column}, {"category", category}}}));
    }
    return joined(parts, ", ");
  }
};

Trait trait_of(const Texts& texts, const Summary& summary, int group) {
  const OwnColumn& column = *summary.column;
  const std::string title = short_title(texts, column);
  if (summary.is_category())
    return {"cards.trait.category", title, std::string(column.text(summary.favourite(group)))};
  const double score = summary.score(group);
  if (column.kind == Column::Kind::date)
    return {score > 0 ? "cards.trait.late" : "cards.trait.early", title};
  if (std::abs(score) >= kVery)
    return {score > 0 ? "cards.trait.very_high" : "cards.trait.very_low", title};
  return {score > 0 ? "cards.trait.high" : "cards.trait.low", title};
}

/// Whether another cluster has still more of what marks this one in a column.
bool is_outdone(const Summary& summary, const Groups& groups, int group) {
  const int code = summary.is_category() ? summary.favourite(group) : -1;
  const auto score = [&](int of) { return code < 0 ? summary.score(of) : summary.score(of, code); };
  for (int other = 0; other < groups.size(); ++other) {
    if (groups.labels[other] != kNoise && score(other) / score(group) > 1) return true;
  }
  return false;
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
    traits.all.push_back(trait_of(texts, summaries[j], group));
    if (count(traits.all) == 1) traits.used = 1;
    if (count(traits.all) != 2) continue;
    const Trait& one = traits.all[0];
    const Trait& two = traits.all[1];
    const bool strong =
        strengths[j] >= std::max(kLeastForSecond, kShareForSecond * strengths[first]);
    const bool wordy = one.key == two.key && count(one.column) + count(two.column) > kLongestPair;
    if ((strong && !wordy) || is_outdone(summaries[first], groups, group)) traits.used = 2;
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
      if (doubled[i] && all[i].used < count(all[i].all)) ++all[i].used;
    }
    doubled = alike(all);
  }
  const bool detects = description.inquiry.estimator.spec.kind == Spec::Kind::detect;
  std::vector<std::string> names(groups.size(), texts[detects ? "cards.anomalies" : "cards.noise"]);
  for (int i = 0; i < count(all); ++i) {
    std::string& name = names[i] = all[i].name(texts);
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
