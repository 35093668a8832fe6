// DBSCAN by hand: each point's role, the number of clusters, and each point's cluster.
#include "analysis/exercises/by_hand_topic.hpp"
#include "cluster/density/dbscan/dbscan.hpp"
#include "cluster/density/dbscan/dbscan_attributes.hpp"
#include "cluster/label_counts.hpp"

namespace cp::inline analysis {
namespace {

using Rows = std::vector<int>;

class Density {
 public:
  explicit Density(const Inquiry& fitted)
      : X_(fitted.points()),
        precision_(X_),
        options_(fitted.arguments.read<DbscanOptions>()),
        labels_(fitted.model[kLabels]),
        roles_(fitted.model[kRoles]),
        cores_(fitted.model[kCoreRows]) {
    for (int row = 0; row < X_.rows; ++row)
      near_.push_back(clearly_within(X_, X_.point(row), options_.eps, "eps"));
  }

  /// Whether core points of two clusters reach some border point.
  bool contested() const {
    for (int row = 0; row < X_.rows; ++row) {
      for (int c = 0; c < count_clusters(labels_); ++c) {
        if (c != labels_[row] && reaches(c, row)) return true;
      }
    }
    return false;
  }

  Quiz quiz() const {
    Quiz quiz{X_, {"by-hand.dbscan.intro", settings()}};
    Board board{std::vector(X_.rows, kUnassigned), std::vector(X_.rows, Role::unvisited)};
    for (int row = 0; row < X_.rows; ++row) {
      quiz.questions.push_back(role_question(row, board));
      board.roles[row] = role(row);
    }
    quiz.questions.push_back(count_question(board));
    for (int row = 0; row < X_.rows && !cores_.empty(); ++row) {
      quiz.questions.push_back(cluster_question(row, board));
      board.labels[row] = labels_[row];
    }
    board.labels = labels_;
    quiz.finished = std::move(board);
    return quiz;
  }

 private:
  Role role(int row) const { return static_cast<Role>(roles_[row]); }
  double distance(int a, int b) const { return distance_of(X_.point(a), X_.point(b)); }
  Record settings() const { return {{"eps", options_.eps}, {"min_samples", options_.min_samples}}; }

  /// The nearest core point of a cluster, or with `kNoise` of any; -1 if there is none.
  int nearest_core(int row, int cluster) const {
    int nearest = -1;
    for (const int core : cores_) {
      if (cluster != kNoise && labels_[core] != cluster) continue;
      if (nearest < 0 || distance(row, core) < distance(row, nearest)) nearest = core;
    }
    return nearest;
  }

  bool reaches(int cluster, int row) const {
    return std::ranges::any_of(near_[row], [&](int other) {
      return role(other) == Role::core && labels_[other] == cluster;
    });
  }

  /// The values that any sentence about a point may use.
  Record facts(int row, int core) const {
    Record values = settings();
    values.merge({{"point", row},
                  {"at", precision_.shown(X_.point(row))},
                  {"near", near_[row]},
                  {"count", count(near_[row])}});
    if (core < 0) return values;
    values.merge({{"core", core}, {"distance", distance(row, core)}, {"cluster", labels_[core]}});
    return values;
  }

  Question about(int row, const char* title, const char* prompt, Board board) const {
    board.marks.highlighted = {row};
    board.marks.balls = {{X_.point(row), options_.eps}};
    Record given = settings();
    given.merge({{"point", row}, {"at", precision_.shown(X_.point(row))}});
    return {.title = {title},
            .label = {"by-hand.point", {{"point", row}}},
            .prompt = {prompt, std::move(given)},
            .board = std::move(board)};
  }

  Question role_question(int row, const Board& board) const {
    constexpr const char* kWorkings[] = {"by-hand.dbscan.core", "by-hand.dbscan.border",
                                         "by-hand.dbscan.noise"};
    Question question = about(row, "by-hand.dbscan.role.title", "by-hand.dbscan.role", board);
    for (const Role each : {Role::core, Role::border, Role::noise})
      question.options.push_back({.name = role_cell(each).text, .right = each == role(row)});
    const int core = nearest_core(row, kNoise);
    question.working = {core < 0 ? "by-hand.dbscan.no_core" : kWorkings[roles_[row]],
                        facts(row, core)};
    Rows measured = near_[row];
    if (role(row) == Role::noise && core >= 0) measured.push_back(core);
    question.measures = measures_to(X_, measured, X_.point(row));
    return question;
  }

