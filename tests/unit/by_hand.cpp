#include "analysis/exercises/by_hand.hpp"

#include <fstream>
#include <set>

#include "by_hand_solver.hpp"
#include "calls/catalogue.hpp"
#include "engine/session.hpp"
#include "protocol/packed.hpp"
#include "texts/texts.hpp"

namespace cp {
namespace {

using solver::Exam;
using solver::Findings;

struct Kind {
  std::string algorithm;
  Record chosen;
  std::string task;
  Findings (Exam::*solve)();
  /// The points of student 20271234, two digits each.
  std::string pinned;
  int students = 1000;
};

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> all{
      {"kmeans", {}, "", &Exam::kmeans, "48 95 88 97 26 13 60 29"},
      {"dbscan", {}, "", &Exam::dbscan, "87 81 27 84 98 96 73 94 09"},
      {"agglomerative", {{"linkage", "single"}}, "", &Exam::merging, "49 67 63 88 68 21"},
      {"agglomerative", {{"linkage", "complete"}}, "", &Exam::merging, "49 67 63 88 68 21"},
      {"agglomerative", {{"linkage", "average"}}, "", &Exam::merging, "49 67 63 88 68 21"},
      {"agglomerative", {{"linkage", "ward"}}, "", &Exam::merging, "49 67 63 88 68 21"},
      {"agglomerative", {{"linkage", "centroid"}}, "", &Exam::merging, "49 67 63 88 68 21", 100},
      {"mean-shift", {}, "", &Exam::mean_shift, "89 15 05 57 78 96 26 66 27"},
      {"gaussian-mixture", {}, "", &Exam::mixture, "49 67 63 88 68 21"},
      {"kmeans", {}, "silhouette", &Exam::silhouette, "78 27 51 72 05 62 77"},
      {"kmeans", {}, "inertia", &Exam::inertia, "29 75 18 86 38 68"},
      {"kmeans", {}, "rand", &Exam::rand, "29 75 18 86 38 68"}};
  return all;
}

Matrix plane(Point coordinates) {
  const int rows = count(coordinates) / 2;
  return {rows, 2, std::move(coordinates)};
}

Matrix square() {
  return plane({0, 0, 0, 4, 4, 0, 4, 4, 2, 2});
}

/// What an author's tag amounts to.
struct Tag {
  std::string algorithm = "kmeans";
  Record chosen;
  Matrix points = square();
  Record options{{"own", true}};
  std::vector<int> classes;
  std::string scale = kUnscaled;
};

/// The last reply, which is the fit's if that failed.
Reply ask(const Tag& tag) {
  Session session;
  const auto answer = [&](Request request) {
    session.receive(std::move(request));
    std::optional<Reply> reply;
    while (session.busy()) reply = session.work(1000);
    return reply.value_or(Reply{});
  };
  Reply fit = answer({FitRequest{
      .spec = {.pipeline = {.scale = {tag.scale}}, .algorithm = {tag.algorithm, tag.chosen}},
      .points = tag.points}});
  return fit.problem.empty() ? answer({QueryRequest{{"by-hand", tag.options}, tag.classes}}) : fit;
}

Quiz quiz_for(const Tag& tag) {
  const Reply reply = ask(tag);
  REQUIRE(reply.problem.key == "");
  return unpacked<Quiz>(reply.panel.values["quiz"]);
}

/// The file has a text on each line.
Texts english() {
  std::ifstream file("src/texts/en/by-hand.json");
  REQUIRE(file.is_open());
  std::string lines;
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find("\": \"");
    if (colon == std::string::npos) continue;
    lines += line.substr(3, colon - 3) + '\t';
    lines += line.substr(colon + 4, line.rfind('"') - colon - 4) + '\n';
  }
  return Texts(lines);
}

std::string said(const Message& message) {
  static const Texts texts = english();
  static const Texts::Names names{"A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L"};
  return texts.plain(message, names);
}

/// It has a text, and every value that the text needs.
void check_sentence(const Message& message) {
  if (!message.key.starts_with("by-hand.")) return;
  const std::string text = said(message);
  CAPTURE(text);
  CHECK(text.find("by-hand.") == std::string::npos);
  CHECK(text.find("NaN") == std::string::npos);
  for (std::size_t at = text.find('{'); at != std::string::npos; at = text.find('{', at + 1))
    CHECK(std::isupper(text[at + 1]) != 0);
}

