// Density-reachability and density-connectedness, as Ester, Kriegel, Sander and Xu define them:
// q is reachable from p if a chain of hops within eps leads from p to q, and each hop leaves a core
// point; two points are connected if both are reachable from a third.
#include "analysis/inspection.hpp"
#include "cluster/density/dbscan/dbscan.hpp"
#include "cluster/density/dbscan/dbscan_attributes.hpp"
#include "cluster/density/neighbourhood_story.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/search/neighbours.hpp"
#include "spatial/search/shrinking_tree.hpp"

namespace cp::inline analysis {
namespace {

using Rows = std::vector<int>;

constexpr int kMostListed = 12;
constexpr int kMostMarked = 400;

class Reachability {
 public:
  Reachability(const Inquiry& inquiry, Panel& panel)
      : panel_(panel),
        X_(inquiry.points()),
        labels_(inquiry.model[kLabels]),
        roles_(inquiry.model[kRoles]),
        eps_(inquiry.arguments.read<DbscanOptions>().eps),
        index_(X_, read_metric(inquiry.arguments)) {}

  Run explain_one(int row) {
    list_neighbours(row);
    if (labels_[row] < 0) co_return;
    int start = 0;
    while (!is_core(start) || labels_[start] != labels_[row]) ++start;
    const Rows claims = claimants(row);
    if (count(claims) > 1) {
      Value::List clusters;
      for (const int core : claims) clusters.emplace_back(labels_[core]);
      say("point.contested", {{"point", row}, {"clusters", clusters}, {"cluster", labels_[row]}});
    }
    Rows chain{row};
    if (start != row) co_await find_chain(start, row, chain);
    say(start == row ? "point.first_core" : "point.chain",
        {{"point", row}, {"start", start}, {"cluster", labels_[row]}, {"hops", count(chain) - 1}});
    draw_chain(chain);
  }

  Run explain_two(int a, int b) {
    const Rows of_a = claimants(a);
    const Rows of_b = claimants(b);
    const auto shared = std::ranges::find_first_of(
        of_a, of_b, [this](int p, int q) { return labels_[p] == labels_[q]; });
    const bool connected = shared != of_a.end();
    if (!draw_neighbourhood(a, false).contains(b)) mention_rounding(a, b);
    draw_neighbourhood(b, false);
    // A core point is its own claimant, so the chain starts at one of the two if it can.
    const int witness = !connected ? -1 : is_core(b) && !is_core(a) ? b : *shared;
    say(connected ? "point.connected" : "point.unconnected",
        {{"a", a}, {"b", b}, {"witness", witness}});
    for (const auto& [from, to] : {std::pair{a, b}, std::pair{b, a}}) {
      say(!is_core(from) ? "point.not_from_border"
          : connected    ? "point.reachable"
                         : "point.no_chain",
          {{"from", from}, {"to", to}});
      if (!connected || to == witness) continue;
      Rows chain;
      co_await find_chain(witness, to, chain);
      draw_chain(chain);
    }
    if (connected && is_core(a) != is_core(b)) say("point.one_way", {});
  }

  Run mark_contested() {
    Segments claims{.style = Segments::Style::dashed};
    int contested = 0;
    for (int row = 0, seen = 0; row < X_.rows; ++row) {
      if (roles_[row] != static_cast<int>(Role::border)) continue;
      if (++seen % 256 == 0) co_yield Checkpoint{1.0 * row / X_.rows};
      const Rows cores = claimants(row);
      if (count(cores) < 2 || ++contested > kMostMarked) continue;
      panel_.marks.highlighted.push_back(row);
      for (const int core : cores) add_segment(claims, X_, core, row, labels_[core]);
    }
    panel_.marks.segments.push_back(std::move(claims));
    if (contested > 0) say("point.all_contested", {{"count", contested}});
  }

 private:
  struct Near {
    std::vector<Neighbour> all;

    bool contains(int row) const { return std::ranges::count(all, row, &Neighbour::row) > 0; }
  };

  bool is_core(int row) const { return roles_[row] == static_cast<int>(Role::core); }
  double distance(int a, int b) const {
    return index_.metric().distance(X_.row(a), X_.row(b), X_.cols);
  }
  void say(const char* key, Record values) { panel_.notes.push_back({key, std::move(values)}); }

