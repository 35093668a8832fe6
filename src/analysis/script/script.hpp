#pragma once

#include <string>
#include <vector>

#include "analysis/analysis.hpp"
#include "analysis/script/pandas.hpp"

// A program that repeats a Scene: its points, and then each of its stages in turn.
namespace cp::inline analysis {

struct Script {
  /// A call of a generator or of an estimator's constructor.
  struct Call {
    const Spec* spec = nullptr;
    const ScikitLearn* sklearn = nullptr;
    /// Those that differ from the library's defaults.
    Record arguments;
  };
  struct Fitting {
    const Estimator* estimator = nullptr;
    Call call;
    /// What the playground found, for a language that cannot run the stage.
    Value labels;
    /// Ends the names of its variables, to tell them from those of other stages.
    std::string suffix;
    /// For a detector in novelty mode, the number of rows that it trains on; otherwise empty.
    std::string trained;
  };

  /// Without a spec if the language has no generator of the points. They are then spelt out in
  /// `points`.
  Call source;
  std::string points;
  /// In place of both, for Python, if the points come from a file that pandas can read.
  std::optional<PandasProgram> reading;
  /// The first model's clusters that have names: the row that is nearest to each one's mean, and
  /// its name. Rows, unlike numbers, mean the same cluster to scikit-learn.
  std::vector<std::pair<int, std::string>> named_clusters;
  /// Of the variable that is plotted.
  int columns = 0;
  /// One text a point, or none.
  Value names;
  Axes axes;
  /// Each is without a spec if it is skipped. The scaler gives `scaled`, and the reducer gives `Z`.
  Call scaler;
  Call reducer;
  /// For each of those two, the number of rows that it is fitted on; empty for all.
  std::string scaler_rows;
  std::string reducer_rows;
  /// The true classes, if the reducer learns from them.
  Value classes;
  /// The variable that the models see, and the one that is plotted.
  std::string input = "X";
  std::string viewed = "X";
  std::vector<Fitting> stages;

  /// The variable that the reducer sees.
  std::string unreduced() const { return scaler.spec != nullptr ? "scaled" : "X"; }
};

/// How a language spells values.
struct Dialect {
  const char* none;
  const char* yes;
  const char* no;
  const char* infinity;
  const char* indent;

  /// Any text comes out as a string literal, which nothing in it can end.
  std::string literal(const Value& value) const;
  /// A list that may be long, over as many lines as it takes.
  std::string block(const Value& list) const;
  Run write_block(const Value& list, std::string& text) const;
};

inline constexpr Dialect kPython{"None", "True", "False", "float(\"inf\")", "    "};
inline constexpr Dialect kJavaScript{"null", "true", "false", "Infinity", "  "};

/// What scikit-learn cannot do is owned up to in `notes`.
std::string write_python(const Script& script, std::vector<Message>& notes);
std::string write_javascript(const Script& script);

/// Its options are `language`, `source`, `names`, and `stages`; the source and each stage is
/// `{id, parameters}`, and a model has its `labels` too. A user's table gives its `file`, its
/// points' `lines` and the `cluster_names`. Its values are `text` and `language`, and the
/// `packages` that Python needs to read the file.
Analysis script_analysis();

}  // namespace cp::inline analysis
