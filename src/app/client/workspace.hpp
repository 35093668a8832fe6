#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "app/client/events.hpp"
#include "app/client/timeline.hpp"
#include "app/client/track.hpp"
#include "app/scene/history.hpp"
#include "app/view/presentation.hpp"
#include "features/photo/photo_state.hpp"

namespace cp::inline app {

/// One element's state. It keeps its tracks up with its Scene, by requests to the engine.
class Workspace {
 public:
  explicit Workspace(const UiCatalogue& catalogue) : catalogue(catalogue) {}

  const Scene& scene() const { return scene_; }
  const Table& table() const { return *scene_.table; }
  const Spec& algorithm(int model = 0) const {
    return *find_spec(catalogue.algorithms, scene_.models[model].id);
  }
  /// Null when the points follow no generator.
  const Spec* dataset() const { return find_spec(catalogue.datasets, scene_.source.id); }
  /// Null when there is none.
  const Spec* reducer() const { return find_spec(catalogue.reducers, scene_.reduce.id); }
  /// The algorithm or the reducer, whichever's steps are on show.
  const Spec& narrated() const {
    return scene_.sight.reducer_steps && reducer() != nullptr ? *reducer() : algorithm();
  }
  const Plotted& plotted(int model = 0) const { return track(model).space.view(scene_, turn); }
  /// Whether the plot shows two of the table's columns as they are, so that they can be edited.
  bool shows_table(int model = 0) const { return plotted(model).table == scene_.table; }
  /// The longest side of the box around what the models see.
  double span() const {
    const double prepared = track().outcome.prepared.span;
    return prepared > 0 ? prepared : table().bounds.longest_side();
  }
  Track& track(int model = 0) { return tracks_[model]; }
  const Track& track(int model = 0) const { return tracks_[model]; }

  /// Every change to the Scene comes through here. Edits during a gesture undo as one.
  void edit(Scene next);
  /// Replaces the Scene and forgets its past.
  void open(Scene scene);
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

  /// Plays on, and returns the requests that are due.
  std::vector<Request> poll(double now);
  void receive(Reply reply);
  /// The worker is gone. Everything is asked again, unless it keeps failing.
  void engine_lost(bool failed);
  /// Whether the screen is up with everything that has been asked of it.
  bool settled() const;
  /// Whether `poll` has to be called again even if nothing happens.
  bool needs_polling() const;

  const UiCatalogue& catalogue;
  Presentation presentation;
  Timeline timeline;
  Photo photo;
  Turn turn;
  std::map<std::string, Message> complaints;
  std::vector<Event> events;
  /// Counts the times that the points were replaced, rather than edited.
  int data_serial = 0;

 private:
  void adopt(Scene next);
  void fill_in(Request& request);

  Scene scene_;
  History history_;
  std::vector<Track> tracks_{1};
  bool in_gesture_ = false;
  bool gesture_edited_ = false;
  int tickets_ = 0;
  int losses_ = 0;
  /// Whether the table is what the Scene's source gives.
  bool table_current_ = false;
  /// The points that the engine holds.
  TablePtr sent_;
  /// The Scene that each model's running fit is for.
  std::map<int, Scene> asked_;
};

}  // namespace cp::inline app