  Question count_question(const Board& board) const {
    Rows of_cores(X_.rows, kNoise);
    for (const int core : cores_) of_cores[core] = labels_[core];
    const int clusters = count_clusters(labels_);
    return number_question(
        {.title = {"by-hand.dbscan.count.title"},
         .label = {"by-hand.dbscan.count.label"},
         .prompt = {"by-hand.dbscan.count", settings()},
         .board = board,
         .working = {clusters > 0 ? "by-hand.dbscan.chains" : "by-hand.dbscan.no_chains",
                     {{"groups", named_groups(of_cores)}, {"clusters", clusters}}}},
        clusters, 0);
  }

  Question cluster_question(int row, const Board& board) const {
    Question question = about(row, "by-hand.dbscan.cluster.title", "by-hand.dbscan.cluster", board);
    const int own = labels_[row];
    for (int c = 0; c < count_clusters(labels_); ++c) {
      Option option{.name = {"by-hand.cluster", {{"cluster", c}}},
                    .places = Matrix(0, 2),
                    .label = c,
                    .right = reaches(c, row)};
      for (int earlier = 0; earlier < row; ++earlier) {
        if (labels_[earlier] == c) option.places.append_row(X_.row(earlier));
      }
      // A cluster that no answer has named yet is explained by the working.
      if (!option.right && !option.places.empty()) {
        const int core = nearest_core(row, c);
        option.why_not = {"by-hand.dbscan.unreached", facts(row, core)};
        option.measures = {measure(X_.point(row), X_.point(core), c)};
      }
      question.options.push_back(std::move(option));
    }
    question.options.push_back({.name = {"by-hand.dbscan.none"}, .right = own == kNoise});

    int core = nearest_core(row, own);
    const char* key = "by-hand.dbscan.left_out";
    if (role(row) == Role::core) {
      core = *std::ranges::find(cores_, own, [&](int each) { return labels_[each]; });
      key = core == row ? "by-hand.dbscan.starts" : "by-hand.dbscan.linked";
    } else {
      question.measures = {measure(X_.point(row), X_.point(core), own)};
      const auto claims = std::ranges::count(question.options, true, &Option::right);
      if (own != kNoise) key = claims > 1 ? "by-hand.dbscan.contested" : "by-hand.dbscan.joins";
    }
    question.working = {key, facts(row, core)};
    return question;
  }

  const Matrix& X_;
  Precision precision_;
  DbscanOptions options_;
  const Rows& labels_;
  const Rows& roles_;
  const Rows& cores_;
  /// The rows within eps of each, itself included.
  std::vector<Rows> near_;
};

Instance draw(RandomState& random, const Arguments& /*author*/) {
  // On a whole grid, the distances nearest to this are √5 and √8.
  constexpr double kEps = 2.5;
  const int rows = draw_whole(random, 8, 9);
  const int min_samples = draw_whole(random, 3, 4);
  // Some have one cluster, so that the count is not always the same.
  const int hubs = draw_whole(random, 0, 3) == 0 ? 1 : 2;
  return {draw_grouped(random, rows, hubs, hubs == 1 ? 4 : 1),
          {{"eps", kEps}, {"min_samples", min_samples}}};
}

bool instructive(const Inquiry& fitted) {
  const Rows& roles = fitted.model[kRoles];
  const auto points = [&](Role role) { return std::ranges::count(roles, static_cast<int>(role)); };
  return points(Role::core) > 1 && points(Role::border) > 0 && points(Role::noise) > 0 &&
         points(Role::noise) <= 3 && !Density(fitted).contested();
}

Quiz ask(const Inquiry& fitted) {
  return Density(fitted).quiz();
}

}  // namespace

Topic dbscan_topic() {
  return {"", offers<has::core_points>, draw, instructive, nullptr, ask};
}

}  // namespace cp::inline analysis
