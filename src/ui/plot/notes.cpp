#include "ui/plot/notes.hpp"

#include <array>
#include <limits>

#include "app/scene/notes.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

constexpr TextStyle kWords{13.5F};
constexpr Pixel kSides[] = {{1, -1}, {-1, -1}, {1, 1}, {-1, 1}, {0, -1}, {0, 1}, {1, 0}, {-1, 0}};

std::vector<Note> notes_on_show(const Picture& picture) {
  std::vector<Note> notes = sound_notes(picture.scene);
  std::erase_if(notes, [&](const Note& note) {
    return !note.shows_at(picture.track.shot.step, picture.track.steps);
  });
  return notes;
}

std::string length_of(const Picture& picture, const Note& note) {
  const Place from = place_of(picture.plotted, picture.scene.table(), note.at);
  const Place to = place_of(picture.plotted, picture.scene.table(), note.to);
  return show(std::hypot(to.x - from.x, to.y - from.y));
}

struct Pen {
  Painter& paint;
  const Theme& theme;
  const Box& plot;
  /// Some of the points.
  std::vector<Pixel> dots;
  std::vector<Box>& taken;

  int cost_of(const Box& box) const {
    int cost = plot.inset(box.width() / 2, box.height() / 2).holds(box.centre()) ? 0 : 10'000;
    for (const Box& other : taken)
      cost += other.inset(-box.width() / 2, -box.height() / 2).holds(box.centre()) ? 500 : 0;
    for (const Pixel dot : dots) cost += box.inset(-5, -5).holds(dot) ? 5 : 0;
    return cost;
  }

  /// Within `nearest` of the place, words need no line to it.
  void write(const std::string& words, Pixel at, float nearest) const {
    if (words.empty() || !plot.holds(at)) return;
    const Paragraph text(paint, {{words}}, kWords, std::min(190.0F, plot.width() / 2));
    const Pixel half{std::ceil(text.width() / 2) + 6, text.height() / 2 + 2};
    Box best;
    int least = std::numeric_limits<int>::max();
    Pixel corner;
    for (const float gap : {nearest, nearest + 24, nearest + 56, nearest + 100}) {
      for (const Pixel side : kSides) {
        const Pixel near{at.x + side.x * gap, at.y + side.y * gap};
        const Pixel middle{std::round(near.x + side.x * half.x),
                           std::round(near.y + side.y * half.y)};
        const Box box = around(middle, half.x, half.y);
        const int cost = cost_of(box) + static_cast<int>((gap - nearest) / 24);
        if (cost < least) least = cost, best = box, corner = near;
      }
    }
    taken.push_back(best);
    const float length = std::hypot(corner.x - at.x, corner.y - at.y);
    if (length > 8)
      paint.segment({std::lerp(at.x, corner.x, 6 / length), std::lerp(at.y, corner.y, 6 / length)},
                    corner, theme.text, 1.2F);
    paint.card(best, theme.plot, theme.edge, 5);
    text.draw(paint, {best.left + 6, best.top + 2}, theme.text);
  }

  /// It stops short of what is at its ends.
  void join(Pixel from, Pixel to, bool arrow) {
    const float length = std::hypot(to.x - from.x, to.y - from.y);
    if (length < 14) return;
    const Pixel unit{(to.x - from.x) / length, (to.y - from.y) / length};
    const auto along = [&](float ahead, float aside) {
      return Pixel{from.x + ahead * unit.x + aside * unit.y,
                   from.y + ahead * unit.y - aside * unit.x};
    };
    paint.segment(along(7, 0), along(length - (arrow ? 15 : 7), 0), theme.text, arrow ? 2 : 1.5F);
    if (arrow)
      paint.polygon(std::array{along(length - 7, 0), along(length - 18, 5), along(length - 18, -5)},
                    theme.text, true);
    for (int i = 1; i < 8; ++i) dots.push_back(along(length * i / 8, 0));
  }
};

}  // namespace

void draw_notes(Painter& paint, const Theme& theme, const Picture& picture, const Points& points,
                std::vector<Box>& taken) {
  constexpr int kMostDots = 1500;
  std::vector<Note> notes = notes_on_show(picture);
  // In a step's own space, and in 3-D, only the points have places.
  if (points.space.own || picture.plotted.solid())
    std::erase_if(notes, [](const Note& note) {
      return note.at.is_array() || note.to.is_array() || note.kind == Note::Kind::circle ||
             note.kind == Note::Kind::distance;
    });
  if (notes.empty()) return;
  const Table& table = picture.scene.table();
  const Camera& camera = picture.camera;
  const auto screen = [&](const Value& place) {
    return place.is_text()
               ? points.at(row_named(table, place))
               : camera.to_screen(place_of(picture.plotted, picture.scene.table(), place));
  };
  Pen pen{paint, theme, picture.box, {}, taken};
  for (int row = 0; row < table.rows(); row += 1 + table.rows() / kMostDots)
    pen.dots.push_back(points.at(row));
  const auto radius = [&](const Note& note) {
    return static_cast<float>(std::min(note.radius * camera.scale(), 1e6));
  };
  for (const Note& note : notes) {
    if (note.kind >= Note::Kind::arrow)
      pen.join(screen(note.at), screen(note.to), note.kind == Note::Kind::arrow);
    if (note.kind == Note::Kind::circle)
      paint.ring(screen(note.at), radius(note), theme.text, 1.6F);
    if (note.kind == Note::Kind::text && note.text.empty())
      paint.ring(screen(note.at), 8, theme.text, 1.6F);
  }
  for (const Note& note : notes) {
    const Pixel at = screen(note.at);
    if (note.kind == Note::Kind::distance) {
      const Pixel to = screen(note.to);
      pen.write(note.text + (note.text.empty() ? "" : " ") + length_of(picture, note),
                {(at.x + to.x) / 2, (at.y + to.y) / 2}, 3);
    } else {
      pen.write(note.text, {at.x, at.y - radius(note)}, note.kind == Note::Kind::text ? 14 : 5);
    }
  }
}

std::vector<std::string> spoken_notes(const Texts& texts, const Picture& picture) {
  constexpr std::array kKeys{"notes.spoken.text", "notes.spoken.circle", "notes.spoken.arrow",
                             "notes.spoken.distance"};
  std::vector<std::string> sentences;
  for (const Note& note : notes_on_show(picture)) {
    const std::string length =
        note.kind == Note::Kind::distance ? length_of(picture, note) : show(note.radius);
    sentences.push_back(texts.plain({kKeys[static_cast<int>(note.kind)],
                                     {{"at", note.at}, {"to", note.to}, {"length", length}}}) +
                        (note.text.empty() ? "" : " " + note.text));
  }
  return sentences;
}

}  // namespace cp::inline ui
