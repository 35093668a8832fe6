#include "features/exercise/by_hand.hpp"

#include "app/view/folds.hpp"
#include "features/exercise/answering.hpp"
#include "features/exercise/attempt.hpp"
#include "features/exercise/exercise_state.hpp"
#include "features/exercise/grade.hpp"
#include "features/exercise/worksheet.hpp"
#include "protocol/packed.hpp"
#include "texts/verbatim.hpp"
#include "ui/controls/narration.hpp"
#include "ui/widgets/button.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

/// What stands between an answer and the next question.
enum class Pause : std::uint8_t { none, wrong, shown };

struct Sitting {
  /// What the quiz was asked for. Another student or algorithm begins afresh.
  std::vector<std::string> subject;
  int instance = 0;
  std::optional<std::string> stored;
  Value quiz;
  Attempt attempt;
  Texts::Names names;
  Camera camera;
  Draft draft;
  Pause pause = Pause::none;
  /// The latest, unless the learner has gone on since.
  std::optional<Verdict> verdict;

  void report(UiState& state, const char* cause) const {
    const int questions = count(attempt.quiz().questions);
    report_grade(state,
                 {attempt.score(), questions, instance + 1, count(attempt.marks()) == questions},
                 attempt.progress(instance), cause);
  }
  void carry_on() { draft = {}, pause = Pause::none, verdict.reset(); }
};

/// Whether the quiz is here. If it cannot be had, `problem` says why.
bool fetch_quiz(UiState& state, const Exercise& exercise, Message& problem) {
  Sitting& own = state.of<Sitting>();
  Workspace& workspace = state.workspace;
  Track& track = workspace.track();
  std::vector subject{exercise.student, exercise.task, workspace.algorithm().id};
  if (own.subject != subject) own = {.subject = std::move(subject)};
  if (std::optional<std::string> text = take_progress(state)) {
    if (const std::optional<int> instance = Attempt::instance_of(*text))
      own.instance = *instance, own.stored = std::move(text), own.quiz = {};
  }
  const bool given = !workspace.scene().generated();
  const Answer& answer =
      track.ask(*find_panel(workspace.catalogue, "by-hand"), {{"student", exercise.student},
                                                              {"task", exercise.task},
                                                              {"instance", own.instance},
                                                              {"own", given}});
  if (!track.answered()) return false;
  problem = track.problem.empty() ? answer.problem : track.problem;
  const Value& quiz = answer.panel.values["quiz"];
  if (!problem.empty() || quiz.is_none()) return false;
  own.names = given ? point_names(workspace.table()) : Texts::Names{};
  if (own.quiz != quiz) {
    own.quiz = quiz;
    own.attempt = Attempt(unpacked<Quiz>(quiz));
    own.carry_on();
    const std::optional<std::string> stored = std::exchange(own.stored, {});
    if (stored) own.attempt.resume(*stored, own.instance);
    own.report(state, "start");
  }
  for (int row = count(own.names); row < own.attempt.quiz().points.rows; ++row)
    own.names.emplace_back(1, static_cast<char>('A' + row));
  return true;
}

/// A piece of bar for each question.
void draw_marks(Ui& ui, const Attempt& attempt, Box bar) {
  const int questions = count(attempt.quiz().questions);
  const float pitch = bar.width() / static_cast<float>(questions);
  for (int i = 0; i < questions; ++i) {
    const char mark = i < count(attempt.marks()) ? attempt.marks()[i] : ' ';
    const Colour colour = mark == Attempt::kRight    ? ui.theme.accent
                          : mark == Attempt::kMissed ? ui.theme.warning_text
                                                     : ui.theme.track;
    // A miss is thinner too, for those who cannot tell the colours.
    ui.paint.box(bar.cut_left(pitch).inset(pitch > 5 ? 1 : 0, mark == Attempt::kMissed ? 1.5F : 0),
                 colour, 1);
  }
}

void draw_card(Ui& ui, Stack& column, const std::vector<Span>& words, bool good) {
  const Paragraph text(ui.paint, words, {13.5F}, column.width() - 20);
  const Box card = column.take(words.empty() ? 0 : text.height() + 14);
  if (!words.empty()) ui.paint.box(card, good ? ui.theme.accent_soft : ui.theme.warning, 7);
  text.draw(ui.paint, {card.left + 10, card.top + 7}, good ? ui.theme.text : ui.theme.warning_text);
  ui.expose({.id = "feedback", .kind = "status", .label = text.plain(), .box = card});
  column.take(words.empty() ? 0 : 6);
}

