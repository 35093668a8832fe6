#include "features/exercise/worksheet.hpp"

#include "features/exercise/answering.hpp"
#include "ui/draw/svg_painter.hpp"

namespace cp::inline features {

Record worksheet_of(const Ui& ui, const Quiz& quiz, const Texts::Names& names,
                    const std::string& title) {
  constexpr Pixel kSize{480, 320};
  const auto said = [&](const Message& message) { return ui.texts.plain(message, names); };
  Board start = quiz.questions[0].board;
  // Both belong to the first question alone.
  start.marks.highlighted.clear();
  start.marks.balls.clear();
  const BoardPicture picture(quiz, names, {0, 0, kSize.x, kSize.y});
  SvgPainter svg(kSize, ui.paint);
  picture.draw(svg, theme_for(false, {}), start, {});

  Value::List sections;
  Value::List items;
  for (int i = 0; i < count(quiz.questions); ++i) {
    const Question& question = quiz.questions[i];
    items.emplace_back(Record{{"label", said(question.label)},
                              {"answer", right_answers(ui.texts, question, names)},
                              {"working", said(question.working)}});
    if (i + 1 == count(quiz.questions) || quiz.questions[i + 1].title != question.title)
      sections.emplace_back(
          Record{{"title", said(question.title)}, {"items", std::exchange(items, {})}});
  }
  return {{"title", title},
          {"intro", said(quiz.intro) + ' ' + picture.described(ui.texts, {})},
          {"svg", svg.finish()},
          {"sections", std::move(sections)}};
}

}  // namespace cp::inline features
