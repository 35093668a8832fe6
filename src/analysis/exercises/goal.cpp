#include "analysis/exercises/goal.hpp"

#include <map>

#include "analysis/choosing/scores.hpp"
#include "analysis/inspection.hpp"
#include "core/text.hpp"
#include "metrics/information.hpp"

namespace cp::inline analysis {
namespace {

/// The figure whose key ends in this name.
Value figure_named(const std::vector<Figure>& figures, std::string_view name) {
  std::string ending = '.' + std::string(name);
  std::ranges::replace(ending, '-', '_');
  for (const Figure& figure : figures) {
    if (figure.key.ends_with(ending) && figure.value.is_number()) return figure.value;
  }
  return {};
}

Value last_figure(const Story& story, std::string_view name) {
  return figure_named(story.frame(story.steps()).figures, name);
}

/// A row or a class, from the option `rows` or else from its number; -1 if it is neither.
int index_of(const Inquiry& inquiry, const std::string& subject) {
  if (const Value& rows = inquiry.option("rows"); !rows.is_none() && rows.record().has(subject))
    return rows.record()[subject].integer();
  return read_digits(subject);
}

Value count_flagged(const Inquiry& inquiry, const std::vector<int>& labels, int true_class) {
  const std::vector<int>& classes = inquiry.classes;
  if (true_class < 0 || classes.size() != labels.size()) return {};
  int flagged = 0;
  for (int row = 0; row < count(labels); ++row)
    flagged += classes[row] == true_class && labels[row] == kNoise ? 1 : 0;
  return flagged;
}

Value measure_labels(const Inquiry& inquiry, const Condition& condition,
                     const std::vector<int>& labels) {
  const std::string_view name = condition.measure->name;
  if (name == "points") return count(labels);
  if (!gives_labels(inquiry.estimator)) return {};
  if (name == "flagged")
    return count_flagged(inquiry, labels, index_of(inquiry, condition.subjects[0]));
  std::map<int, int> sizes;
  for (const int label : labels) ++sizes[label];
  if (name == "noise") return sizes[kNoise];
  if (!finds_clusters(inquiry.estimator)) return {};
  sizes.erase(sizes.begin(), sizes.lower_bound(0));
  if (name == "clusters") return static_cast<int>(sizes.size());

  std::map<int, int> named;
  int most = 0;
  for (const std::string& subject : condition.subjects) {
    const int row = index_of(inquiry, subject);
    if (row < 0 || row >= count(labels)) return {};
    if (labels[row] >= 0)
      most = name == "size" ? sizes[labels[row]] : std::max(most, ++named[labels[row]]);
  }
  return most;
}

Value measure_agreement(const Inquiry& inquiry, std::string_view name,
                        const std::vector<int>& labels) {
  const std::optional<Agreement> agreement = compare_with_classes(labels, inquiry.classes);
  if (!agreement || !gives_labels(inquiry.estimator)) return {};
  if (name == "ari") return adjusted_rand_index(agreement->table);
  if (name == "rand") return rand_index(agreement->table);
  const VMeasure v = v_measure(agreement->table);
  if (name == "homogeneity") return v.homogeneity;
  return name == "completeness" ? v.completeness : v.v_measure;
}

Run run(const Inquiry& inquiry, Panel& panel) {
  const std::vector<Condition> conditions =
      parse_goal(inquiry.option("goal").text(), inquiry.option("models").integer());
  Value::List measured(conditions.size());
  co_await measure_goal(inquiry, conditions, inquiry.option("model").integer(), measured);
  panel.values.set("measured", std::move(measured));
}

}  // namespace

Run measure_goal(const Inquiry& inquiry, const std::vector<Condition>& conditions, int model,
                 Value::List& measured) {
  using Source = Gauge::Source;
  const std::vector<int> labels = result_labels(inquiry);
  Panel scores;
  for (int i = 0; i < count(conditions); ++i) {
    if (conditions[i].model() != model) continue;
    const Source source = conditions[i].measure->source;
    const std::string_view name = conditions[i].measure->name;
    if (source == Source::labels) measured[i] = measure_labels(inquiry, conditions[i], labels);
    if (source == Source::agreement) measured[i] = measure_agreement(inquiry, name, labels);
    if (source == Source::model) measured[i] = last_figure(inquiry.story(), name);
    if (source == Source::reducer && inquiry.pipeline.reducer) {
      measured[i] = name == "components" ? Value(inquiry.pipeline.prepared.components)
                                         : last_figure(inquiry.pipeline.reducer->fit.story(), name);
    }
    if (source == Source::shape && finds_clusters(inquiry.estimator)) {
      if (scores.figures.empty()) co_await scores_analysis().run(inquiry, scores);
      measured[i] = figure_named(scores.figures, name);
    }
  }
}

Analysis goal_analysis() {
  return {{.id = "goal", .reads = reads::classes, .fold = PanelSpec::Fold::none}, always, run};
}

}  // namespace cp::inline analysis
