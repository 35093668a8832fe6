#include "app/view/cluster_names.hpp"

#include <algorithm>
#include <map>

namespace cp::inline app {
namespace {

constexpr int kAnchors = 48;
constexpr double kLeastSimilarity = 1.0 / 3;

std::vector<int> cluster_sizes(std::span<const int> labels) {
  std::vector<int> sizes;
  for (const int label : labels) {
    if (label >= count(sizes)) sizes.resize(label + 1);
    if (label >= 0) ++sizes[label];
  }
  return sizes;
}

}  // namespace

std::string cluster_name(const Texts& texts, const Track& track, int label) {
  if (label < 0) return texts["role.noise"];
  if (label < count(track.names) && !track.names[label].empty()) return track.names[label];
  return texts.plain({"cards.numbered", {{"label", label}}});
}

std::vector<int> named_clusters(std::span<const GivenName> names, std::span<const int> labels) {
  std::vector<int> clusters(names.size(), -1);
  if (names.empty()) return clusters;
  const std::vector<int> sizes = cluster_sizes(labels);
  std::multimap<int, std::pair<int, int>> best_first;
  for (int i = 0; i < count(names); ++i) {
    const GivenName& name = names[i];
    std::map<int, int> votes;
    for (const int row : name.rows) {
      if (row < count(labels) && labels[row] >= 0) ++votes[labels[row]];
    }
    for (const auto& [label, anchors] : votes) {
      const double share = 1.0 * anchors / count(name.rows);
      const double both = std::min(share * name.size, 1.0 * sizes[label]);
      const double similarity = name.size > 0 ? both / (name.size + sizes[label] - both) : share;
      if (similarity >= kLeastSimilarity)
        best_first.emplace(static_cast<int>(-1e6 * similarity), std::pair{i, label});
    }
  }
  for (const auto& [rank, pair] : best_first) {
    const auto [i, label] = pair;
    if (clusters[i] < 0 && std::ranges::count(clusters, label) == 0) clusters[i] = label;
  }
  return clusters;
}

void rename_cluster(Scene& scene, std::span<const int> labels, int label, const std::string& name) {
  if (count(name) > kLongestClusterName)
    throw Error(Error::kInvalidParameter, {"cards.error.long", {{"limit", kLongestClusterName}}});
  std::vector<GivenName>& names = scene.data.cluster_names;
  const std::vector<int> clusters = named_clusters(names, labels);
  // A name that no cluster has now may be given anew.
  for (int i = count(names) - 1; i >= 0; --i) {
    if (clusters[i] == label || (clusters[i] < 0 && names[i].name == name))
      names.erase(names.begin() + i);
  }
  if (name.empty()) return;
  if (count(names) >= kMostClusterNames)
    throw Error(Error::kTooLarge, {"cards.error.many", {{"limit", kMostClusterNames}}});
  GivenName& given = names.emplace_back(GivenName{name});
  given.size = static_cast<int>(std::ranges::count(labels, label));
  for (int row = 0, seen = 0; row < count(labels); ++row) {
    if (labels[row] == label && 1.0 * kAnchors * seen++ >= 1.0 * given.size * count(given.rows))
      given.rows.push_back(row);
  }
}

}  // namespace cp::inline app
