// A Gaussian mixture by hand: responsibilities in the first E step, for round Gaussians.
#include <cmath>

#include "analysis/exercises/by_hand_topic.hpp"
#include "core/pick.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kAsked = 4;

/// A fit without rounds keeps the mixture that it started from.
Record first_step_only(const Inquiry& /*author*/) {
  return {{"covariance_type", "spherical"}, {"max_iter", 0}, {"n_init", 1}};
}

bool applies(const Estimator& estimator) {
  return find_parameter(estimator.spec.parameters, "precisions_init") != nullptr;
}

Instance draw(RandomState& random, const Arguments& /*author*/) {
  constexpr int kRows = 6;
  Matrix places = draw_scattered(random, kRows + 2);
  const Matrix means = take_rows(places, std::vector{kRows, kRows + 1});
  places.data.resize(2 * kRows);
  const int tenths = draw_whole(random, 3, 7);
  std::vector<double> precisions(2);
  for (double& precision : precisions) precision = 1.0 / draw_whole(random, 3, 8);
  return {Matrix(kRows, 2, std::move(places.data)),
          {{"n_components", 2},
           {"covariance_type", "spherical"},
           {"max_iter", 0},
           {"init_params", "random_from_data"},
           {"random_state", 0},
           {"means_init", means},
           {"weights_init", std::vector{tenths / 10.0, (10 - tenths) / 10.0}},
           {"precisions_init", precisions}}};
}

/// Those that are shared most evenly, ascending.
std::vector<int> asked_rows(const Matrix& shares) {
  std::vector<int> rows = numbers_below(shares.rows);
  const auto greatest = [&](int row) {
    return std::pair(std::ranges::max(shares.point(row)), row);
  };
  while (count(rows) > kAsked) rows.erase(std::ranges::max_element(rows, {}, greatest));
  return rows;
}

// No answer can be guessed as 0, a half or 1, and each Gaussian wins a point.
bool instructive(const Inquiry& fitted) {
  const Matrix shares = call_on(fitted, "predict_proba", fitted.points()).matrix();
  int won = 0;
  for (const int row : asked_rows(shares)) {
    const double lead = std::abs(shares(row, 0) - 0.5);
    if (lead < 0.03 || lead > 0.47) return false;
    won += shares(row, 0) > 0.5 ? 1 : 0;
  }
  return won > 0 && won < kAsked;
}

Quiz ask(const Inquiry& fitted) {
  const Matrix& X = fitted.points();
  const Precision precision(X);
  const Frame frame = fitted.story().frame(fitted.story().steps());
  const Matrix& means = fitted.model[kMeans];
  const Value densities = call_on(fitted, "score_samples", X);
  const auto listed = [&](const char* attribute) {
    const std::vector<double>& numbers = fitted.model.attributes[attribute].reals();
    return Value::List(numbers.begin(), numbers.end());
  };
  const Record mixture{{"weights", listed("weights_")},
                       {"means", precision.shown(means)},
                       {"variances", listed("covariances_")}};
  Quiz quiz{X, {"by-hand.mixture.intro", mixture}};
  const Marks marks{.centres = frame.marks.centres, .ellipses = frame.marks.ellipses};
  for (const int row : asked_rows(frame.shares)) {
    const int asked = count(quiz.questions) % means.rows;
    const Point at = X.point(row);
    const double total = std::exp(densities.reals()[row]);
    Question question{.title = {"by-hand.mixture.title"},
                      .label = {"by-hand.mixture.label", {{"point", row}, {"component", asked}}},
                      .prompt = {"by-hand.mixture.ask", mixture},
                      .board = {.marks = marks}};
    question.prompt.values.merge(
        {{"point", row}, {"at", precision.shown(at)}, {"component", asked}});
    question.board.marks.highlighted = {row};
    Value::List distances;
    Value::List weighted;
    for (int c = 0; c < means.rows; ++c) {
      question.measures.push_back(measure(at, means.point(c), c));
      distances.emplace_back(question.measures.back().length);
      weighted.emplace_back(frame.shares(row, c) * total);
    }
    const double share = frame.shares(row, asked);
    question.working = {"by-hand.mixture.working",
                        {{"distances", distances},
                         {"weighted", weighted},
                         {"own", share * total},
                         {"total", total},
                         {"share", share}}};
    quiz.questions.push_back(number_question(std::move(question), share, kShareTolerance));
  }
  quiz.finished = {.labels = frame.labels, .marks = marks};
  return quiz;
}

}  // namespace

Topic mixture_topic() {
  return {"", applies, draw, instructive, first_step_only, ask};
}

}  // namespace cp::inline analysis