/// The wrong option that is being explained, or null.
const Option* mistake(const Sitting& own) {
  const bool picked = own.pause == Pause::wrong && own.verdict && own.verdict->option >= 0;
  return picked ? &own.attempt.question().options[own.verdict->option] : nullptr;
}

std::vector<Span> feedback(const Texts& texts, const Sitting& own, const Exercise& exercise) {
  const Attempt& attempt = own.attempt;
  std::vector<Span> words;
  const auto say = [&](const Message& message) {
    append_spans(words, texts.spans(message, own.names));
  };
  if (attempt.done()) {
    const int questions = count(attempt.quiz().questions);
    say({"exercise.finished", {{"score", attempt.score()}, {"max", questions}}});
    if (attempt.score() == questions) words.push_back({' ' + exercise.success});
  } else if (own.pause == Pause::none) {
    // The working stays unsaid, because it may hold the next answer.
    if (own.verdict) say({"exercise.right"});
  } else {
    const Option* option = mistake(own);
    if (own.pause == Pause::wrong) say({"exercise.wrong"});
    if (option == nullptr)
      say({"exercise.it_is", {{"answer", right_answers(texts, attempt.question(), own.names)}}});
    say(option != nullptr && !option->why_not.empty() ? option->why_not
                                                      : attempt.question().working);
  }
  return words;
}

void draw_question(Ui& ui, UiState& state, const Exercise& exercise, const BoardPicture& picture,
                   std::optional<Pixel> tap, Box box) {
  Sitting& own = state.of<Sitting>();
  Attempt& attempt = own.attempt;
  Stack column(ui,
               "question" + std::to_string(attempt.at()) + (own.pause == Pause::none ? "" : "!"),
               box, {14, 8});
  const auto authors = [&](const char* id, const std::string& text) {
    if (!text.empty()) column.note(id, verbatim(text));
  };
  if (attempt.at() == 0) authors("prompt", exercise.prompt);
  if (!attempt.done()) {
    const Paragraph text(ui.paint, ui.texts.spans(attempt.question().prompt, own.names), kBody,
                         column.width());
    const Box place = column.take(text.height() + 6);
    text.draw(ui.paint, {place.left, place.top}, ui.theme.text);
    ui.expose({.id = "question", .kind = "status", .label = text.plain(), .box = place});
  }
  if (!attempt.done() && own.pause == Pause::none) {
    const auto verdict =
        draw_answering(ui, column, attempt.question(), own.names, picture, tap, own.draft);
    column.take(6);
    if (verdict) {
      attempt.answer(verdict->right);
      own.carry_on();
      own.verdict = verdict;
      own.pause = verdict->right ? Pause::none : Pause::wrong;
      own.report(state, "answer");
      ui.animating = true;
    }
  }
  draw_card(ui, column, feedback(ui.texts, own, exercise), own.pause != Pause::wrong);
  if (own.pause == Pause::wrong) authors("hint", exercise.hint);
}

void draw_foot(Ui& ui, UiState& state, Box row) {
  Sitting& own = state.of<Sitting>();
  Attempt& attempt = own.attempt;
  const auto button = [&](const std::string& id, Button::Look look = Button::Look::plain) {
    return Button{.id = id, .label = ui.texts["exercise." + id], .look = look};
  };
  const bool retries = !attempt.done() && mistake(own) != nullptr;
  const bool waits = own.pause != Pause::none && !retries;
  if (retries && button("retry", Button::Look::primary).at_left(ui, row))
    own.carry_on(), ui.animating = true;
  if (waits && button("next", Button::Look::primary).at_left(ui, row))
    attempt.move_on(), own.carry_on(), ui.animating = true;
  if (!waits && !attempt.done() && button("show-me").at_left(ui, row)) {
    attempt.answer(false);
    own.pause = Pause::shown;
    own.report(state, "answer");
    ui.animating = true;
  }
  Button again = button(state.workspace.scene().generated() ? "new-points" : "again");
  again.id = "new-points";
  if (again.at_right(ui, row)) ++own.instance, own.quiz = {}, ui.animating = true;
  const std::string tally = ui.texts.plain({"exercise.tally", {{"score", attempt.score()}}});
  if (ui.paint.width(tally, kSmall) + 8 < row.width())
    ui.paint.text({row.right - 4, row.centre().y}, tally, ui.theme.muted, kSmall, kRight);
  ui.expose({.id = "tally", .kind = "text", .label = tally, .box = row});
}

