// Agglomerative clustering by hand: the next merge, and its distance.
#include "analysis/exercises/by_hand_topic.hpp"
#include "analysis/explaining/merge_stages.hpp"
#include "cluster/hierarchy/declarations.hpp"

namespace cp::inline analysis {
namespace {

using Rows = std::vector<int>;

std::string linkage_of(const Arguments& arguments) {
  return arguments.read<LinkageChoice>().name;
}

Instance draw(RandomState& random, const Arguments& author) {
  return {draw_scattered(random, 6), {{"linkage", linkage_of(author)}}};
}

// Every merge is clearly the nearest, and at one of them another linkage would choose otherwise.
bool instructive(const Inquiry& fitted) {
  const Matrix& X = fitted.points();
  const std::string linkage = linkage_of(fitted.arguments);
  const std::string rival = linkage == "single" ? "complete" : "single";
  const std::vector<double>& heights = fitted.model.attributes["distances_"].reals();
  bool linkage_matters = false;
  for (int merges = 0; merges < X.rows - 2; ++merges) {
    const auto [groups, low, high] = merge_stage(fitted.model, merges);
    const auto apart = [&](const std::string& method, int a, int b) {
      return linkage_distance(X, Metric(), method, groups[a], groups[b]);
    };
    const double by_rival = apart(rival, low, high);
    for (int a = 0; a < count(groups); ++a) {
      for (int b = a + 1; b < count(groups); ++b) {
        if (a == low && b == high) continue;
        if (apart(linkage, a, b) < heights[merges] + kClearGap) return false;
        linkage_matters = linkage_matters || apart(rival, a, b) < by_rival - kClearGap;
      }
    }
  }
  return linkage_matters;
}

class Merging {
 public:
  explicit Merging(const Inquiry& fitted)
      : fitted_(fitted),
        X_(fitted.points()),
        precision_(X_),
        linkage_(linkage_of(fitted.arguments)) {}

  Quiz quiz() const {
    Quiz quiz{X_, {"by-hand.merge.intro", {{"rule", rule()}}}};
    // The story's colours are those of the final cut, and would tell what merges later.
    Board board{.labels = std::vector(X_.rows, kUnassigned)};
    int colours = 0;
    for (int merges = 0; merges < X_.rows - 1; ++merges) {
      const MergeStage stage = merge_stage(fitted_.model, merges);
      const Rows& a = stage.groups[stage.low];
      const Rows& b = stage.groups[stage.high];
      const double height = fitted_.model.attributes["distances_"].reals()[merges];
      const Message title{"by-hand.merge.title", {{"merge", merges + 1}}};
      if (count(stage.groups) > 2)
        quiz.questions.push_back(pair_question(stage, height, {.title = title, .board = board}));
      quiz.questions.push_back(distance_question(a, b, height, {.title = title, .board = board}));

      int colour = board.labels[count(a) >= count(b) ? a[0] : b[0]];
      if (colour == kUnassigned) colour = colours++;
      for (const Rows* side : {&a, &b}) {
        for (const int row : *side) board.labels[row] = colour;
      }
      if (board.marks.segments.empty()) board.marks.segments.push_back({});
      const Measure link = extreme_pair(a, b, false);
      add_line(board.marks.segments[0], link.from, link.to, -1);
    }
    quiz.finished = std::move(board);
    return quiz;
  }

 private:
  std::string rule() const { return "by-hand.merge.rule." + linkage_; }
  static Value named(const Rows& group) { return Value::List{group}; }
  Point mean(const Rows& group) const { return column_means(take_rows(X_, group)); }

  std::vector<Measure> pairs(const Rows& a, const Rows& b) const {
    std::vector<Measure> lines;
    for (const int i : a) {
      for (const int j : b) lines.push_back(measure(X_.point(i), X_.point(j)));
    }
    return lines;
  }

  Measure extreme_pair(const Rows& a, const Rows& b, bool farthest) const {
    const auto [least, most] = std::ranges::minmax(pairs(a, b), {}, &Measure::length);
    return farthest ? most : least;
  }

  /// The lines that the linkage measures.
  std::vector<Measure> measured(const Rows& a, const Rows& b) const {
    if (linkage_ == "average") return pairs(a, b);
    if (linkage_ == "single" || linkage_ == "complete")
      return {extreme_pair(a, b, linkage_ == "complete")};
    return {measure(mean(a), mean(b))};
  }

  Question pair_question(const MergeStage& stage, double height, Question question) const {
    const auto& [groups, low, high] = stage;
    const std::vector<Measure> nearest = measured(groups[low], groups[high]);
    const Record merged{
        {"first", named(groups[low])}, {"second", named(groups[high])}, {"least", height}};
    question.kind = Question::Kind::pair;
    question.label = {"by-hand.merge.pair.label"};
    question.prompt = {"by-hand.merge.pair", {{"rule", rule()}}};
    for (int a = 0; a < count(groups); ++a) {
      question.parts.push_back({.name = {"by-hand.point", {{"point", groups[a]}}},
                                .places = take_rows(X_, groups[a]),
                                .label = std::max(question.board.labels[groups[a][0]], -1)});
      for (int b = a + 1; b < count(groups); ++b) {
        const double distance = linkage_distance(X_, Metric(), linkage_, groups[a], groups[b]);
        Record values{{"a", named(groups[a])}, {"b", named(groups[b])}};
        Option option{.name = {"by-hand.merge.both", values},
                      .right = precision_.tied(distance, height)};
        if (!option.right) {
          values.merge(merged);
          values.set("distance", distance);
          option.why_not = {"by-hand.merge.farther", std::move(values)};
          option.measures = measured(groups[a], groups[b]);
          option.measures.insert(option.measures.end(), nearest.begin(), nearest.end());
        }
        question.options.push_back(std::move(option));
      }
    }
    const bool tie = std::ranges::count(question.options, true, &Option::right) > 1;
    question.working = {tie ? "by-hand.merge.tied" : "by-hand.merge.nearest", merged};
    question.measures = nearest;
    return question;
  }

  Question distance_question(const Rows& a, const Rows& b, double height, Question question) const {
    question.label = {"by-hand.merge.distance.label"};
    question.prompt = {"by-hand.merge.distance",
                       {{"a", named(a)}, {"b", named(b)}, {"rule", rule()}}};
    for (const Rows* side : {&a, &b}) {
      for (const int row : *side) question.board.marks.highlighted.push_back(row);
    }
    question.measures = measured(a, b);
    const Measure& line = question.measures[0];
    Value::List distances;
    for (const Measure& each : pairs(a, b)) distances.emplace_back(each.length);
    question.working = {count(distances) == 1 ? "by-hand.merge.working.points"
                                              : "by-hand.merge.working." + linkage_,
                        {{"distance", height},
                         {"distances", distances},
                         {"from", precision_.shown(line.from)},
                         {"to", precision_.shown(line.to)},
                         {"length", line.length},
                         {"m", count(a)},
                         {"n", count(b)}}};
    return number_question(std::move(question), height, precision_.of_distance());
  }

  const Inquiry& fitted_;
  const Matrix& X_;
  Precision precision_;
  std::string linkage_;
};

Quiz ask(const Inquiry& fitted) {
  return Merging(fitted).quiz();
}

}  // namespace

Topic merging_topic() {
  return {"", offers<has::linkage>, draw, instructive, nullptr, ask};
}

}  // namespace cp::inline analysis