  /// The nearest core point of each cluster that reaches a row.
  Rows claimants(int row) const {
    if (is_core(row)) return {row};
    Rows cores;
    for (const Neighbour& near : index_.within(X_.row(row), eps_)) {
      const auto same = [&](int core) { return labels_[core] == labels_[near.row]; };
      if (is_core(near.row) && std::ranges::none_of(cores, same)) cores.push_back(near.row);
    }
    return cores;
  }

  /// A chain with the fewest hops. `to` is reachable from `from`.
  Run find_chain(int from, int to, Rows& chain) const {
    const Matrix places = index_.metric().embed(X_);
    ShrinkingTree unseen(index_.tree(), index_.metric(), eps_);
    Rows parents(X_.rows, -1);
    Rows queue{from};
    Pace pace;
    for (int next = 0; next < count(queue) && parents[to] < 0; ++next) {
      const int row = queue[next];
      if (!is_core(row)) continue;
      const int known = count(queue);
      unseen.take_within(places.row(row), queue, pace);
      for (int i = known; i < count(queue); ++i) parents[queue[i]] = row;
      if (pace.due()) co_yield Checkpoint{};
    }
    chain = {to};
    while (chain.back() != from && parents[chain.back()] >= 0)
      chain.push_back(parents[chain.back()]);
    std::ranges::reverse(chain);
  }

  void draw_chain(const Rows& chain) {
    if (count(chain) < 2) return;
    Segments arrows{.style = Segments::Style::arrow};
    for (int i = 1; i < count(chain); ++i) add_segment(arrows, X_, chain[i - 1], chain[i], -1);
    panel_.marks.segments.push_back(std::move(arrows));
    if (count(chain) > kMostListed) return;
    Sheet& sheet =
        add_sheet(panel_, {"point.hops", {{"eps", eps_}}},
                  {word_cell("point.from"), word_cell("point.to"), word_cell("point.distance")});
    for (int i = 1; i < count(chain); ++i) {
      add_row(
          sheet,
          {names_cell({chain[i - 1]}), names_cell({chain[i]}), {distance(chain[i - 1], chain[i])}},
          chain[i]);
    }
  }

  Near draw_neighbourhood(int row, bool spokes) {
    Near near{index_.within(X_.row(row), eps_)};
    Rows rows;
    for (const Neighbour& each : near.all) {
      if (spokes) rows.push_back(each.row);
    }
    Marks marks = neighbourhood_marks(X_, index_.metric(), row, eps_, labels_[row], rows);
    panel_.marks.balls.push_back(std::move(marks.balls.front()));
    for (Segments& each : marks.segments) panel_.marks.segments.push_back(std::move(each));
    return near;
  }

  void mention_rounding(int a, int b) {
    if (nearly_at(distance(a, b), eps_))
      say("point.rounding", {{"a", a}, {"b", b}, {"distance", distance(a, b)}, {"eps", eps_}});
  }

  void list_neighbours(int row) {
    const Near near = draw_neighbourhood(row, true);
    const int within = count(near.all);
    if (within < std::min(X_.rows, kMostMarked)) {
      const int next = index_.nearest(X_.row(row), within + 1).back().row;
      if (!near.contains(next)) mention_rounding(row, next);
    }
    Sheet& sheet = add_sheet(
        panel_,
        {within > kMostListed ? "point.nearest_neighbours" : "point.neighbours",
         {{"point", row}, {"count", within}, {"listed", kMostListed}}},
        {{}, word_cell("point.distance"), word_cell("table.role"), word_cell("probe.cluster")});
    for (int i = 0; i < std::min(within, kMostListed); ++i) {
      const auto [gap, other] = near.all[i];
      add_row(sheet,
              {names_cell({other}),
               {gap},
               role_cell(static_cast<Role>(roles_[other])),
               labels_[other] < 0 ? Cell{} : cluster_cell(labels_[other])},
              other);
    }
  }

  Panel& panel_;
  const Matrix& X_;
  const Rows& labels_;
  const Rows& roles_;
  double eps_;
  NeighbourIndex index_;
};

}  // namespace

Run explain_reachability(const Inquiry& inquiry, Panel& panel) {
  Reachability reachability(inquiry, panel);
  co_yield Checkpoint{};
  const Rows& selected = inquiry.query.selected;
  if (count(selected) == 1) co_await reachability.explain_one(selected[0]);
  if (count(selected) == 2) co_await reachability.explain_two(selected[0], selected[1]);
  co_await reachability.mark_contested();
}

}  // namespace cp::inline analysis
