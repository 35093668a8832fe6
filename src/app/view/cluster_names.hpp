#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/client/track.hpp"
#include "texts/texts.hpp"

// A name that a user gives is tied to a sample of its cluster's rows. So it finds that cluster in
// any later result, whatever number it has there.
namespace cp::inline app {

/// In bytes.
inline constexpr int kLongestClusterName = 200;
inline constexpr int kMostClusterNames = 200;

/// Its name in `Track::names`, or else "Cluster 2", or the word for noise.
std::string cluster_name(const Texts& texts, const Track& track, int label);

/// For each name, the cluster that has it, or -1. Pairs are made in order of their Jaccard
/// similarity, which must be at least a third. No cluster has two names.
std::vector<int> named_clusters(std::span<const GivenName> names, std::span<const int> labels);

/// An empty name takes the given one away. Throws `Error`.
void rename_cluster(Scene& scene, std::span<const int> labels, int label, const std::string& name);

}  // namespace cp::inline app