/// On the full page, where nothing else leads back to the playground.
void draw_way_out(Ui& ui, Workspace& workspace, Box& row) {
  const Button leave = close_button(ui, "exercise.leave", "exercise.leave");
  if (!workspace.presentation.controls.all() || !leave.at_right(ui, row)) return;
  Scene scene = workspace.scene();
  scene.extras.erase("exercise");
  workspace.edit(std::move(scene));
}

}  // namespace

const Camera& board_camera(UiState& state) {
  return state.of<Sitting>().camera;
}

Places draw_by_hand(Ui& ui, UiState& state, Box box) {
  const Exercise exercise = exercise_of(state.workspace.scene());
  Message problem;
  const bool ready = fetch_quiz(state, exercise, problem);
  Sitting& own = state.of<Sitting>();
  const Attempt& attempt = own.attempt;
  const std::string name = ui.texts.plain(
      {"exercise.title",
       {{"algorithm", exercise.task.empty() ? state.workspace.algorithm().id + ".title"
                                            : "exercise.task." + exercise.task}}});
  if (ready && take_check(state)) own.report(state, "check");
  if (ready && take_worksheet_request(state))
    state.request("worksheet", worksheet_of(ui, attempt.quiz(), own.names,
                                            exercise.prompt.empty() ? name : exercise.prompt));
  if (!problem.empty() && take_worksheet_request(state))
    state.request("worksheet", {{"problem", ui.texts.plain(problem)}});

  const Paragraph title(
      ui.paint,
      {{ready && !attempt.done() ? ui.texts.plain(attempt.question().title, own.names) : name,
        true}},
      kBody, box.width() - (state.workspace.presentation.controls.all() ? 70 : 28));
  {
    const Box head = box.cut_top(title.height() + 26);
    const Stack window(ui, "exercise.head", head, {});
    Box row = head.inset(8, 4).cut_top(30);
    draw_way_out(ui, state.workspace, row);
    title.draw(ui.paint, {head.left + 14, head.top + 9}, ui.theme.text);
    ui.expose({.id = "exercise.title", .kind = "heading", .label = title.plain(), .box = row});
    if (ready) draw_marks(ui, attempt, head.inset(13, 5).cut_bottom(5));
  }
  const Places places{box, {}};
  if (!ready) {
    Stack column(ui, "exercise.problem", box, {14, 8});
    // Why a source has failed is told in a notice, which goes under this.
    if (const Message source = source_status(state); !source.empty()) {
      column.paragraph("narration", source, kBody, ui.theme.text);
    } else if (!problem.empty()) {
      column.paragraph("problem", problem, kBody, ui.theme.warning_text);
    }
    box.top = column.take(0).top;
    return {box, {}};
  }

  const Box foot = box.cut_bottom(ui.paper ? 0 : ui.row + 14);
  const Box side = box.width() > 540
                       ? box.cut_right(std::clamp(0.38F * box.width(), 240.0F, 380.0F))
                       : box.cut_bottom(std::round(std::min(0.46F * box.height(), 200.0F)));
  const BoardPicture picture(attempt.quiz(), own.names, box);
  std::optional<Pixel> tap;
  {
    const Stack window(ui, "exercise.board", box, {});
    const Board& board = attempt.done() ? attempt.quiz().finished : attempt.question().board;
    std::span<const Measure> measures;
    if (own.pause != Pause::none) measures = attempt.question().measures;
    if (const Option* option = mistake(own); option != nullptr && !option->measures.empty())
      measures = option->measures;
    picture.draw(ui.paint, ui.theme, board, measures);
    if (!attempt.done()) draw_draft(ui, attempt.question(), picture, own.draft);
    const Touch touch = ui.touch("board", box);
    if (touch.clicked) tap = touch.at;
    ui.expose(
        {.id = "board", .kind = "image", .label = picture.described(ui.texts, board), .box = box});
    own.camera = picture.camera();
  }
  draw_question(ui, state, exercise, picture, tap, side);
  if (ui.paper) return places;
  const Stack window(ui, "exercise.foot", foot, {});
  ui.paint.box(Box(foot).cut_top(1), ui.theme.line, 0);
  draw_foot(ui, state, foot.inset(12, 7));
  return places;
}

}  // namespace cp::inline features