void check_sentences(const Quiz& quiz) {
  check_sentence(quiz.intro);
  for (const Question& question : quiz.questions) {
    for (const Message* each :
         {&question.title, &question.label, &question.prompt, &question.working})
      check_sentence(*each);
    for (const Option& option : question.options) {
      check_sentence(option.name);
      check_sentence(option.why_not);
    }
  }
}

std::string digits_of(const Matrix& X) {
  std::string text;
  for (int row = 0; row < X.rows; ++row)
    text += (row > 0 ? " " : "") + show(X(row, 0)) + show(X(row, 1));
  return text;
}

void check_students(const Kind& kind) {
  const Estimator& estimator = find_estimator(kind.algorithm);
  Fit fit(estimator, effective_parameters(estimator, kind.chosen, 0, square()), {{{"X", square()}}},
          true);
  fit.run().finish();
  Query query{"by-hand", {{"task", kind.task}, {"instance", 0}, {"own", false}}};
  const std::vector<int> classes;
  Record memo;
  const Pipeline pipeline;
  const Inquiry inquiry{estimator, fit.arguments(), fit.model(), query, classes, {},
                        memo,      pipeline};
  std::set<Point> seen;
  for (int student = 0; student < kind.students; ++student) {
    CAPTURE(student);
    query.options.set("student", std::to_string(20270000 + student));
    const Quiz quiz = write_quiz(inquiry);
    const Findings found = (Exam(quiz).*kind.solve)();
    CHECK(found.lesson);
    CHECK(found.gap >= 0.15);
    const Matrix& X = quiz.points;
    CHECK((X.rows >= 6 && X.rows <= 9));
    CHECK(std::ranges::all_of(X.data,
                              [](double x) { return x == std::round(x) && x >= 0 && x <= 9; }));
    CHECK(count(quiz.questions) <= 30);
    for (const Question& question : quiz.questions) {
      if (question.kind != Question::Kind::place) continue;
      // A tap on a centre that is already drawn is wrong, even at a tap's tolerance.
      const Question tapped{.right = question.right, .tolerance = 0.4};
      for (const Centre& centre : question.board.marks.centres) CHECK(!tapped.accepts(centre.at));
    }
    if (student < 5) check_sentences(quiz);
    seen.insert(X.data);
  }
  CHECK(count(seen) == kind.students);
}

TEST_CASE(
    "by hand: the textbook gets full marks for a thousand students, and a wrong answer none") {
  for (const Kind& kind : kinds()) {
    INFO(kind.algorithm, " ", kind.task, " ", show(kind.chosen["linkage"]));
    check_students(kind);
  }
}

TEST_CASE("by hand: a student always gets the same instance, until new points are asked for") {
  for (const Kind& kind : kinds()) {
    Tag tag{kind.algorithm, kind.chosen};
    tag.options = {{"student", "20271234"}, {"task", kind.task}};
    const Quiz quiz = quiz_for(tag);
    CHECK(digits_of(quiz.points) == kind.pinned);
    tag.points = plane({1, 1, 50, 3, 7, 90});
    tag.scale = "standard";
    CHECK(packed(quiz_for(tag)) == packed(quiz));
    tag.options.set("instance", 1);
    CHECK(quiz_for(tag).points != quiz.points);
  }
}

TEST_CASE("by hand: an author's points, full of ties and duplicates, are solved or refused") {
  RandomState random(18);
  for (const Kind& kind : kinds()) {
    constexpr int kTrials = 12;
    int solved = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      Tag tag{kind.algorithm, kind.chosen, Matrix(4 + trial % 9, 2)};
      for (double& x : tag.points.data) x = random.randint(5);
      tag.points(0, 0) = 0;
      tag.points(1, 0) = 4;
      for (int row = 0; row < tag.points.rows; ++row)
        tag.classes.push_back(static_cast<int>(2 * random.randint(3)));
      tag.options.set("task", kind.task);
      if (kind.algorithm == "dbscan")
        tag.chosen = {{"eps", 1 + trial % 2}, {"min_samples", 2 + trial % 3}};
      if (kind.algorithm == "mean-shift") tag.chosen = {{"bandwidth", 2}};
      INFO(kind.algorithm, " ", kind.task, " ", show(kind.chosen["linkage"]), " ",
           digits_of(tag.points));
      const Reply reply = ask(tag);
      if (!reply.problem.empty()) {
        CHECK(reply.problem.key.starts_with("by-hand.error."));
        continue;
      }
      const Quiz quiz = unpacked<Quiz>(reply.panel.values["quiz"]);
      CHECK(quiz.points == tag.points);
      (Exam(quiz).*kind.solve)();
      if (trial % 4 == 0) check_sentences(quiz);
      ++solved;
    }
    CHECK(solved >= kTrials - 2);
  }
}

