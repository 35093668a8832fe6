#include "features/exercise/goal.hpp"

#include "features/exercise/goal_state.hpp"
#include "features/exercise/grade.hpp"
#include "features/export/slide.hpp"
#include "ui/widgets/paragraph.hpp"
#include "ui/widgets/stack.hpp"

namespace cp::inline features {
namespace {

constexpr Pixel kPadding{12, 9};
constexpr Pixel kNotePadding{10, 6};
constexpr TextStyle kNote{13.5F};
/// Below this width the note is in smaller type.
constexpr float kWideFrom = 560;
/// In the order of `Condition::Relation`.
constexpr const char* kRelations[] = {"at_least", "at_most", "other", "above", "below", "equal"};

struct Card {
  GoalExercise goal;
  /// Why a check is waiting for its fits: the cause of its `grade`, or null.
  const char* checking = nullptr;
  bool hinted = false;
  /// The note's room only grows, so that the plot stays put when a drag takes the feedback away.
  float note_height = 0;
  float width = 0;
};

struct Note {
  enum class Tone : std::uint8_t { plain, wrong, right };
  std::vector<Span> spans;
  Tone tone = Tone::plain;
};

/// The words for a condition's measure, relation and target.
Record words_for(const Ui& ui, const Workspace& workspace, const Condition& condition) {
  const std::string key = "goal.name." + std::string(condition.measure->name);
  const bool some =
      condition.measure->subjects == Gauge::Subjects::optional && !condition.subjects.empty();
  std::string name =
      ui.texts.plain({some ? key + "_of" : key, {{"subjects", list_value(condition.subjects)}}});
  if (const int model = condition.named_model;
      model >= 0 && model < count(workspace.scene().models)) {
    name = ui.texts.plain({"goal.of_model",
                           {{"name", name},
                            {"model", workspace.algorithm(model).id + ".title"},
                            {"number", model + 1}}});
  }
  const std::string relation = kRelations[static_cast<int>(condition.relation)];
  return {
      {"name", name},
      {"wanted", ui.texts.plain({"goal.relation." + relation, {{"target", condition.target}}})}};
}

/// The author's, or else the conditions in words.
std::string prompt_of(const Ui& ui, const Workspace& workspace, const GoalExercise& goal) {
  if (!goal.exercise.prompt.empty()) return goal.exercise.prompt;
  std::string prompt = ui.texts["goal.prompt"];
  for (const Condition& condition : goal.conditions) {
    prompt += ' ' + ui.texts.plain({condition.secret ? "goal.wanted_secret" : "goal.wanted",
                                    words_for(ui, workspace, condition)});
  }
  return prompt;
}

Message shortfall(const Ui& ui, const Workspace& workspace, const Condition& condition,
                  const Value& value) {
  Record words = words_for(ui, workspace, condition);
  // A value that was rounded to its target would seem to meet it.
  words.set("value", show(value, show(value) == show(condition.target)));
  if (value.is_number()) return {condition.secret ? "goal.unmet_secret" : "goal.unmet", words};
  const std::string own = "goal.undefined." + std::string(condition.measure->name);
  return {ui.texts.has(own) ? own : "goal.undefined", words};
}

Note note_of(const Ui& ui, const Workspace& workspace, const Card& card) {
  const GoalExercise& goal = card.goal;
  if (!goal.problem.empty()) return {ui.texts.spans(goal.problem), Note::Tone::wrong};
  if (!goal.ready()) return {ui.texts.spans({"goal.preparing"})};
  if (card.checking != nullptr) return {ui.texts.spans({"goal.checking"})};
  if (card.hinted) return {ui.texts.spans({"goal.hint_text", {{"text", goal.exercise.hint}}})};
  const Value::List* measured = goal.measured(workspace);
  if (measured == nullptr)
    return {ui.texts.spans({goal.solved ? "goal.solved_before" : "goal.unchecked"})};
  Note note{ui.texts.spans({"goal.not_yet"}), Note::Tone::wrong};
  bool met = true;
  for (int i = 0; i < count(goal.conditions); ++i) {
    if (goal.conditions[i].met_by((*measured)[i])) continue;
    met = false;
    append_spans(note.spans,
                 ui.texts.spans(shortfall(ui, workspace, goal.conditions[i], (*measured)[i])));
  }
  if (!met) return note;
  return {ui.texts.spans({"goal.solved", {{"text", goal.exercise.success}}}), Note::Tone::right};
}

void report(UiState& state, const GoalExercise& goal, const char* cause) {
  report_grade(state, {goal.solved ? 1 : 0, 1, goal.attempts, goal.solved}, goal.progress(), cause);
}

void answer_worksheet(Ui& ui, UiState& state, const GoalExercise& goal) {
  const Workspace& workspace = state.workspace;
  Message problem = goal.problem.empty() ? workspace.track().problem : goal.problem;
  if (workspace.track().wanted().stands_in) problem = {"export.svg.photo"};
  if (problem.empty() && (!goal.ready() || !workspace.settled())) return;
  if (!take_worksheet_request(state)) return;
  if (!problem.empty()) return state.request("worksheet", {{"problem", ui.texts.plain(problem)}});
  state.request("worksheet", {{"title", ui.texts["goal.title"]},
                              {"intro", prompt_of(ui, workspace, goal)},
                              {"svg", Slide(state, {640, 440}).svg(ui)},
                              {"sections", Value::List{}}});
}

/// Keeps the exercise and the page up with each other.
void tend(Ui& ui, UiState& state, Card& card) {
  GoalExercise& goal = card.goal;
  goal.on_page = state.page;
  goal.follow(state.workspace, state.attributes);
  if (std::optional<std::string> text = take_progress(state)) goal.restore(std::move(*text));
  if (take_check(state)) card.checking = "check";
  if (goal.ready() && std::exchange(goal.starting, false)) report(state, goal, "start");
  // A value that was typed just before reaches the Scene later in this pass.
  const bool due = card.checking != nullptr && !ui.mirror.has_commands();
  if (due && (!goal.problem.empty() || goal.check(state.workspace))) {
    card.hinted = false;
    report(state, goal, std::exchange(card.checking, nullptr));
  }
  answer_worksheet(ui, state, goal);
}

void draw_note(Ui& ui, const Note& note, const Paragraph& words, const Box& box) {
  const Theme& theme = ui.theme;
  const bool wrong = note.tone == Note::Tone::wrong;
  const bool plain = note.tone == Note::Tone::plain;
  constexpr Colour kGreen = rgb(0x16A34A);
  if (!plain) ui.paint.box(box, wrong ? theme.warning : mix(theme.panel, kGreen, 0.18), 8);
  words.draw_centred(ui.paint, box.inset(plain ? 0 : kNotePadding.x, 0),
                     wrong ? theme.warning_text : theme.text);
  ui.expose({.id = "goal.feedback", .kind = "status", .label = words.plain(), .box = box});
}

}  // namespace

void draw_goal(Ui& ui, UiState& state, Box& stage) {
  Card& card = state.of<Card>();
  const GoalExercise& goal = card.goal;
  if (!ui.paper) tend(ui, state, card);

  const Button check{.id = "goal.check",
                     .label = ui.texts["goal.check"],
                     .look = Button::Look::primary,
                     .enabled = goal.ready()};
  const Button hint{.id = "goal.hint", .label = ui.texts["goal.hint"], .on = card.hinted};
  const bool has_hint = !goal.exercise.hint.empty();
  const float buttons = check.width(ui) + kGap + (has_hint ? hint.width(ui) + kGap : 0);
  const float width = stage.width() - 2 * kPadding.x;
  const bool wide = width >= kWideFrom;
  const Paragraph prompt(ui.paint, {{prompt_of(ui, state.workspace, goal), true}}, kBody,
                         width - buttons - kGap);
  const Note note = note_of(ui, state.workspace, card);
  const Paragraph words(ui.paint, note.spans, wide ? kNote : kSmall, width - 2 * kNotePadding.x);
  if (std::exchange(card.width, width) != width) card.note_height = 0;
  card.note_height = std::max(card.note_height, words.height() + 2 * kNotePadding.y);
  const float head = std::max(prompt.height(), ui.row);
  const float height = head + (ui.paper ? 0 : kGap + card.note_height) + 2 * kPadding.y;

  Box box = stage.cut_top(std::ceil(std::min(height, 0.45F * stage.height())) + 1);
  ui.paint.box(box.cut_bottom(1), ui.theme.line, 0);
  Stack column(ui, "goal", box, kPadding);
  const Box top = column.take(head);
  const Box text{top.left, top.top, top.right - buttons, top.bottom};
  prompt.draw_centred(ui.paint, text, ui.theme.text);
  ui.expose({.id = "goal.prompt", .kind = "text", .label = prompt.plain(), .box = text});
  if (ui.paper) return;
  Box row = Box{text.right + kGap, top.top, top.right + kGap, top.bottom}.cut_top(ui.row);
  if (has_hint && hint.at_left(ui, row)) card.hinted = !card.hinted;
  if (check.at_left(ui, row) && card.checking == nullptr) card.checking = "answer";
  card.hinted = card.hinted && has_hint;
  column.take(kGap);
  draw_note(ui, note, words, column.take(card.note_height));
}

}  // namespace cp::inline features
