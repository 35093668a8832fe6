#include "cluster/hierarchy/cut.hpp"

#include <algorithm>

#include "core/matrix.hpp"

namespace cp::inline cluster {
namespace {

// Labels are places in a heap, so it is spelt out: standard libraries arrange theirs differently.
void rise(std::vector<int>& heap, int place) {
  for (; place > 0 && heap[place] > heap[(place - 1) / 2]; place = (place - 1) / 2) {
    std::swap(heap[place], heap[(place - 1) / 2]);
  }
}

void sink(std::vector<int>& heap) {
  for (int place = 0, child = 1; child < count(heap); place = child, child = 2 * child + 1) {
    if (child + 1 < count(heap) && heap[child + 1] > heap[child]) ++child;
    if (heap[place] > heap[child]) return;
    std::swap(heap[place], heap[child]);
  }
}

}  // namespace

int clusters_below(const std::vector<Merge>& merges, double threshold) {
  int done = 0;
  while (done < count(merges) && merges[done].height < threshold) ++done;
  return count(merges) + 1 - done;
}

std::vector<int> cluster_nodes(const std::vector<Merge>& merges, int clusters) {
  const int rows = count(merges) + 1;
  std::vector<int> heap{2 * rows - 2};
  while (count(heap) < clusters) {
    const Merge& latest = merges[heap[0] - rows];
    heap.push_back(latest.left);
    rise(heap, count(heap) - 1);
    heap[0] = latest.right;
    sink(heap);
  }
  return heap;
}

std::vector<int> cut_labels(const std::vector<Merge>& merges, int clusters) {
  const int rows = count(merges) + 1;
  std::vector<int> labels(2 * rows - 1);
  int label = 0;
  for (const int node : cluster_nodes(merges, clusters)) labels[node] = label++;
  for (int i = rows - clusters - 1; i >= 0; --i) {
    labels[merges[i].left] = labels[merges[i].right] = labels[rows + i];
  }
  labels.resize(rows);
  return labels;
}

}  // namespace cp::inline cluster
