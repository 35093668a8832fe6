#pragma once

#include <array>
#include <climits>
#include <optional>
#include <set>

#include "app/client/answers.hpp"
#include "app/scene/scene.hpp"
#include "app/view/colours.hpp"
#include "app/view/plot_space.hpp"

namespace cp::inline app {

/// The page's side of one model: what is wanted of it, what has been asked, and what has come back.
/// What is on show stays until its replacement has arrived, so nothing flickers.
class Track {
 public:
  static constexpr int kEnd = INT_MAX;

  /// The Scene has changed: fit again, and show the end.
  void invalidate();
  /// The worker was replaced: ask everything again, and stay at this step.
  void restart();
  void seek(int step) { wanted_step_ = step; }
  /// The point under the pointer, or -1.
  void hover(int row);
  /// The answer whose `spread` labels take the place of the finished model on the plot, or null.
  const Answer* spread() const { return shot.step == steps ? answers.giving("spread") : nullptr; }
  int hovered() const { return hovered_; }
  /// Puts a question for this frame (app/client/answers.hpp), and returns the latest answer.
  Answer& ask(const PanelSpec& spec, Record options = {});
  /// What is on show, and what is on its way, is of no more use.
  void clear();
  void fail(Message problem, std::string code);

  /// The next request to send, if one is due; it takes `ticket`. A fit's is yet to be filled in.
  std::optional<Request> due(double now, int ticket);
  /// Whether this answers the latest request of its lane.
  bool expects(const Reply& reply) const {
    return lane(reply.lane).ticket == reply.ticket || answers.asker(reply) != nullptr;
  }
  /// `fitted` is the Scene that was fitted.
  void receive(Reply reply, const Scene& fitted);
  void forget_colours() { colours = {}; }

  /// Whether an edit waits for a running fit to finish or to be found slow.
  bool waiting() const { return outdated_; }
  bool fitting() const { return outdated_ || lane(Lane::fit).ticket != 0; }
  /// Whether the wanted step of the present Scene is on show.
  bool settled() const {
    return !fitting() && (!problem.empty() || (fresh_ && shot.step == step()));
  }
  /// Whether, besides, every question has its answer.
  bool answered() const { return settled() && (!problem.empty() || answers.settled()); }
  /// The wanted step.
  int step() const { return std::min(wanted_step_, steps); }
  /// The same before the number of steps is known; it may be `kEnd`.
  int wanted_step() const { return wanted_step_; }

  /// The id of the algorithm that `outcome` comes from.
  std::string algorithm;
  /// The layers (app/view/presentation.hpp) that its steps have used so far.
  std::set<std::string> layers;
  Outcome outcome;
  PlotSpace space;
  /// Those of the last step, whichever step is on show.
  Value labels;
  int steps = 0;
  Message problem;
  std::string problem_code;
  /// Of a fit or step that is slow enough to report it; otherwise 1.
  double progress = 1;
  Shot shot;
  /// The points that `shot` speaks of.
  TablePtr shot_table;
  Insight insight;
  Answers answers;
  /// The rows that are selected, for the analyses that read them.
  std::vector<int> selected;
  Colours colours;
  /// Count the results and the shots that have arrived, for those who keep something derived.
  int result_serial = 0;
  int shot_serial = 0;

 private:
  struct Asked {
    /// 0 when nothing is in flight.
    int ticket = 0;
    double at = 0;
  };

  Asked& lane(Lane which) { return lanes_[static_cast<int>(which)]; }
  const Asked& lane(Lane which) const { return lanes_[static_cast<int>(which)]; }
  void show(Shot next);

  std::array<Asked, kLanes> lanes_;
  bool outdated_ = true;
  /// Whether `shot` belongs to the latest result.
  bool fresh_ = false;
  TablePtr fitted_table_;
  int wanted_step_ = kEnd;
  int hovered_ = -1;
  int inspected_ = -1;
};

}  // namespace cp::inline app
