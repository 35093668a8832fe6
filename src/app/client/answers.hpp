#pragma once

#include <list>
#include <optional>

#include "app/scene/table.hpp"

namespace cp::inline app {

/// What has come back for one analysis. It stays until its replacement has arrived.
struct Answer {
  Panel panel;
  Message problem;
  /// The points that `panel` speaks of; null until the first answer.
  TablePtr table;
  /// Of work that is slow enough to report it; otherwise 1.
  double progress = 1;
  /// Set it to get the answer for all points instead of a sample. It lasts until the points change.
  bool exact = false;
  /// Whether it answers the question as it was just put, about the latest fit.
  bool current = false;
  /// Set it after asking, if nobody is to wait for the answer. A later asker in the frame unsets
  /// it.
  bool aside = false;
};

/// One model's questions. Like a widget, a question is put in every frame for as long as it is
/// wanted; one that is left out of a frame is cancelled and forgotten.
class Answers {
 public:
  Answer& ask(const PanelSpec& spec, Query query);
  void end_frame();
  /// There is a new fit, or none: whatever was running is gone, and all is to be asked again.
  void outdate();

  /// The next request to send about the fit of `table`, if one is due; it takes `ticket`.
  /// Without a table there is no fit, and only a question that belongs to no algorithm is put.
  std::optional<Request> due(int ticket, const TablePtr& table);
  /// The analysis that waits for this reply, or null.
  const PanelSpec* asker(const Reply& reply) const;
  void receive(Reply reply, const TablePtr& table);
  /// Whether every question has its answer.
  bool settled() const;
  /// What the wanted answers draw on a plot of `table`.
  std::vector<const Marks*> marks(const TablePtr& table) const;
  /// The wanted answer that has a value of this name, or null.
  const Answer* giving(std::string_view name) const;

 private:
  struct Question {
    const PanelSpec* spec = nullptr;
    Query wanted;
    Query sent;
    /// 0 when nothing is in flight.
    int ticket = 0;
    bool in_frame = false;
    bool alive = true;
    Answer answer;
  };

  std::list<Question> questions_;
};

}  // namespace cp::inline app
