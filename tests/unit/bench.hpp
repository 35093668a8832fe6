#pragma once

#include <doctest/doctest.h>

#include "app/attributes/scene_attributes.hpp"
#include "engine/session.hpp"
#include "features/exercise/exercise_state.hpp"
#include "features/labelling/labelling_state.hpp"
#include "features/notes/notes_state.hpp"
#include "features/photo/photo_state.hpp"
#include "protocol/wire.hpp"

namespace cp {

inline const Grammar& test_grammar() {
  static const UiCatalogue catalogue = ui_catalogue();
  static const Grammar grammar = [] {
    Grammar all(catalogue, {photo_attributes(), given_label_settings(), annotation_settings(),
                            exercise_settings()});
    all.modes = {"explore", "compare", "overview", "photo"};
    return all;
  }();
  return grammar;
}

/// An element's state against a real engine session, without a browser.
struct Bench {
  Workspace workspace{test_grammar().catalogue};
  Attributes attributes{test_grammar(), workspace};
  std::unique_ptr<Session> session = std::make_unique<Session>();
  double now = 0;

  int send() {
    attributes.fetch();
    const std::vector<Request> requests = workspace.poll(now);
    for (const Request& request : requests) session->receive(decode<Request>(encode(request)));
    return count(requests);
  }
  void answer() {
    while (session->busy()) {
      if (auto reply = session->work(0)) workspace.receive(decode<Reply>(encode(*reply)));
    }
  }
  void settle() {
    while (send() > 0 || session->busy()) answer();
    REQUIRE(workspace.settled());
  }
  void set(const Record& changes) {
    attributes.apply(changes);
    settle();
  }
  /// A user's edit.
  void edit(const std::function<void(Scene&)>& change) {
    Scene scene = workspace.scene();
    change(scene);
    workspace.edit(std::move(scene));
    settle();
  }
  int events(const std::string& type) const {
    return static_cast<int>(std::ranges::count(workspace.events, type, &Event::type));
  }
  Track& track() { return workspace.track(); }
  const std::vector<int>& labels() { return track().shot.frame.labels; }
};

/// What the browser makes of a file of these rows.
inline Record imported(const Matrix& X, Value::List columns, Value names = {}) {
  std::vector<int> lines(X.rows);
  for (int i = 0; i < X.rows; ++i) lines[i] = i + 1;
  return {{"X", X},
          {"columns", std::move(columns)},
          {"names", std::move(names)},
          {"kept", Record{{"name", "towns.csv"}, {"cells", ""}, {"lines", lines}}}};
}

}  // namespace cp
