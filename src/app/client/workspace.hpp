#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/client/events.hpp"
#include "app/client/timeline.hpp"
#include "app/client/track.hpp"
#include "app/scene/history.hpp"

namespace cp::inline app {

/// What `action` refuses, if anything. Reading a Value as the wrong kind counts as a refusal.
std::optional<Error> refusal_of(const std::string& source, const std::function<void()>& action);

/// One element's state. It keeps its tracks up with its Scene, by requests to the engine.
class Workspace {
 public:
  explicit Workspace(const UiCatalogue& catalogue) : catalogue(catalogue) { refresh(); }

  const Scene& scene() const { return scene_; }
  const Table& table() const { return scene_.table(); }
  const Spec& algorithm(int model = 0) const {
    return *find_spec(catalogue.algorithms, scene_.models[model].id);
  }
  /// Null when the points follow no generator.
  const Spec* dataset() const { return find_spec(catalogue.datasets, scene_.data.generator.id); }
  /// Null when there is none.
  const Spec* reducer() const { return find_spec(catalogue.reducers, scene_.pipeline.reduce.id); }
  /// The algorithm or the reducer, whichever's steps are on show.
  const Spec& narrated() const {
    return scene_.data.view.reducer_steps && reducer() != nullptr ? *reducer() : algorithm();
  }
  const Plotted& plotted(int model = 0) const {
    return track(model).space.view(scene_, presentation.turn);
  }
  /// Whether the plot shows two of the table's columns as they are, so that they can be edited.
  bool shows_table(int model = 0) const { return plotted(model).table == scene_.data.table; }
  /// The longest side of the box around what the models see.
  double span() const {
    const double prepared = track().outcome.prepared.span;
    return prepared > 0 ? prepared : table().bounds.longest_side();
  }
  Track& track(int model = 0) { return tracks_[model]; }
  const Track& track(int model = 0) const { return tracks_[model]; }
  /// That of the step on show: the author's, or else the story's.
  Message sentence() const;
  /// The presentation, with the step and the colours that are on show.
  Presentation shown() const;

  /// A user's change to the Scene. Edits during a gesture undo as one.
  void edit(Scene next);
  /// The same for a Scene that is meant as it is, with all of its choices.
  void put(Scene next);
  /// Replaces the Scene and forgets its past. That is no `change` to the page.
  void open(Scene scene);
  /// Pending data has arrived, or has failed. That is no edit.
  void resolve(Data data);
  /// One that is selected is let go, a third starts afresh, and -1 clears all. That is no edit.
  void toggle_selected(int row);
  /// `rows` are ascending, and become the Scene's `selection`. That is no edit either.
  void select_rows(std::vector<int> rows);
  /// Held for as long as a pointer is down.
  void set_gesture(bool active);
  /// Takes back what the present gesture has done.
  void cancel_gesture();
  void undo() { adopt(history_.undo(scene_)); }
  void redo() { adopt(history_.redo(scene_)); }
  const History& history() const { return history_; }

  /// Reports bad input, under the name of its source, until that is put right or dismissed.
  void complain(const std::string& source, const Error& error);
  /// Takes back the complaint about `source`, and makes a new one if `action` throws.
  void attempt(const std::string& source, const std::function<void()>& action);

  /// Tells each track what is wanted of it. A mode calls it when its stand-in has changed.
  void refresh(bool from_the_end = false);
  /// Plays on, and returns the requests that are due.
  std::vector<Request> poll(double now);
  /// Whether a model's requests go to a session of its own (protocol/referral.hpp).
  bool is_apart(int model) const { return model < count(lines_) && lines_[model].apart; }
  void receive(Reply reply);
  /// The browser's answer to the request `own_columns` (app/scene/own_columns.hpp).
  void receive_own_columns(const Value& columns);
  bool reading_own_columns() const { return unread_ != nullptr; }
  /// The worker is gone. Everything is asked again, unless it keeps failing.
  void engine_lost(bool failed);
  /// Whether the screen is up with everything that has been asked of it.
  bool settled() const;
  /// Whether `poll` has to be called again even if nothing happens.
  bool needs_polling() const;

  const UiCatalogue& catalogue;
  /// Gives the Scene to fit in place of this one, if its mode has another.
  std::function<std::optional<Scene>(const Scene&)> stand_in;
  /// Whether a Scene's points must never be scaled unasked, as when they are worked on by hand.
  bool (*takes_raw_points)(const Scene&) = nullptr;
  Presentation presentation;
  Timeline timeline{presentation};
  std::map<std::string, Message> complaints;
  std::vector<Event> events;
  /// Counts the times that the points were replaced, rather than edited.
  int data_serial = 0;

 private:
  /// A model's way to the engine. All that are not apart share the first's session.
  struct Line {
    bool apart = false;
    /// The points that the session holds.
    TablePtr sent;
  };

  void adopt(Scene next);
  void send_for_own_columns();
  void add_points(FitRequest& request, int model);

  Scene scene_;
  History history_;
  std::vector<Track> tracks_;
  bool in_gesture_ = false;
  bool gesture_edited_ = false;
  int tickets_ = 0;
  int losses_ = 0;
  std::shared_ptr<const OwnColumns> sent_columns_;
  /// The columns that the browser has been asked to read.
  std::shared_ptr<FileColumns> unread_;
  /// The selection that the page last heard of.
  Value announced_;
  std::vector<Line> lines_;
};

}  // namespace cp::inline app
