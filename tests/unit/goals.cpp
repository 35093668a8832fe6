#include <cmath>

#include "bench.hpp"
#include "core/random.hpp"
#include "features/exercise/goal_state.hpp"

namespace cp {
namespace {

std::string refusal(const std::string& goal, int models = 1) {
  try {
    parse_goal(goal, models);
  } catch (const Error& error) {
    return error.message.key;
  }
  return "";
}

/// An element with a goal, frame by frame.
struct Learner : Bench {
  GoalExercise goal;

  explicit Learner(Record tag) {
    tag.set("exercise", "goal");
    attributes.apply(tag);
    frames([&] { return goal.ready() || !goal.problem.empty(); });
  }
  void frames(const std::function<bool()>& done) {
    for (int frame = 0;; ++frame) {
      REQUIRE(frame < 20);
      goal.follow(workspace, attributes);
      if (done()) return;
      for (int model = 0; model < count(workspace.scene().models); ++model)
        workspace.track(model).answers.end_frame();
      send();
      answer();
    }
  }
  Value::List check() {
    frames([&] { return goal.check(workspace); });
    return *goal.measured(workspace);
  }
  /// Leaves the fit to be asked for.
  void turn(const char* parameter, const Value& value) {
    Scene scene = workspace.scene();
    scene.models[0].chosen.set(parameter, value);
    workspace.edit(std::move(scene));
  }
};

}  // namespace

TEST_CASE("goal: conditions are read with their models, subjects and targets") {
  const auto goal = parse_goal(" ARI >= .99;; 2.together(A, B) != -1e1 ? ;v_measure<1", 2);
  REQUIRE(count(goal) == 3);
  CHECK((goal[0].measure->name == "ari" && goal[0].target == 0.99 && !goal[0].secret));
  CHECK((goal[1].model() == 1 && goal[1].target == -10 && goal[1].secret));
  CHECK(goal[1].subjects == std::vector<std::string>{"A", "B"});
  CHECK(goal[2].measure->name == "v-measure");
  for (const auto& [relation, met] : std::initializer_list<std::pair<std::string, std::string>>{
           {">=", "011"}, {"<=", "110"}, {">", "001"}, {"<", "100"}, {"=", "010"}, {"!=", "101"}}) {
    const Condition condition = parse_goal("bic" + relation + "0.3", 1)[0];
    std::string found;
    for (const double value : {0.2999, 0.1 + 0.2, 0.3001})
      found += condition.met_by(value) ? '1' : '0';
    CHECK(found == met);
    CHECK(!condition.met_by({}));
  }
}

TEST_CASE("goal: each mistake is named") {
  CHECK(refusal(" ; ") == "goal.error.empty");
  for (const char* goal : {"ari", ">=1", "1ari>1", "size(A=1"})
    CHECK(refusal(goal) == "goal.error.form");
  for (const char* goal : {"ari>=", "ari>=0,9", "ari>1 noise<1", "ari>1e999", "ari=>1", "ari>nan"})
    CHECK(refusal(goal) == "goal.error.number");
  CHECK(refusal("arri>1") == "goal.error.name");
  for (const char* goal : {"0.ari>1", "3.ari>1", "99999999999.ari>1"})
    CHECK(refusal(goal, 2) == "goal.error.model");
  for (const char* goal : {"ari(A)>1", "size>1", "size(A B)>1", "together(A)>1"})
    CHECK(refusal(goal) == "goal.error.subjects");
  std::string many;
  for (int i = 0; i < 13; ++i) many += "ari>0;";
  CHECK(refusal(many) == "goal.error.many");
}

TEST_CASE("goal: damaged text is read soundly or refused") {
  const std::string letters = std::string("();.?<>=!-+e019 ,A\xff\n") + '\0';
  RandomState random(1);
  int accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string text = "ari>=0.99; 2.together(A B)=2?; edited<1e0";
    for (int edits = static_cast<int>(random.randint(4)); edits >= 0; --edits) {
      text.replace(random.randint(count(text)), random.randint(4), random.randint(2),
                   letters[random.randint(count(letters))]);
    }
    if (const std::string key = refusal(text, 2); !key.empty()) {
      CHECK(key.starts_with("goal.error."));
      continue;
    }
    ++accepted;
    for (const Condition& each : parse_goal(text, 2))
      CHECK((each.model() < 2 && std::isfinite(each.target) && !each.measure->name.empty()));
  }
  CHECK(accepted > 200);
}

TEST_CASE("goal: the measures of a case worked by hand") {
  Learner learner({{"points", "0,0 0,2 10,0 10,2 10,4"},
                   {"labels", "0 0 1 1 1"},
                   {"k", "2"},
                   {"goal",
                    "clusters=2; noise=0; points=5; size(C)=3; together(A B 2)=2; ari=1; "
                    "inertia=10; edited=0; edited(A E)=0; flagged(1)=0; bic<0; size(Z)>0"}});
  CHECK(learner.check() == Value::List{2, 0, 5, 3, 2, 1, 10, 0, 0, 0, {}, {}});
  CHECK(!learner.goal.solved);
  learner.edit([](Scene& scene) { scene.set_points(with_moved(scene.table(), 0, {0, -2}, {})); });
  const Value::List moved = learner.check();
  CHECK((moved[6] == Value(16) && moved[7] == Value(1) && moved[8] == Value(1)));
}

TEST_CASE("goal: a check waits for the present fit, counts once, and is kept") {
  const Record tag{{"algorithm", "dbscan"},
                   {"points", "0,0 0,1 5,0 5,1"},
                   {"min-samples", "2"},
                   {"eps", "1.5"},
                   {"goal", "clusters=2"}};
  Learner learner(tag);
  learner.settle();
  learner.turn("eps", 9);
  CHECK(!learner.goal.check(learner.workspace));
  CHECK(learner.check() == Value::List{1});
  learner.check();
  CHECK((learner.goal.attempts == 1 && !learner.goal.solved));
  learner.turn("eps", 2);
  CHECK(learner.goal.measured(learner.workspace) == nullptr);
  learner.check();
  CHECK((learner.goal.attempts == 2 && learner.goal.solved));

  Learner later(tag);
  later.goal.restore(learner.goal.progress() + "0");
  later.goal.restore("1 goal 7 2 1");
  CHECK(!later.goal.solved);
  later.goal.restore(learner.goal.progress());
  CHECK((later.goal.attempts == 2 && later.goal.solved));
  later.attributes.apply({{"student", "another"}});
  later.frames([] { return true; });
  CHECK((later.goal.attempts == 0 && !later.goal.solved));
}

TEST_CASE("goal: a student gets no instance that is solved, or that the controls cannot solve") {
  const auto problem = [](const char* goal, const char* controls) {
    return Learner({{"data", "blobs"},
                    {"n-samples", "12"},
                    {"k", "2"},
                    {"student", "1"},
                    {"goal", goal},
                    {"controls", controls}})
        .goal.problem.key;
  };
  CHECK(problem("clusters=2", "k") == "goal.error.solved");
  CHECK(problem("clusters=4", "k") == "");
  CHECK(problem("clusters=4", "playback") == "goal.error.unsolvable");
  CHECK(problem("points=13", "tools") == "");
  CHECK(problem("points=13; edited=0", "tools") == "goal.error.unsolvable");
}

}  // namespace cp
