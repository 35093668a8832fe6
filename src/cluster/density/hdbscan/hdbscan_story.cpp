#include "cluster/density/hdbscan/hdbscan_story.hpp"

#include <algorithm>
#include <array>

#include "cluster/density/neighbourhood_story.hpp"
#include "cluster/label_counts.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/spanning/disjoint_sets.hpp"

namespace cp::inline cluster {
namespace {

// The densest point, the sparsest point, and all points.
constexpr int kCoreSteps = 3;
constexpr int kMaxBalls = 300;
constexpr int kMaxEdges = 20'000;

class HdbscanStory : public Story {
 public:
  HdbscanStory(std::shared_ptr<const Matrix> X, const HdbscanOptions& options, HdbscanResult result)
      : X_(std::move(X)), options_(options), result_(std::move(result)) {}

  int steps() const override { return last_edge_step() + count(clusters()) + 1; }

  Caption caption(int step) const override {
    if (step <= kCoreSteps) return core_caption(step);
    if (step <= last_edge_step()) return edge_caption(result_.edges[step - kCoreSteps - 1]);
    if (step < steps()) return verdict_caption(cluster_at(step));
    const int found = count_clusters(result_.labels);
    const char* key = found == 0                               ? "hdbscan.step.all_noise"
                      : options_.cluster_selection_epsilon > 0 ? "hdbscan.step.done_epsilon"
                                                               : "hdbscan.step.done";
    return {{key,
             {{"clusters", found},
              {"noise", count_noise(result_.labels)},
              {"epsilon", options_.cluster_selection_epsilon},
              {"min_cluster_size", options_.min_cluster_size}}},
            6};
  }

  Frame frame(int step) const override {
    if (step <= kCoreSteps) return core_frame(step);
    if (step <= last_edge_step()) return tree_frame(step - kCoreSteps);
    if (step < steps()) return verdict_frame(cluster_at(step));
    Frame frame{.labels = result_.labels};
    // A weak member still shows which cluster it is in.
    for (const double p : result_.probabilities) {
      frame.strengths.push_back(static_cast<float>(0.25 + 0.75 * p));
    }
    frame.figures = outcome_figures(frame.labels);
    return frame;
  }

  std::optional<Insight> inspect(int row) const override {
    const int label = result_.labels[row];
    return Insight{{label < 0 ? "hdbscan.inspect.noise" : "hdbscan.inspect.member",
                    {{"point", row},
                     {"core", cores()[row]},
                     {"cluster", label},
                     {"probability", result_.probabilities[row]}}},
                   core_distance_marks(*X_, options_.metric, row, cores()[row], label)};
  }

 private:
  const std::vector<double>& cores() const { return result_.core_distances; }
  const std::vector<CondensedTree::Cluster>& clusters() const { return result_.tree.clusters; }
  int last_edge_step() const { return kCoreSteps + count(result_.edges); }
  int cluster_at(int step) const { return steps() - 1 - step; }

  int densest() const {
    return static_cast<int>(std::ranges::min_element(cores()) - cores().begin());
  }
  int sparsest() const {
    return static_cast<int>(std::ranges::max_element(cores()) - cores().begin());
  }

  Caption core_caption(int step) const {
    constexpr std::array kKeys{"hdbscan.step.densest", "hdbscan.step.sparsest",
                               "hdbscan.step.cores"};
    return {{kKeys[step - 1],
             {{"point", step == 1 ? densest() : sparsest()},
              {"least", cores()[densest()]},
              {"most", cores()[sparsest()]},
              {"min_samples", options_.min_samples}}},
            step < kCoreSteps ? 1 : 2};
  }

  Frame core_frame(int step) const {
    Frame frame{.figures = {{"hdbscan.figure.least_core", cores()[densest()]},
                            {"hdbscan.figure.most_core", cores()[sparsest()]}}};
    if (step < kCoreSteps) {
      const int row = step == 1 ? densest() : sparsest();
      frame.marks = core_distance_marks(*X_, options_.metric, row, cores()[row], kNoise);
      return frame;
    }
    for (int row = 0; row < X_->rows; row += 1 + (X_->rows - 1) / kMaxBalls) {
      Ball ball = metric_ball(options_.metric, X_->point(row), cores()[row]);
      ball.key = row + 1;
      ball.opacity = 0.25;
      frame.marks.balls.push_back(std::move(ball));
    }
    return frame;
  }

  Caption edge_caption(const Edge& edge) const {
    const double distance =
        options_.metric.distance(X_->row(edge.from), X_->row(edge.to), X_->cols);
    const int sparser = cores()[edge.from] > cores()[edge.to] ? edge.from : edge.to;
    const bool by_core = cores()[sparser] > distance / options_.alpha;
    return {{by_core ? "hdbscan.step.edge_by_core" : "hdbscan.step.edge",
             {{"from", edge.from},
              {"to", edge.to},
              {"weight", edge.weight},
              {"distance", distance},
              {"sparser", sparser}}},
            3};
  }

