#pragma once

#include <array>
#include <optional>
#include <set>

#include "app/client/answers.hpp"
#include "app/scene/scene.hpp"
#include "app/view/colours.hpp"
#include "app/view/plot_space.hpp"

namespace cp::inline app {

/// All that a track's result depends on.
struct FitInput {
  FitSpec spec;
  Data::State state = Data::State::generated;
  /// Null for points that are generated.
  TablePtr table;
  Message problem;
  /// Whether it comes from `Workspace::stand_in`.
  bool stands_in = false;

  bool operator==(const FitInput&) const = default;
};

/// The page's side of one model: what is wanted of it, what has been asked, and what has come back.
/// What is on show stays until its replacement has arrived, so nothing flickers.
class Track {
 public:
  /// Fits again if this differs from what was wanted before, and returns whether it does.
  bool want(FitInput input);
  const FitInput& wanted() const { return wanted_; }
  /// Asks everything again, and stays at this step.
  void restart();
  /// Gives up the running fit, until `restart` or another input.
  void stop();
  bool stopped() const { return problem_code == "aborted"; }
  void seek(int step) { wanted_step_ = step; }
  /// The point under the pointer, or -1.
  void hover(int row);
  /// The answer whose `spread` labels take the place of the finished model on the plot, or null.
  const Answer* spread() const { return shot.step == steps ? answers.giving("spread") : nullptr; }
  int hovered() const { return hovered_; }
  /// Puts a question for this frame (app/client/answers.hpp), and returns the latest answer.
  Answer& ask(const PanelSpec& spec, Record options = {});
  void fail(Message problem, std::string code);

  /// Finds out whether the fit is `overdue`. `table` holds the points on show.
  void watch(double now, const Table& table);
  /// The next request to send, if one is due; it takes `ticket`. A fit's lacks its points.
  std::optional<Request> due(double now, int ticket);
  /// Whether this answers the latest request of its lane.
  bool expects(const Reply& reply) const {
    return lane(reply.lane).ticket == reply.ticket || answers.asker(reply) != nullptr;
  }
  void receive(Reply reply);
  /// Gives the clusters these colour numbers, now or when they arrive, and the others their own.
  void set_colours(std::vector<int> numbers);
  std::vector<int> colour_numbers() const { return wanted_colours_.value_or(colours.numbers()); }

  /// Whether an edit waits for a running fit to finish or to be found slow.
  bool waiting() const { return outdated_ && wanted_.state != Data::State::pending; }
  /// Whether the fit has taken long enough for a reader to take what is on show for its result.
  bool overdue() const { return overdue_ && fitting(); }
  bool fitting() const { return outdated_ || lane(Lane::fit).ticket != 0; }
  /// Whether the wanted step of the present Scene is on show.
  bool settled() const {
    return !fitting() && (!problem.empty() || (fresh_ && shot.step == step()));
  }
  /// Whether, besides, every question has its answer.
  bool answered() const { return settled() && (!problem.empty() || answers.settled()); }
  /// The wanted step.
  int step() const { return std::min(wanted_step_, steps); }
  /// The same before the number of steps is known; it may be `kLastStep`.
  int wanted_step() const { return wanted_step_; }

  /// What the latest fit was asked for. Its table is set when generated points arrive.
  FitInput asked;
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
  /// The Scene's, for the analyses that read them.
  std::vector<int> selected;
  Colours colours;
  /// The clusters' names, by label, while they are on show (features/clusters/clusters.hpp). One
  /// may be empty or absent: `cluster_name` (app/view/cluster_names.hpp) fills it in.
  std::vector<std::string> names;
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
  /// What is on show is of no more use.
  void clear();
  void match_colours();

  FitInput wanted_;
  std::array<Asked, kLanes> lanes_;
  bool outdated_ = true;
  bool cancel_due_ = false;
  bool overdue_ = false;
  /// When the wait for a result began; negative if there is none.
  double waiting_since_ = -1;
  std::optional<std::vector<int>> wanted_colours_;
  /// Whether `shot` belongs to the latest result.
  bool fresh_ = false;
  TablePtr fitted_table_;
  int wanted_step_ = kLastStep;
  int hovered_ = -1;
  int inspected_ = -1;
};

}  // namespace cp::inline app
