#include "analysis/choosing/verdict/verdict.hpp"

#include <algorithm>

namespace cp::inline analysis {

const char* Verdict::kind_name() const {
  constexpr const char* kNames[] = {"none", "uneven", "rough", "clear"};
  return kNames[static_cast<int>(kind)];
}

double chance_gap(const GapCurve& curve, int i) {
  // The data gets more starts than the references, which alone is worth a little.
  constexpr double kLeastGap = 0.03;
  constexpr double kErrors = 2.5;
  return kLeastGap + kErrors * curve.error[i];
}

Verdict judge(const GapCurve& curve) {
  std::vector<int> beyond_chance;
  for (int i = 1; i < count(curve.gap); ++i) {
    if (curve.gap[i] > chance_gap(curve, i)) beyond_chance.push_back(i);
  }
  if (beyond_chance.empty()) return {};
  const int top = std::ranges::max(beyond_chance, {}, [&](int i) { return curve.gap[i]; });
  const int chosen = *std::ranges::find_if(
      beyond_chance, [&](int i) { return curve.gap[i] >= curve.gap[top] - curve.error[top]; });

  int groups = 1;
  for (const int i : beyond_chance) {
    if (i <= chosen) groups = std::max(groups, curve.groups[i]);
  }
  for (; groups > 1; --groups) {
    if (curve.groups[groups - 1] == groups && curve.gap[groups - 1] > 0)
      return {Verdict::Kind::clear, groups, chosen + 1};
    // Among so many clusters, a valley that shows at only one k may be chance.
    if (std::ranges::count_if(beyond_chance, [&](int i) { return curve.groups[i] >= groups; }) > 1)
      return {Verdict::Kind::rough, groups, chosen + 1};
  }
  return {Verdict::Kind::uneven, 1, chosen + 1};
}

}  // namespace cp::inline analysis
