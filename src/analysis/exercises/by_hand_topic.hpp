#pragma once

#include "analysis/inspection.hpp"
#include "protocol/questions.hpp"

// The kinds of by-hand exercise, and what they share. Right answers are read from a fit.
namespace cp::inline analysis {

/// What a student is given.
struct Instance {
  Matrix points;
  Record parameters;
  /// The true class of each point, or empty.
  std::vector<int> classes;
};

struct Topic {
  /// The score that it asks for; empty for an algorithm's steps.
  std::string_view task;
  bool (*applies)(const Estimator& estimator) = nullptr;
  /// A candidate, given the author's parameters. A score's is fitted by k-means.
  Instance (*draw)(RandomState& random, const Arguments& author) = nullptr;
  /// Whether a fitted candidate has something to learn and no near tie. Only the last step of its
  /// story is ready, unless this prepares it.
  bool (*instructive)(const Inquiry& fitted) = nullptr;
  /// The parameters to change, so that a fit of the author's own points runs as in a textbook.
  /// Null if the author's fit serves as it is.
  Record (*adapt)(const Inquiry& author) = nullptr;
  Quiz (*ask)(const Inquiry& fitted) = nullptr;
};

Topic kmeans_topic();
Topic dbscan_topic();
Topic merging_topic();
Topic mean_shift_topic();
Topic mixture_topic();
Topic silhouette_topic();
Topic inertia_topic();
Topic rand_topic();

/// In a drawn instance, distances that must be compared differ by at least this.
inline constexpr double kClearGap = 0.15;
/// How far a typed responsibility, silhouette or index may be off.
inline constexpr double kShareTolerance = 0.01;

/// How finely some points are shown and judged.
class Precision {
 public:
  explicit Precision(const Matrix& X);

  double of_place() const { return 0.1 * unit_; }
  double of_distance() const { return 0.02 * unit_; }
  double of_squares() const { return 0.1 * unit_ * unit_; }
  /// Whether the numbers on show cannot tell two distances apart.
  bool tied(double a, double b) const;
  /// A place, or a sum of squares, as a sentence gives it, with `{x!}`.
  Point shown(Point place) const;
  Value::List shown(const Matrix& places) const;
  double shown_squares(double sum) const;

 private:
  /// A power of ten, which is 1 for points that span 2 to 70.
  double unit_ = 1;
};

/// A whole number from `low` to `high`, both included.
int draw_whole(RandomState& random, int low, int high);
/// Different places with whole coordinates from 0 to 9.
Matrix draw_scattered(RandomState& random, int rows);
/// The same in random order, with all but `strays` of them around some hubs.
Matrix draw_grouped(RandomState& random, int rows, int hubs, int strays);

double distance_of(const Point& a, const Point& b);
Measure measure(const Point& from, const Point& to, int label = -1);
std::vector<Measure> measures_to(const Matrix& X, const std::vector<int>& rows, const Point& from);
/// The distances from a place to some rows, for a sentence.
Value::List distances_to(const Matrix& X, const std::vector<int>& rows, const Point& from);
Matrix one_row(const Point& values);
/// The rows of each label from 0 up.
std::vector<std::vector<int>> members_of(const std::vector<int>& labels);
/// The same, for `{x#}`.
Value::List named_groups(const std::vector<int>& labels);

/// These complete a question with its kind and its answer.
Question number_question(Question question, double right, double tolerance);
/// The place is the mean of `rows`, and the working says so.
Question mean_question(Question question, const Matrix& X, const std::vector<int>& rows,
                       const Point& mean);
Question stop_question(Question question, bool stops);

/// The rows within `radius` of a place. Refuses a row that is so near the edge, without being on
/// it, that the numbers on show cannot decide. `name` is the radius's parameter.
std::vector<int> clearly_within(const Matrix& X, const Point& place, double radius,
                                const char* name);
/// Whether every row is at least `kClearGap` from the edge.
bool clear_of_edge(const Matrix& X, const Point& place, double radius);
/// Whether a tap on the old place, which is judged more loosely than typing, would miss the new.
bool clearly_moved(const Point& from, const Point& to);

[[noreturn]] void refuse_exercise(Message why);

}  // namespace cp::inline analysis
