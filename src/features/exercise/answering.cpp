#include "features/exercise/answering.hpp"

#include <cmath>

#include "app/attributes/value_text.hpp"
#include "core/rounding.hpp"
#include "ui/plot/marks.hpp"
#include "ui/widgets/button.hpp"
#include "ui/widgets/inputs.hpp"

namespace cp::inline features {
namespace {

/// The one whose button was pressed, or else `tapped`.
int draw_options(Ui& ui, Stack& column, const std::string& id, std::span<const Option> options,
                 const Texts::Names& names, int tapped, std::optional<int> chosen) {
  for (int i = 0; i < count(options); ++i) {
    const Button button{.id = id + std::to_string(i),
                        .label = ui.texts.plain(options[i].name, names),
                        .on = chosen ? std::optional(*chosen == i) : std::nullopt};
    const Box box = column.take_inline(std::max(button.width(ui), ui.row + 4));
    if (button.draw(ui, box)) tapped = i;
    if (options[i].label >= 0 && !ui.paper)
      ui.paint.box({box.left + 8, box.bottom - 4, box.right - 8, box.bottom - 1},
                   ui.theme.cluster(options[i].label), 1);
  }
  return tapped;
}

/// What a finger can manage, but never so much that a centre's old place would pass for its new
/// one.
double tap_tolerance_of(const Question& question, const BoardPicture& picture) {
  double most = picture.span() / 30;
  for (const Centre& centre : question.board.marks.centres) {
    if (question.kind != Question::Kind::place || question.accepts(centre.at)) continue;
    const Point right = question.right.point(0);
    most = std::min(
        most, 0.7 * std::max(std::abs(centre.at[0] - right[0]), std::abs(centre.at[1] - right[1])));
  }
  return std::max(question.tolerance, round_to_digits(most, 1));
}

/// To four significant digits, or to as many more as make it a right answer when it is typed.
double rounded_within(double x, double tolerance) {
  if (std::abs(x) < 1e-9 * tolerance) return 0;
  int digits = 4;
  while (digits < 17 && std::abs(round_to_digits(x, digits) - x) > tolerance / 2) ++digits;
  return round_to_digits(x, digits);
}

std::optional<Verdict> draw_numbers(Ui& ui, Stack& column, const Question& question,
                                    double tap_tolerance, Draft& draft) {
  const bool place = question.kind == Question::Kind::place;
  const int numbers = place ? 2 : 1;
  for (int i = 0; i < numbers; ++i) {
    const std::string name = place ? (i == 0 ? "x" : "y") : ui.texts["exercise.answer"];
    const float words = std::ceil(ui.paint.width(name, kBody)) + kGap;
    Box box = column.take_inline(words + (place ? 66 : 92));
    ui.paint.text({box.cut_left(words).left, box.centre().y}, name, ui.theme.text, kBody, kLeft);
    std::optional<double>& number = draft.numbers[i];
    const auto typed = number_field(ui, "answer." + std::to_string(i) + ".value", name, box,
                                    number ? show(*number, true) : "");
    if (!typed) continue;
    draft.tapped = false;
    draft.problem = {};
    try {
      number = parse_value({.name = name, .types = takes::real}, *typed).number();
    } catch (const Error&) {
      number.reset();
      if (!typed->empty()) draft.problem = {"exercise.error.number", {{"value", *typed}}};
    }
  }
  const bool pressed = column.button(
      {.id = "answer.check", .label = ui.texts["exercise.check"], .look = Button::Look::primary});
  Point given;
  for (int i = 0; i < numbers; ++i) {
    if (const std::optional<double> number = draft.numbers[i]) given.push_back(*number);
  }
  if (pressed && count(given) < numbers && draft.problem.empty())
    draft.problem = {"exercise.error.empty"};
  column.take(4);
  const Message rule{place                    ? "exercise.within_place"
                     : question.tolerance > 0 ? "exercise.within"
                                              : "exercise.exactly",
                     {{"tolerance", question.tolerance}, {"tap", tap_tolerance}}};
  column.paragraph("answer.rule", draft.problem.empty() ? rule : draft.problem, kSmall,
                   draft.problem.empty() ? ui.theme.muted : ui.theme.warning_text);
  if (!pressed || count(given) < numbers) return std::nullopt;
  Question judge = question;
  if (draft.tapped) judge.tolerance = tap_tolerance;
  return Verdict{judge.accepts(given)};
}

}  // namespace

std::optional<Verdict> draw_answering(Ui& ui, Stack& column, const Question& question,
                                      const Texts::Names& names, const BoardPicture& picture,
                                      std::optional<Pixel> tap, Draft& draft) {
  const auto picked = [&](const char* id, std::span<const Option> options,
                          std::optional<int> chosen) {
    return draw_options(ui, column, id, options, names, tap ? picture.option_at(options, *tap) : -1,
                        chosen);
  };
  int option = -1;
  if (question.kind == Question::Kind::choice) {
    option = picked("option.", question.options, std::nullopt);
  } else if (question.kind == Question::Kind::pair) {
    const int part = picked("part.", question.parts, draft.part);
    if (part >= 0 && draft.part >= 0 && part != draft.part)
      option = question.pair_of(draft.part, part);
    if (part >= 0) draft.part = draft.part < 0 ? part : -1, ui.animating = true;
  } else {
    if (tap && question.kind == Question::Kind::place) {
      const Place at = picture.camera().snap(*tap);
      draft = {.numbers = {at.x, at.y}, .tapped = true};
      ui.animating = true;
    }
    return draw_numbers(ui, column, question, tap_tolerance_of(question, picture), draft);
  }
  return option < 0 ? std::nullopt : std::optional(Verdict{question.options[option].right, option});
}

void draw_draft(Ui& ui, const Question& question, const BoardPicture& picture, const Draft& draft) {
  for (int row = 0; draft.part >= 0 && row < question.parts[draft.part].places.rows; ++row)
    ui.paint.ring(picture.screen(question.parts[draft.part].places.point(row)), 13, ui.theme.link,
                  2.2F);
  const auto [x, y] = draft.numbers;
  if (x && y && picture.camera().box().holds(picture.screen({*x, *y})))
    draw_ghost(ui.paint, picture.screen({*x, *y}), 11, ui.theme.text);
}

std::string right_answers(const Texts& texts, const Question& question, const Texts::Names& names) {
  std::string words;
  const auto add = [&](const std::string& answer) {
    words += (words.empty() ? "" : " / ") + answer;
  };
  for (const Option& option : question.options) {
    if (option.right) add(texts.plain(option.name, names));
  }
  for (int row = 0; row < question.right.rows; ++row) {
    Point right = question.right.point(row);
    for (double& x : right) x = rounded_within(x, question.tolerance);
    add(show(count(right) == 1 ? Value(right[0]) : Value(right), true));
  }
  return words;
}

}  // namespace cp::inline features
