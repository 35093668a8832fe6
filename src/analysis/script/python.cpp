#include "analysis/script/script.hpp"

namespace cp::inline analysis {
namespace {

/// Empty if scikit-learn can make this call.
Message obstacle(const Script::Call& call) {
  const std::string& name = call.spec->name;
  if (call.sklearn->module.empty()) return {"script.absent", {{"name", name}}};
  for (const auto& [parameter, value] : call.sklearn->extensions) {
    const Value& given = call.arguments[parameter];
    if (value.is_none() ? given.is_none() : given != value) continue;
    std::string lacking = name;
    lacking.append("(").append(parameter).append("=").append(kPython.literal(given)).append(")");
    return {"script.absent", {{"name", lacking}}};
  }
  return {};
}

class Writer {
 public:
  Writer(const Script& script, std::vector<Message>& notes) : script_(script), notes_(notes) {}

  std::string write() {
    std::string body = source();
    if (!script_.names.is_none()) body += "names = " + kPython.block(script_.names) + '\n';
    body += preparation();
    for (const Script::Fitting& each : script_.stages) body += '\n' + stage(each);
    return "import numpy as np\n" + imports_ + '\n' + body + plot();
  }

 private:
  std::string call(const Script::Call& call) {
    const std::string& name = call.spec->name;
    const std::string& module = call.sklearn->module;
    // umap-learn follows scikit-learn's conventions, but is a package of its own.
    const std::string package = module == "umap" ? "" : "sklearn.";
    const std::string line = "from " + package + module + " import " + name + '\n';
    if (imports_.find(line) == std::string::npos) imports_ += line;
    if (!call.sklearn->caveat.empty()) notes_.push_back({call.sklearn->caveat, {{"name", name}}});
    Record arguments = call.arguments;
    arguments.merge(call.sklearn->spelt_out);
    std::string list;
    for (const auto& [key, value] : arguments) {
      const Parameter& parameter = *find_parameter(call.spec->parameters, key);
      // Where a count or a share will do, 1 is the share to the library.
      const bool share = key != "n_components" && value == Value(1) &&
                         parameter.accepts(takes::integer) && parameter.accepts(takes::real);
      std::string text = share ? "1.0" : kPython.literal(value);
      if (value.is_array() && count(value.shape()) > 1) text.insert(0, "np.array(") += ')';
      if (key == "center_box") text.insert(0, "tuple(") += ')';
      const bool wrapped = call.sklearn->wraps_p && key == "p";
      if (wrapped) text.insert(0, "{\"p\": ") += '}';
      if (!list.empty()) list += ", ";
      list.append(wrapped ? "metric_params" : key).append("=").append(text);
    }
    return name + '(' + list + ')';
  }

  std::string source() {
    Script::Call source = script_.source;
    if (source.spec == nullptr) return "X = np.array(" + script_.points + ", dtype=float)\n";
    if (find_parameter(source.spec->parameters, "return_X_y") != nullptr)
      source.arguments.set("return_X_y", true);
    source.arguments.erase("return_centers");
    return "X, y = " + call(source) + '\n';
  }

  std::string preparation() {
    std::string text;
    if (script_.scaler.spec != nullptr) {
      const std::string& rows = script_.scaler_rows;
      text += "scaled = " + call(script_.scaler) +
              (rows.empty() ? ".fit_transform(X)\n" : ".fit(X[:" + rows + "]).transform(X)\n");
    }
    if (script_.reducer.spec == nullptr) return text;
    const Spec* source = script_.source.spec;
    const bool supervised = !script_.classes.is_none();
    // The sheets' generators give scikit-learn's users a position, rather than a class.
    if (supervised &&
        (source == nullptr || find_parameter(source->parameters, "return_X_y") == nullptr))
      text += "y = np.array(" + kPython.block(script_.classes) + ")\n";

    const std::string& rows = script_.reducer_rows;
    text += "reducer = " + call(script_.reducer) + "\nZ = reducer.fit_transform(" +
            script_.unreduced() + (rows.empty() ? "" : "[:" + rows + ']') +
            (supervised ? ", y)\n" : ")\n");
    if (rows.empty()) return text;
    return text + "Z = np.vstack([Z, reducer.transform(" + script_.unreduced() + '[' + rows +
           ":])])\n";
  }

  std::string stage(Script::Fitting stage) {
    const std::string model = "model" + stage.suffix;
    const Message missing = obstacle(stage.call);
    const bool labelled = gives_labels(*stage.estimator) || !missing.empty();
    const std::string result = (labelled ? "labels" : "scores") + stage.suffix;
    results_ += (results_.empty() ? "" : ", ") + result;
    const std::string print = script_.names.is_none()
                                  ? "print(" + result + ")\n"
                                  : "print(list(zip(names, " + result + ".tolist())))\n";
    if (!missing.empty()) {
      notes_.push_back(missing);
      return "# Not in scikit-learn: " + missing.values["name"].text() +
             ". These are the playground's labels.\n" + result + " = np.array(" +
             kPython.block(stage.labels) + ")\n" + print;
    }
    Record& arguments = stage.call.arguments;
    // scikit-learn has no `fit_predict` for novelties.
    arguments.erase("novelty");
    if (!stage.trained.empty()) {
      if (find_parameter(stage.call.spec->parameters, "novelty") != nullptr)
        arguments.set("novelty", true);
      return model + " = " + call(stage.call) + ".fit(" + script_.input + "[:" + stage.trained +
             "])\n" + result + " = " + model + ".predict(" + script_.input + ")\n" + print;
    }
    return model + " = " + call(stage.call) + '\n' + result + " = " + model +
           (labelled ? ".fit_predict(" : ".fit(" + script_.input + ").score_samples(") +
           script_.input + ")\n" + print;
  }

  std::string plot() const {
    const auto column = [this](int j) { return script_.viewed + "[:, " + std::to_string(j) + ']'; };
    return "\ntry:\n    import matplotlib.pyplot as plt\nexcept ImportError:\n"
           "    print(\"Install matplotlib to see the plot.\")\nelse:\n    for colours in [" +
           results_ + "]:\n        plt.figure()\n        plt.scatter(" + column(script_.axes.x) +
           ", " + (script_.columns == 1 ? "np.zeros(len(X))" : column(script_.axes.y)) +
           ", c=colours, s=12)\n        plt.axis(\"equal\")\n    plt.show()\n";
  }

  const Script& script_;
  std::vector<Message>& notes_;
  std::string imports_;
  std::string results_;
};

}  // namespace

std::string write_python(const Script& script, std::vector<Message>& notes) {
  return Writer(script, notes).write();
}

}  // namespace cp::inline analysis
