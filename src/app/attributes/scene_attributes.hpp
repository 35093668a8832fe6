#pragma once

#include "app/attributes/parse_scene.hpp"
#include "app/client/workspace.hpp"

namespace cp::inline app {

/// Keeps a Workspace up with an element's attributes, which are also the keys of a link. A bad one
/// becomes a complaint, and the others still apply. The first call opens the Scene, and later ones
/// can be undone.
class Attributes {
 public:
  Attributes(const Grammar& grammar, Workspace& workspace)
      : grammar(grammar), workspace_(workspace) {}

  /// `changes` holds each attribute's text or payload, or none if it was removed. What they change
  /// in the author's Scene changes in the one on show, and a reader's other edits stay.
  void apply(const Record& changes);
  /// Starts afresh from these attributes alone.
  void replace(const Record& attributes);
  /// Puts back what a reader had made of the author's attributes, which stay the author's.
  void restore(const Record& attributes);
  /// From now on the Scene as it is counts as the author's.
  void accept() { accepted_ = workspace_.scene(); }
  /// Goes back to the author's attributes.
  void reset();

  /// Call before `Workspace::poll`. It asks for the browser's service `src` while the Scene's
  /// source is pending, and withdraws the request when it no longer is.
  void fetch();
  void receive_file(Value file);

  /// The attributes that `replace` turns back into the Workspace's state.
  Record write(Detail detail, Part part = Part::all) const;
  /// All that `apply` and `replace` were given.
  const Record& authored() const { return authored_; }
  /// Whether the Scene has been changed by anything but the author's attributes.
  bool edited() const { return !same_settings(accepted_, workspace_.scene()); }

  /// Each grows whenever that part of the Scene is found to have changed. Points arriving from a
  /// generator or a file are no change of the `scene`.
  struct Revisions {
    int scene = 0;
    int points = 0;
    int lineage = 0;
  };
  Revisions revisions();

  const Grammar& grammar;

 private:
  /// Reads no points twice, and takes the file if it has arrived.
  Parsed parse(const Record& attributes);
  /// Gives `scene` the author's points, if one of their attributes has changed and can be read.
  bool take_points(const Record& changes, Scene& scene);
  /// Brings the complaints about `attributes` up to date. If there are `news`, only they make any.
  void report(const Parsed& parsed, const Record& attributes, const Record* news);
  void show(Parsed parsed);
  void begin(bool seek, bool play, bool colour);

  Workspace& workspace_;
  Record authored_;
  Scene accepted_;
  Scene counted_;
  Revisions revisions_;
  bool opened_ = false;
  /// The last points that were read, and their attributes.
  TablePtr read_;
  Record read_from_;
  /// The `source` attributes that the browser was asked for, and its answer.
  Record asked_;
  Value file_;
};

}  // namespace cp::inline app
