// The JavaScript library's side of engine.wasm (typed in web/library/native.ts).
#include "engine/library.hpp"

#include <emscripten/bind.h>
#include <malloc.h>

#include <optional>
#include <string>

#include "bindings/convert.hpp"
#include "calls/catalogue.hpp"
#include "calls/run_function.hpp"
#include "cluster/centroid/kmeans/palette.hpp"
#include "core/validate.hpp"
#include "data/reading/read_cells.hpp"
#include "engine/stored/model_check.hpp"

namespace cp {
namespace {

using emscripten::val;

Given given_from_js(const val& call) {
  return {record_from_js(call["inputs"]), record_from_js(call["options"])};
}

const Estimator& estimator_of(const val& call) {
  return find_estimator(call["name"].as<std::string>());
}

/// `{value}` or `{error}`: no exception crosses into JavaScript.
template <class Action>
val outcome(const Texts& texts, const Action& action) {
  try {
    return to_js(Record{{"value", action()}});
  } catch (...) {
    const Error error = current_error();
    return to_js(
        Record{{"error", Record{{"code", error.code}, {"message", texts.plain(error.message)}}}});
  }
}

class Library {
 public:
  explicit Library(const std::string& lines) : texts(lines) {}

  val describe() const { return outcome(texts, describe_catalogue); }

  std::string say(const std::string& key, const val& values) const {
    return texts.plain({key, record_from_js(values)});
  }

  val check(const std::string& name, const val& parameters) const {
    return outcome(texts, [&] {
      checked(name, find_estimator(name).spec.parameters, record_from_js(parameters));
      return Value();
    });
  }

  val function(const val& call) const {
    return outcome(texts, [&] {
      return without_own_columns(
          call_function(find_function(call["name"].as<std::string>()), given_from_js(call)));
    });
  }

  val ask(const val& call, const std::string& method, int id, const val& attributes) {
    return outcome(texts, [&] {
      Model& model = held_model(id, attributes);
      const Value result = invoke(call, method, id, model);
      return Record{{"result", result}, {"warnings", describe_warnings(model, texts)}};
    });
  }

  val update(const val& call, const std::string& method, int id, const val& attributes) {
    return outcome(texts, [&] {
      Model& model = held_model(id, attributes);
      invoke(call, method, id, model);
      return describe_model(model, texts);
    });
  }

  val restore(const val& call, int id, const val& attributes) {
    return outcome(texts, [&] {
      Record stored = record_from_js(attributes);
      check_stored_model(estimator_of(call), record_from_js(call["parameters"]), stored);
      recent_.add(id, std::move(stored));
      return Value();
    });
  }

  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): embind calls it on an object
  double bytes_in_use() const { return static_cast<double>(mallinfo().uordblks); }

  Texts texts;

 private:
  Model& held_model(int id, const val& attributes) {
    Model* model = recent_.find(id);
    return model != nullptr ? *model : recent_.add(id, record_from_js(attributes));
  }

  Value invoke(const val& call, const std::string& method, int id, Model& model) {
    try {
      model.warnings.clear();
      return call_method(estimator_of(call), method, record_from_js(call["parameters"]),
                         given_from_js(call), model);
    } catch (...) {
      recent_.forget(id);  // It may be half updated.
      throw;
    }
  }

  RecentModels recent_;
};

class LibraryFit {
 public:
  explicit LibraryFit(const Library& library) : texts_(library.texts) {}

  val start(const val& call, bool watched) {
    return outcome(texts_, [&] {
      fit_ = std::make_unique<Fit>(estimator_of(call), record_from_js(call["parameters"]),
                                   given_from_js(call), watched);
      fit_->model().attributes = record_from_js(call["previous"]);
      run_ = std::make_unique<Run>(fit_->run());
      return Value();
    });
  }

  val start_function(const val& call) {
    return outcome(texts_, [&] {
      const Function& function = find_function(call["name"].as<std::string>());
      run_ = std::make_unique<Run>(run_function(function, given_from_js(call), result_));
      return Value();
    });
  }

  /// The progress while work is left, then the model, or a function's `{result}`.
  val advance(double milliseconds) {
    return outcome(texts_, [&] {
      if (advance_for(*run_, milliseconds)) return Value(run_->progress());
      if (!fit_) return Value(Record{{"result", result_}});
      add_library_warnings(*fit_);
      return describe_model(fit_->model(), texts_);
    });
  }

  val steps() {
    return outcome(texts_, [&] {
      fit_->reach(0).finish();
      return Value(fit_->story().steps());
    });
  }

  val caption(int step) const {
    return outcome(texts_, [&] { return describe_caption(*fit_, step, texts_); });
  }
  val frame(int step) const {
    return outcome(texts_, [&] { return describe_frame(*fit_, step); });
  }

 private:
  const Texts& texts_;
  std::unique_ptr<Fit> fit_;
  Value result_;
  std::unique_ptr<Run> run_;
};

val read_file_cells(const val& cells, const val& options) {
  return to_js(read_cells(from_js(cells).text(), record_from_js(options)));
}

val picture_with_palette(const val& pixels, int size) {
  PalettePicture picture = with_palette(vector_from_js<int>(pixels), size);
  return to_js(
      Record{{"palette", std::move(picture.palette)}, {"places", std::move(picture.places)}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(library) {
  emscripten::function("with_palette", &picture_with_palette);
  emscripten::function("read_cells", &read_file_cells);
  emscripten::class_<Library>("Library")
      .constructor<std::string>()
      .function("describe", &Library::describe)
      .function("say", &Library::say)
      .function("check", &Library::check)
      .function("function", &Library::function)
      .function("ask", &Library::ask)
      .function("update", &Library::update)
      .function("restore", &Library::restore)
      .function("bytes_in_use", &Library::bytes_in_use);
  emscripten::class_<LibraryFit>("Fit")
      .constructor<const Library&>()
      .function("start", &LibraryFit::start)
      .function("start_function", &LibraryFit::start_function)
      .function("advance", &LibraryFit::advance)
      .function("steps", &LibraryFit::steps)
      .function("caption", &LibraryFit::caption)
      .function("frame", &LibraryFit::frame);
}

}  // namespace cp