TEST_CASE("by hand: a wrong answer is explained with the numbers, and a tie accepts both") {
  const Quiz quiz = quiz_for(
      {.chosen = {{"init", plane({0, 0, 4, 2})}}, .points = plane({3, 4, 2, 1, 0, 1, 5, 2})});
  CHECK(said(quiz.questions[0].options[0].why_not) ==
        "A is 5 from centroid 0, but only 2.236 from centroid 1.");
  CHECK(quiz.questions[1].options[0].right);
  CHECK(quiz.questions[1].options[1].right);
  CHECK(said(quiz.questions[5].working) == "The mean of A, D is (8, 6) / 2 = (4, 3).");
  CHECK(
      said(quiz.questions.back().prompt) ==
      "Does k-means go on or stop? The clusters were {B, C}, {A, D}, and now are {B, C}, {A, D}.");
}

TEST_CASE("by hand: a border point that two clusters reach may go to either") {
  const Quiz quiz = quiz_for({"dbscan",
                              {{"eps", 1}, {"min_samples", 4}},
                              plane({0, 0, 0, 1, 0, -1, 2, 0, 2, 1, 2, -1, 1, 0})});
  CHECK(Exam(quiz).dbscan().gap == 0);
  CHECK(std::ranges::count(quiz.questions.back().options, true, &Option::right) == 2);
  check_sentences(quiz);
}

TEST_CASE("by hand: tolerances follow the scale of the points") {
  const Quiz quiz = quiz_for({"agglomerative", {}, plane({0, 0, 0.003, 0.004, 0.05, 0})});
  CHECK(quiz.questions[1].accepts({0.0051}));
  CHECK(!quiz.questions[1].accepts({0.006}));
  const auto tolerance = [](double span) {
    return quiz_for({"agglomerative", {}, plane({0, 0, span, 0})}).questions[0].tolerance;
  };
  CHECK(tolerance(2) == 0.02);
  CHECK(tolerance(69) == 0.02);
  CHECK(tolerance(70) == doctest::Approx(0.2));
}

TEST_CASE("by hand: what cannot be done by hand is refused, with the cause") {
  const auto refused = [](const std::string& cause, const Tag& tag) {
    const Message problem = ask(tag).problem;
    CHECK(problem.key == "by-hand.error." + cause);
    check_sentence(problem);
  };
  const auto task = [](const char* name) { return Record{{"own", true}, {"task", name}}; };
  refused("algorithm", {"birch"});
  refused("algorithm", {"bayesian-gaussian-mixture"});
  refused("algorithm", {"mini-batch-kmeans"});
  refused("algorithm", {"kernel-density"});
  refused("task", {.options = task("purity")});
  refused("no_clusters", {.algorithm = "isolation-forest", .options = task("inertia")});
  refused("rows", {.points = Matrix(13, 2)});
  refused("rows", {.points = Matrix(1, 2)});
  refused("columns", {.points = Matrix(3, 3, {1, 2, 3, 4, 5, 6, 7, 8, 0})});
  refused("prepared", {.scale = "standard"});
  refused("parameter", {"dbscan", {{"metric", "manhattan"}}});
  refused("parameter", {"mean-shift", {{"kernel", "gaussian"}}});
  refused("emptied", {.chosen = {{"init", plane({1, 1, 90, 90})}}});
  refused("emptied", {.points = Matrix(4, 2, 1.0)});
  // The starts crowd one end of a line, and creep along it.
  Matrix line(12, 2);
  for (int row = 0; row < line.rows; ++row) line(row, 0) = row * row;
  refused("long",
          {.chosen = {{"init", take_rows(line, std::vector{0, 1, 2, 3, 4, 5})}}, .points = line});
  refused("edge", {"dbscan", {{"eps", 2.828}}});
  refused("noise", {"dbscan", {{"eps", 1}}, square(), task("silhouette")});
  refused("silhouette", {.chosen = {{"n_clusters", 1}}, .options = task("silhouette")});
  refused("classes", {.options = task("rand")});
}

}  // namespace
}  // namespace cp
