#include <algorithm>
#include <set>

#include "analysis/script/python_layout.hpp"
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
    if (script_.reading) body += labelled_table(script_.reading->has_added_points);
    body += plot();
    return "import numpy as np\n" + imports_ + '\n' + body;
  }

 private:
  void import_from(const std::string& module, const std::string& name) {
    const std::string opening = "from " + module + " import ";
    const std::size_t line = imports_.find(opening);
    if (line == std::string::npos) {
      imports_ += opening + name + '\n';
    } else if (!imported_.contains(name)) {
      imports_.insert(imports_.find('\n', line), ", " + name);
    }
    imported_.insert(name);
  }

  std::string call(const Script::Call& call) {
    const std::string& name = call.spec->name;
    const std::string& module = call.sklearn->module;
    // umap-learn follows scikit-learn's conventions, but is a package of its own.
    const std::string package = module == "umap" ? "" : "sklearn.";
    import_from(package + module, name);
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
    if (const auto& reading = script_.reading) {
      imports_ = reading->imports;
      return reading->text + '\n';
    }
    Script::Call source = script_.source;
    if (source.spec == nullptr) return "X = np.array(" + script_.points + ", dtype=float)\n";
    if (find_parameter(source.spec->parameters, "return_X_y") != nullptr)
      source.arguments.set("return_X_y", true);
    source.arguments.erase("return_centers");
    return "X, y = " + call(source) + '\n';
  }

  /// What the scalers' `one_hot` does, which scikit-learn's lack.
  std::string weigh_categories(const std::vector<double>& groups) const {
    std::vector<std::string> blocks;
    for (int first = 0, end = 1; first < count(groups); first = end++) {
      while (end < count(groups) && groups[end] == groups[first]) ++end;
      if (groups[first] >= 0)
        blocks.push_back("slice(" + std::to_string(first) + ", " + std::to_string(end) + ')');
    }
    const std::string& id = script_.scaler.spec->id;
    // The quartiles of a normal distribution are this many deviations apart.
    const std::string width = id == "robust" ? " / 1.3489795003921634" : "";
    return "for block in " + python_list(blocks) + ":  # A category weighs as one column.\n" +
           "    hot = X[:" + script_.scaler_rows +
           ", block]\n    scaled[:, block] = (X[:, block] - " +
           (id == "min-max" ? "hot.min(axis=0)) / (np.sqrt(2) * np.ptp(hot, axis=0).max() or 1)"
                            : "hot.mean(axis=0)) / (np.sqrt(hot.var(axis=0).sum()) or 1)" + width) +
           '\n';
  }

  std::string scaling() {
    Script::Call scaler = script_.scaler;
    if (scaler.spec == nullptr) return "";
    const Value groups = scaler.arguments["one_hot"];
    scaler.arguments.erase("one_hot");
    const std::string& rows = script_.scaler_rows;
    return "scaled = " + call(scaler) +
           (rows.empty() ? ".fit_transform(X)\n" : ".fit(X[:" + rows + "]).transform(X)\n") +
           (groups.is_none() ? "" : weigh_categories(groups.reals()));
  }

  /// Puts the results beside the file's own cells.
  std::string labelled_table(bool has_added_points) const {
    std::string text;
    for (const std::string& result : results_) {
      const bool labels = result.starts_with("labels");
      text.append("table[\"").append(labels ? "cluster" : "score");
      text.append(result.substr(std::min(result.find('_'), result.size())));
      text.append("\"] = pd.Series(").append(result).append(has_added_points ? "[:len(data)]" : "");
      text += labels ? ", index=data.index, dtype=\"Int64\")\n" : ", index=data.index)\n";
    }
    std::vector<std::string> names;
    names.reserve(script_.named_clusters.size());
    for (const auto& [row, name] : script_.named_clusters)
      names.push_back(results_[0] + '[' + std::to_string(row) + "]: " + python_text(name));
    if (!names.empty()) {
      text += python_items("names = {", names, "}") +
              "\ntable[\"cluster_name\"] = table[\"cluster" + script_.stages[0].suffix +
              "\"].map(names)\n";
    }
    return text + "print(table)\n";
  }

  std::string preparation() {
    std::string text = scaling();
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
    results_.push_back(result);
    std::string print = script_.names.is_none()
                            ? "print(" + result + ")\n"
                            : "print(list(zip(names, " + result + ".tolist())))\n";
    if (script_.reading) print.clear();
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

  std::string plot() {
    const auto column = [this](int j) { return script_.viewed + "[:, " + std::to_string(j) + ']'; };
    const std::string places = column(script_.axes.x) + ", " +
                               (script_.columns == 1 ? "np.zeros(len(X))" : column(script_.axes.y));
    if (script_.reading && count(results_) == 1) {
      import_from("contextlib", "suppress");
      return "\nwith suppress(ImportError):  # The plot needs matplotlib.\n"
             "    import matplotlib.pyplot as plt\n    plt.scatter(" +
             places + ", c=" + results_[0] + ", s=12)\n    plt.show()\n";
    }
    return "\ntry:\n    import matplotlib.pyplot as plt\nexcept ImportError:\n"
           "    print(\"Install matplotlib to see the plot.\")\nelse:\n    for colours in " +
           python_list(results_, 1) + ":\n        plt.figure()\n        plt.scatter(" + places +
           ", c=colours, s=12)\n        plt.axis(\"equal\")\n    plt.show()\n";
  }

  const Script& script_;
  std::vector<Message>& notes_;
  std::string imports_;
  std::set<std::string> imported_;
  std::vector<std::string> results_;
};

}  // namespace

std::string write_python(const Script& script, std::vector<Message>& notes) {
  return Writer(script, notes).write();
}

}  // namespace cp::inline analysis
