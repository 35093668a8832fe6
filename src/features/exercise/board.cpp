#include "features/exercise/board.hpp"

#include <cmath>

#include "app/view/colours.hpp"
#include "core/rounding.hpp"
#include "ui/plot/marks.hpp"
#include "ui/plot/names.hpp"

namespace cp::inline features {
namespace {

void draw_point(Painter& paint, const Theme& theme, Pixel at, float radius, Colour ink, Role role,
                const std::string& letter) {
  if (role == Role::noise) {
    for (const float arm : {-5.0F, 5.0F})
      paint.segment({at.x - 5, at.y - arm}, {at.x + 5, at.y + arm}, ink, 2);
    return;
  }
  paint.disc(at, radius, ink);
  if (role == Role::border) paint.disc(at, radius - 1.6F, theme.plot);
  paint.text(at, letter, role == Role::border || ink == theme.unassigned ? theme.text : theme.plot,
             {radius + 3, true}, kMiddle);
}

}  // namespace

BoardPicture::BoardPicture(const Quiz& quiz, const Texts::Names& names, const Box& box)
    : quiz_(quiz), names_(names), box_(box) {
  Place low{quiz.points(0, 0), quiz.points(0, 1)};
  Place high = low;
  const auto include = [&](const Point& at) {
    low = {std::min(low.x, at[0]), std::min(low.y, at[1])};
    high = {std::max(high.x, at[0]), std::max(high.y, at[1])};
  };
  for (int row = 0; row < quiz.points.rows; ++row) include(quiz.points.point(row));
  for (const Question& question : quiz.questions) {
    for (const Centre& centre : question.board.marks.centres) include(centre.at);
  }
  camera_.resize({box.left + 14, box.top - 4, box.right, box.bottom - 10});
  camera_.fit(low, high);
  span_ = std::max(high.x - low.x, high.y - low.y);
}

void BoardPicture::draw_grid(Painter& paint, const Theme& theme) const {
  const Place low = camera_.to_data({box_.left + 28, box_.bottom - 24});
  const Place high = camera_.to_data({box_.right - 8, box_.top + 8});
  const Colour ink = faded(theme.muted, 0.16);
  const bool whole =
      std::ranges::all_of(quiz_.points.data, [](double v) { return v == std::round(v); });
  const double gap =
      whole && high.x < 100 ? std::max(14 / camera_.scale(), 1.0) : 56 / camera_.scale();
  for (const Tick& tick : ticks(low.x, high.x, gap)) {
    const float x = std::round(camera_.to_screen({tick.at, 0}).x);
    paint.box({x, box_.top, x + 1, box_.bottom - 20}, ink, 0);
    paint.text({x, box_.bottom - 10}, tick.text, theme.muted, kTiny, kMiddle);
  }
  for (const Tick& tick : ticks(low.y, high.y, gap)) {
    const float y = std::round(camera_.to_screen({0, tick.at}).y);
    paint.box({box_.left + 14 + paint.width(tick.text, kTiny), y, box_.right, y + 1}, ink, 0);
    paint.text({box_.left + 8, y + 1}, tick.text, theme.muted, kTiny, kLeft);
  }
}

void BoardPicture::draw(Painter& paint, const Theme& theme, const Board& board,
                        std::span<const Measure> measures) const {
  const Colours by_number;
  const Presentation every_layer;
  const MarkPainter marks{paint, theme, camera_, by_number, every_layer, box_};
  const auto colour = [&](int label) { return label < 0 ? theme.muted : theme.cluster(label); };
  paint.push_clip(box_);
  paint.box(box_, theme.plot, 0);
  draw_grid(paint, theme);
  marks.under_points(board.marks);
  for (const Measure& each : measures)
    paint.segment(screen(each.from), screen(each.to), colour(each.label), 1.8F);

  const float radius = std::clamp(static_cast<float>(0.48 * camera_.scale()), 8.0F, 10.0F);
  std::vector<Pixel> places;
  Texts::Names names;
  for (int row = 0; row < quiz_.points.rows; ++row) {
    const Point at = quiz_.points.point(row);
    const int label = board.labels.empty() ? kUnassigned : board.labels[row];
    const Role role =
        board.roles.empty() || board.roles[row] == Role::unvisited ? Role::core : board.roles[row];
    const bool marked = !board.roles.empty() && board.roles[row] != Role::unvisited && label < 0;
    places.push_back(screen(at));
    // The squares give whole coordinates.
    const bool whole =
        at[0] == std::round(at[0]) && at[1] == std::round(at[1]) && camera_.scale() >= 14;
    const Pixel place = places.back();
    const auto covers = [&](const Centre& centre) {
      return around(place, 14, 14).holds(screen(centre.at));
    };
    // Among close points, only a letter on the point itself is sure to be read rightly.
    const bool lettered = whole && names_[row].size() == 1 && role != Role::noise &&
                          std::ranges::none_of(board.marks.centres, covers);
    draw_point(paint, theme, place, radius, marked ? theme.text : theme.cluster(label), role,
               lettered ? names_[row] : "");
    names.push_back(lettered ? "" : whole ? names_[row] : names_[row] + ' ' + show(at, true));
  }
  marks.over_points(board.marks);
  for (const int row : board.marks.highlighted)
    paint.ring(places[row], radius + 3, theme.link, 2.2F);

  std::vector<Box> taken;
  taken.reserve(board.marks.centres.size() + measures.size());
  for (const Centre& centre : board.marks.centres)
    taken.push_back(around(screen(centre.at), 11, 11));
  for (const Measure& each : measures) {
    const Pixel middle = screen({(each.from[0] + each.to[0]) / 2, (each.from[1] + each.to[1]) / 2});
    const std::string length = show(round_to_digits(each.length, 3));
    paint.box(taken.emplace_back(around(middle, paint.width(length, kStrong) / 2 + 3, 9)),
              theme.plot, 4);
    paint.text(middle, length, theme.text, kStrong, kMiddle);
  }
  draw_point_names(paint, theme.text, box_, places, names, radius, taken);
  paint.pop_clip();
}

std::string BoardPicture::described(const Texts& texts, const Board& board) const {
  constexpr const char* kRoles[] = {"role.core", "role.border", "role.noise"};
  std::string words;
  for (int row = 0; row < quiz_.points.rows; ++row) {
    words += (row > 0 ? "; " : "") + names_[row] + ' ' + show(quiz_.points.point(row), true);
    if (!board.roles.empty() && board.roles[row] != Role::unvisited)
      words += ", " + texts[kRoles[static_cast<int>(board.roles[row])]];
    if (!board.labels.empty() && board.labels[row] >= 0)
      words += ", " + texts.plain({"exercise.cluster", {{"label", board.labels[row]}}});
  }
  for (const Centre& centre : board.marks.centres)
    words += "; " + texts.plain({"exercise.centre", {{"label", centre.label}, {"at", centre.at}}});
  return words + '.';
}

int BoardPicture::option_at(std::span<const Option> options, Pixel at) const {
  float nearest = 24;
  int found = -1;
  for (int i = 0; i < count(options); ++i) {
    for (int row = 0; row < options[i].places.rows; ++row) {
      const Pixel place = screen(options[i].places.point(row));
      const float distance = std::hypot(place.x - at.x, place.y - at.y);
      if (distance < nearest) nearest = distance, found = i;
    }
  }
  return found;
}

}  // namespace cp::inline features