  /// The first `edges` edges, coloured where both ends have the same label.
  Segments tree_marks(int edges, const std::vector<int>& labels) const {
    Segments tree;
    for (int i = std::max(0, edges - kMaxEdges); i < edges; ++i) {
      const auto [from, to, weight] = result_.edges[i];
      add_segment(tree, *X_, from, to, labels[from] == labels[to] ? labels[to] : kNoise);
    }
    return tree;
  }

  Frame tree_frame(int edges) const {
    DisjointSets groups(X_->rows);
    for (int i = 0; i < edges; ++i) groups.unite(result_.edges[i].from, result_.edges[i].to);
    Frame frame{.labels = std::vector(X_->rows, kUnassigned)};
    int large_groups = 0;
    for (int row = 0; row < X_->rows; ++row) {
      if (groups.size_of(row) < options_.min_cluster_size) continue;
      if (groups.find(row) == row) ++large_groups;
      if (result_.labels[row] >= 0) frame.labels[row] = result_.labels[row];
    }

    const auto [from, to, weight] = result_.edges[edges - 1];
    Segments newest{.style = Segments::Style::strong};
    add_segment(newest, *X_, from, to, kNoise);
    frame.marks.segments = {tree_marks(edges, frame.labels), std::move(newest)};
    frame.marks.highlighted = {from, to};
    for (const int row : {from, to}) {
      frame.marks.balls.push_back(metric_ball(options_.metric, X_->point(row), cores()[row]));
      frame.marks.balls.back().key = count(frame.marks.balls) - 1;
    }
    frame.figures = {{"hdbscan.figure.edges", edges},
                     {"hdbscan.figure.weight", weight},
                     {"hdbscan.figure.large_groups", large_groups}};
    return frame;
  }

  Caption verdict_caption(int id) const {
    constexpr std::array kKeys{"hdbscan.step.leaf", "hdbscan.step.steadier",
                               "hdbscan.step.less_steady", "hdbscan.step.too_large",
                               "hdbscan.step.not_leaf"};
    const auto [kind, rival] = result_.verdicts[id];
    const CondensedTree::Cluster& cluster = clusters()[id];
    const char* key = id == 0 && kind == Verdict::Kind::barred ? "hdbscan.step.root"
                                                               : kKeys[static_cast<int>(kind)];
    return {{key,
             {{"size", cluster.size},
              {"born", 1 / cluster.birth},
              {"dies", 1 / cluster.death},
              {"stability", cluster.stability},
              {"rival", rival},
              {"max_cluster_size", options_.max_cluster_size}}},
            kind == Verdict::Kind::leaf ? 4 : 5};
  }

  /// A selected cluster has its final label; the others take the labels after those.
  std::vector<int> cluster_colours() const {
    std::vector<int> colours(clusters().size());
    int next = 0;
    for (const bool selected : {true, false}) {
      for (int id = 0; id < count(colours); ++id) {
        if ((result_.holders[id] == id) == selected) colours[id] = next++;
      }
    }
    return colours;
  }

  // The choice so far, with the cluster that is being judged in full colour.
  Frame verdict_frame(int judged) const {
    std::vector<bool> chosen(clusters().size());
    chosen[judged] = true;
    const std::vector<int> inside = highest_chosen(result_.tree, chosen);
    for (int id = judged; id < count(chosen); ++id) chosen[id] = result_.verdicts[id].wins();
    const std::vector<int> holders = highest_chosen(result_.tree, chosen);
    const std::vector<int> colours = cluster_colours();

    Frame frame;
    for (const int id : result_.tree.last_cluster) {
      frame.labels.push_back(holders[id] < 0 ? kUnassigned : colours[holders[id]]);
      frame.strengths.push_back(inside[id] < 0 ? 0.35F : 1.0F);
    }
    frame.marks.segments = {tree_marks(count(result_.edges), frame.labels)};
    frame.marks.segments[0].style = Segments::Style::faint;
    int kept = 0;
    for (int id = 0; id < count(holders); ++id) kept += holders[id] == id ? 1 : 0;
    frame.figures = {{"figure.clusters", kept},
                     {"hdbscan.figure.stability", clusters()[judged].stability}};
    return frame;
  }

  std::shared_ptr<const Matrix> X_;
  HdbscanOptions options_;
  HdbscanResult result_;
};

}  // namespace

std::unique_ptr<Story> hdbscan_story(std::shared_ptr<const Matrix> X, const HdbscanOptions& options,
                                     HdbscanResult result) {
  return std::make_unique<HdbscanStory>(std::move(X), options, std::move(result));
}

}  // namespace cp::inline cluster
