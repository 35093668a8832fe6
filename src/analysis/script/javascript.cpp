#include "analysis/script/script.hpp"

namespace cp::inline analysis {
namespace {

std::string call_text(const Script::Call& call) {
  std::string options;
  for (const auto& [name, value] : call.arguments)
    options += (options.empty() ? "{ " : ", ") + name + ": " + kJavaScript.literal(value);
  return "ml." + call.spec->name + '(' + options + (options.empty() ? ")" : " })");
}

std::string stage_text(const Script::Fitting& stage, const std::string& input, bool named) {
  const std::string model = "model" + stage.suffix;
  const std::string result = (gives_labels(*stage.estimator) ? "labels" : "scores") + stage.suffix;
  const std::string use = !stage.trained.empty()
                              ? ".fit(" + input + ", { n_train: " + stage.trained + " }).predict("
                          : gives_labels(*stage.estimator) ? ".fit_predict("
                                                           : ".fit(" + input + ").score_samples(";
  return "const " + model + " = new " + call_text(stage.call) + ";\nconst " + result + " = " +
         model + use + input + ");\nconsole.log(" +
         (named ? "names.map((name, row) => [name, " + result + "[row]])" : result) + ");\n";
}

/// `ending` closes the call that fits.
std::string reduction_text(const Script& script, const char* ending) {
  const std::string text = "const reducer = new " + call_text(script.reducer) + ";\n";
  const std::string& rows = script.reducer_rows;
  if (rows.empty())
    return text + "const Z = reducer.fit_transform(" + script.unreduced() + ending + ";\n";
  return text + "const rows = " + (script.scaler.spec != nullptr ? "scaled.tolist()" : "X") +
         ";\nconst Z = [\n  ...reducer.fit_transform(rows.slice(0, " + rows + ')' + ending +
         ".tolist(),\n  ...reducer.transform(rows.slice(" + rows + ")).tolist(),\n];\n";
}

}  // namespace

std::string write_javascript(const Script& script) {
  std::string text = "import { load } from \"cluster-playground\";\n\nconst ml = await load();\n";
  text += script.source.spec != nullptr ? "const { X, y } = " + call_text(script.source)
                                        : "const X = " + script.points;
  text += ";\n";
  const bool named = !script.names.is_none();
  if (named) text += "const names = " + kJavaScript.block(script.names) + ";\n";
  if (script.scaler.spec != nullptr) {
    const std::string& rows = script.scaler_rows;
    text +=
        "const scaled = new " + call_text(script.scaler) +
        (rows.empty() ? ".fit_transform(X);\n" : ".fit(X.slice(0, " + rows + ")).transform(X);\n");
  }
  const bool supervised = !script.classes.is_none();
  if (supervised && script.source.spec == nullptr)
    text += "const y = " + kJavaScript.block(script.classes) + ";\n";
  if (script.reducer.spec != nullptr) text += reduction_text(script, supervised ? ", y)" : ")");
  for (const Script::Fitting& stage : script.stages)
    text += '\n' + stage_text(stage, script.input, named);
  return text;
}

}  // namespace cp::inline analysis
