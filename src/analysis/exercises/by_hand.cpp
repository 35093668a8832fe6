#include "analysis/exercises/by_hand.hpp"

#include <stdexcept>

#include "analysis/exercises/by_hand_topic.hpp"
#include "calls/catalogue.hpp"
#include "protocol/goal.hpp"
#include "protocol/packed.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostQuestions = 120;
/// Far more than any topic needs: about one candidate in ten is instructive.
constexpr int kMostCandidates = 5000;

Topic find_topic(const Inquiry& inquiry) {
  const std::string& task = inquiry.option("task").text();
  bool known = false;
  for (const auto declare : {kmeans_topic, dbscan_topic, merging_topic, mean_shift_topic,
                             mixture_topic, silhouette_topic, inertia_topic, rand_topic}) {
    const Topic topic = declare();
    if (topic.task != task) continue;
    if (topic.applies(inquiry.estimator)) return topic;
    known = true;
  }
  if (!known) refuse_exercise({"by-hand.error.task", {{"task", task}}});
  refuse_exercise({task.empty() ? "by-hand.error.algorithm" : "by-hand.error.no_clusters",
                   {{"algorithm", inquiry.estimator.spec.id + ".title"}}});
}

/// Refuses parameters under which the questions would describe another method than the author's.
void require_textbook_method(const Arguments& arguments) {
  const auto refuse = [](const char* name, const char* needed) {
    refuse_exercise({"by-hand.error.parameter", {{"name", name}, {"needed", needed}}});
  };
  if (read_metric(arguments).kind() != Metric::Kind::euclidean) refuse("metric", "euclidean");
  if (arguments["kernel"].is("gaussian")) refuse("kernel", "flat");
  if (!arguments["connectivity"].is_none()) refuse("connectivity", "null");
  if (!arguments["precisions_init"].is_none() && !arguments["covariance_type"].is("spherical"))
    refuse("covariance_type", "spherical");
}

void require_small_plane(const Inquiry& inquiry) {
  const Matrix& X = inquiry.pipeline.points.matrix();
  if (X.rows < 2 || X.rows > kMostByHand)
    refuse_exercise({"by-hand.error.rows", {{"rows", X.rows}, {"limit", kMostByHand}}});
  if (X.cols != 2) refuse_exercise({"by-hand.error.columns", {{"columns", X.cols}}});
  if (inquiry.points() != X) refuse_exercise({"by-hand.error.prepared"});
}

/// A watched fit of an instance, to be asked about as the author's fit is.
class Example {
 public:
  Example(const Inquiry& author, const Estimator& estimator, Instance instance)
      : classes_(std::move(instance.classes)),
        fit_(estimator, instance.parameters, {{{"X", std::move(instance.points)}}}, true),
        inquiry_{estimator, fit_.arguments(), fit_.model(), author.query,
                 classes_,  author.axes,      author.memo,  author.pipeline} {
    fit_.run().finish();
  }

  const Inquiry& inquiry() const { return inquiry_; }
  Quiz ask(const Topic& topic) {
    fit_.reach(1).finish();
    return topic.ask(inquiry_);
  }

 private:
  std::vector<int> classes_;
  Fit fit_;
  Inquiry inquiry_;
};

Quiz own_quiz(const Inquiry& inquiry, const Topic& topic) {
  require_small_plane(inquiry);
  if (topic.adapt == nullptr) return topic.ask(inquiry);
  Instance instance{inquiry.points()};
  for (const Parameter& parameter : inquiry.estimator.spec.parameters)
    instance.parameters.set(parameter.name, inquiry.arguments[parameter.name]);
  instance.parameters.merge(topic.adapt(inquiry));
  return Example(inquiry, inquiry.estimator, std::move(instance)).ask(topic);
}

/// Stored progress and printed keys rely on this, and on every draw that follows.
std::uint32_t student_seed(const Inquiry& inquiry) {
  return text_digest(std::to_string(inquiry.option("instance").integer()) + ':' +
                     inquiry.option("student").text());
}

Quiz drawn_quiz(const Inquiry& inquiry, const Topic& topic) {
  const Estimator& estimator = topic.task.empty() ? inquiry.estimator : find_estimator("kmeans");
  RandomState random(student_seed(inquiry));
  for (int candidate = 0; candidate < kMostCandidates; ++candidate) {
    Example example(inquiry, estimator, topic.draw(random, inquiry.arguments));
    if (topic.instructive(example.inquiry())) return example.ask(topic);
  }
  throw std::logic_error("no instance is instructive");
}

Run run(const Inquiry& inquiry, Panel& panel) {
  panel.values.set("quiz", packed(write_quiz(inquiry)));
  co_return;
}

}  // namespace

Quiz write_quiz(const Inquiry& inquiry) {
  const Topic topic = find_topic(inquiry);
  require_textbook_method(inquiry.arguments);
  Quiz quiz = inquiry.option("own").flag() ? own_quiz(inquiry, topic) : drawn_quiz(inquiry, topic);
  if (const int questions = count(quiz.questions); questions > kMostQuestions)
    refuse_exercise({"by-hand.error.long", {{"questions", questions}, {"limit", kMostQuestions}}});
  return quiz;
}

Analysis quiz_analysis() {
  return {{.id = "by-hand",
           .options = {{.name = "student", .initial = ""},
                       {.name = "task", .initial = ""},
                       {.name = "instance", .types = takes::integer, .initial = 0},
                       {.name = "own", .types = takes::flag, .initial = false}},
           .reads = reads::classes,
           .fold = PanelSpec::Fold::none},
          always,
          run};
}

}  // namespace cp::inline analysis
