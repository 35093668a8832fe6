#include "analysis/script/script.hpp"

#include <cmath>

#include "analysis/inspection.hpp"
#include "analysis/script/row_scores.hpp"
#include "calls/catalogue.hpp"
#include "pipeline/pipeline.hpp"
#include "protocol/stage_run.hpp"
#include "texts/numbers.hpp"

namespace cp::inline analysis {
namespace {

constexpr std::size_t kLineWidth = 88;
/// More numbers than this are hundreds of megabytes as text.
constexpr int kMostListed = 10'000'000;

/// The escapes are those that Python and JavaScript share. `<` could end a page's script element.
std::string quoted(const std::string& text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string literal = "\"";
  for (const unsigned char c : text) {
    if (c < ' ' || c == 0x7F || c == '<') {
      literal += {'\\', 'x', kDigits[c / 16], kDigits[c % 16]};
      continue;
    }
    if (c == '"' || c == '\\') literal += '\\';
    literal += static_cast<char>(c);
  }
  return literal + '"';
}

/// The items of a list, or the slices along an array's first axis.
int length_of(const Value& list) {
  return list.is_array() ? list.shape()[0] : count(list.list());
}

Value item_of(const Value& list, int index) {
  if (!list.is_array()) return list.list()[index];
  if (list.kind() == Value::Kind::integers) return list.integers()[index];
  if (count(list.shape()) == 1) return list.reals()[index];
  return {list.matrix().point(index), {list.shape().begin() + 1, list.shape().end()}};
}

/// Of an `Estimator` or a `Function`.
template <class Entry>
Script::Call call_of(const Entry& entry, const Record& used) {
  Script::Call call{&entry.spec, &entry.sklearn};
  for (const Parameter& parameter : entry.spec.parameters) {
    if (used.has(parameter.name) && used[parameter.name] != parameter.initial)
      call.arguments.set(parameter.name, used[parameter.name]);
  }
  return call;
}

std::vector<std::pair<int, std::string>> named_clusters(const Inquiry& inquiry) {
  const Value& names = inquiry.option("cluster_names");
  if (names.is_none() || !finds_clusters(inquiry.estimator)) return {};
  const Matrix& X = inquiry.points();
  const std::vector<int> labels = result_labels(inquiry);
  const Matrix means = cluster_means(X, labels);
  std::vector<std::pair<int, std::string>> named(std::min(means.rows, count(names.list())));
  std::vector<double> nearest(named.size(), kInfinity);
  for (int i = 0; i < X.rows; ++i) {
    const int label = labels[i];
    const double distance = distance_to_mean(X.row(i), means, label);
    if (label < 0 || label >= count(named) || distance >= nearest[label]) continue;
    nearest[label] = distance;
    named[label] = {i, names.list()[label].text()};
  }
  std::erase_if(named, [](const auto& each) { return each.second.empty(); });
  return named;
}

/// An expression for the points of a file, in place of their list.
std::string loaded_points(const Matrix& X, bool python) {
  if (python) return "np.load(\"points.npy\").reshape(-1, " + std::to_string(X.cols) + ')';
  return "(await ml.read_table(\n"
         "  await (await import(\"node:fs/promises\")).readFile(\"points.npy\"),\n"
         ")).X.tolist()";
}

Run write(const Inquiry& inquiry, Panel& panel) {
  const Pipeline& pipeline = inquiry.pipeline;
  const Prepared& prepared = pipeline.prepared;
  Script script{.columns = pipeline.viewed().matrix().cols,
                .names = inquiry.option("names"),
                .axes = prepared.axes};
  const auto fitted_rows = [&](const Transformer& stage) {
    const int rows = stage.output.matrix().rows;
    return rows < inquiry.points().rows ? exact_number(rows) : "";
  };
  if (const auto& scaler = pipeline.scaler) {
    script.scaler = call_of(scaler->fit.estimator(), scaler->parameters);
    script.scaler_rows = fitted_rows(*scaler);
  }
  script.input = prepared.on_reduced ? "Z" : script.unreduced();
  script.viewed = prepared.embedded ? "Z" : script.unreduced();
  if (const auto& reducer = pipeline.reducer) {
    script.reducer = call_of(reducer->fit.estimator(), reducer->parameters);
    script.reducer_rows = fitted_rows(*reducer);
    script.classes = reducer->inputs["y"];
  }
  if (const auto source = from_value<std::optional<StageRun>>(inquiry.option("source")))
    script.source = call_of(find_function(source->id), source->parameters);
  const auto stages = from_value<std::vector<StageRun>>(inquiry.option("stages"));
  for (const StageRun& stage : stages) {
    const Estimator& estimator = find_estimator(stage.id);
    script.stages.push_back(
        {&estimator, call_of(estimator, stage.parameters), stage.labels,
         count(stages) > 1 ? '_' + std::to_string(count(script.stages) + 1) : ""});
    if (pipeline.trained > 0 && estimator.spec.kind == Spec::Kind::detect)
      script.stages.back().trained = exact_number(pipeline.trained);
  }
  const Value& language = inquiry.option("language");
  const bool python = language.is("python");
  if (python && script.source.spec != nullptr && script.source.sklearn->module.empty())
    script.source = {};
  if (const auto file = from_value<std::optional<KeptFile>>(inquiry.option("file"));
      python && file) {
    co_await read_with_pandas(*file, inquiry.option("lines").integers(), pipeline.points.matrix(),
                              script.reading);
    if (!script.reading) panel.notes.push_back({"script.listed"});
  }
  if (script.reading) {
    script.names = {};
    script.named_clusters = named_clusters(inquiry);
  } else if (script.source.spec == nullptr && count(pipeline.points.reals()) > kMostListed) {
    script.points = loaded_points(pipeline.points.matrix(), python);
    panel.notes = {{"script.unlisted", {{"limit", kMostListed}}}};
  } else if (script.source.spec == nullptr) {
    co_await (python ? kPython : kJavaScript).write_block(pipeline.points, script.points);
  }
  panel.values = {{"language", language},
                  {"text", python ? write_python(script, panel.notes) : write_javascript(script)}};
  if (script.reading) panel.values.set("packages", script.reading->packages);
}

}  // namespace

std::string Dialect::literal(const Value& value) const {
  if (value.is_none()) return none;
  if (value.is_text()) return quoted(value.text());
  if (value.kind() == Value::Kind::flag) return value.flag() ? yes : no;
  if (value.is_number())
    return std::isinf(value.number()) ? infinity : exact_number(value.number());
  std::string text = "[";
  for (int i = 0; i < length_of(value); ++i)
    text += (i > 0 ? ", " : "") + literal(item_of(value, i));
  return text + ']';
}

Run Dialect::write_block(const Value& list, std::string& text) const {
  constexpr std::size_t kBytesAtATime = 20'000;
  std::size_t paused_at = 0;
  text = "[";
  std::size_t line_start = 0;
  for (int i = 0; i < length_of(list); ++i) {
    const std::string item = literal(item_of(list, i)) + ',';
    const bool breaks = i == 0 || text.size() - line_start + item.size() > kLineWidth;
    if (breaks) line_start = text.size();
    text += (breaks ? '\n' + std::string(indent) : " ") + item;
    if (text.size() < paused_at + kBytesAtATime) continue;
    paused_at = text.size();
    co_yield Checkpoint{1.0 * i / length_of(list)};
  }
  text += "\n]";
}

std::string Dialect::block(const Value& list) const {
  std::string text;
  write_block(list, text).finish();
  return text;
}

Analysis script_analysis() {
  return {{.id = "script", .fold = PanelSpec::Fold::none}, always, write};
}

}  // namespace cp::inline analysis
