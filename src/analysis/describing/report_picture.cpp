#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/describing/report_parts.hpp"
#include "core/middle_point.hpp"

namespace cp::inline analysis {
namespace {

// In pixels.
constexpr int kWidth = 880;
constexpr int kHeight = 460;
constexpr int kMargin = 32;
constexpr int kCell = 4;
constexpr int kAcross = kWidth / kCell + 1;
constexpr int kMostNames = 20;
constexpr int kPlacesAName = 500;

std::string svg_text(int x, int y, std::string_view look, std::string_view text) {
  return html_tag("text", html_text(text),
                  " x='" + std::to_string(x) + "' y='" + std::to_string(y) + "' class='" +
                      std::string(look) + "'");
}

/// Each row's cell, at one scale for both axes.
std::vector<int> cells_of(const Matrix& X, Axes axes) {
  const Bounds bounds = bounds_of(X);
  const int across = std::min(axes.x, X.cols - 1);
  const int up = std::min(axes.y, X.cols - 1);
  const double width = bounds.high[across] - bounds.low[across];
  const double height = X.cols > 1 ? bounds.high[up] - bounds.low[up] : 0;
  const double unit =
      std::max({width / (kWidth - 2 * kMargin), height / (kHeight - 2 * kMargin), 1e-300});
  std::vector<int> cells(X.rows);
  for (int row = 0; row < X.rows; ++row) {
    const double x = (X(row, across) - bounds.low[across] - width / 2) / unit;
    const double y = X.cols > 1 ? (X(row, up) - bounds.low[up] - height / 2) / unit : 0;
    cells[row] = static_cast<int>(std::lround((kHeight / 2.0 - y) / kCell) * kAcross +
                                  std::lround((kWidth / 2.0 + x) / kCell));
  }
  return cells;
}

std::string dots(const Report& report, const std::vector<int>& cells) {
  // Boyer and Moore's vote: a cell shows the cluster that has most of its rows, if one has.
  struct Vote {
    int label = 0;
    int lead = -1;
  };
  std::vector<Vote> votes(static_cast<std::size_t>(kAcross) * (kHeight / kCell + 1));
  for (int row = 0; row < count(cells); ++row) {
    Vote& vote = votes[cells[row]];
    if (vote.lead <= 0) vote = {report.labels[row], 0};
    vote.lead += vote.label == report.labels[row] ? 1 : -1;
  }
  std::map<int, std::string> paths;
  for (int cell = 0; cell < count(votes); ++cell) {
    if (votes[cell].lead < 0) continue;
    paths[votes[cell].label] += 'M' + std::to_string(cell % kAcross * kCell) + ' ' +
                                std::to_string(cell / kAcross * kCell) + "h0";
  }
  std::string svg;
  for (const auto& [label, path] : paths)
    svg += html_tag("path", "", " stroke='" + report.colour(label) + "' d='" + path + "'");
  return html_tag("g", svg, count(cells) <= 1000 ? " stroke-width='7'" : " stroke-width='4.4'");
}

/// A name that would run into that of a larger cluster is moved a line, or else left out.
std::string names(const Report& report, const std::vector<int>& cells) {
  constexpr int kLine = 18;
  struct Written {
    int x, y, half;
  };
  std::vector<Written> written;
  std::string svg;
  for (const int index : report.cards.first) {
    const Card& card = report.cards.cards[index];
    if (card.label < 0 || count(written) == kMostNames) continue;
    std::vector<double> x;
    std::vector<double> y;
    for (int row = 0, seen = 0; row < count(cells); ++row) {
      if (report.labels[row] != card.label || seen++ % (1 + card.size / kPlacesAName) != 0)
        continue;
      const std::div_t cell = std::div(cells[row], kAcross);
      x.push_back(cell.rem * kCell);
      y.push_back(cell.quot * kCell);
    }
    const int middle = middle_point(x, y);
    const int half = std::min(4 * count(card.name), kWidth / 2);
    for (const int shift : {0, -kLine, kLine}) {
      const Written place{std::clamp(static_cast<int>(x[middle]), half, kWidth - half),
                          static_cast<int>(y[middle]) + 5 + shift, half};
      const auto overlaps = [&](const Written& other) {
        return std::abs(other.x - place.x) < other.half + half &&
               std::abs(other.y - place.y) < kLine;
      };
      if (std::ranges::any_of(written, overlaps)) continue;
      written.push_back(place);
      svg += svg_text(place.x, place.y, "name", card.name);
      break;
    }
  }
  return svg;
}

}  // namespace

std::string report_picture(const Report& report) {
  const Pipeline& pipeline = report.description.inquiry.pipeline;
  const std::vector<int> cells = cells_of(pipeline.viewed().matrix(), pipeline.prepared.axes);
  const std::vector<std::string>& axes = report.request.axes;
  return html_tag("svg",
                  dots(report, cells) + names(report, cells) +
                      svg_text(kWidth - 10, kHeight - 10, "x", axes[0]) +
                      svg_text(10, 20, "y", axes[1]),
                  " viewBox='0 0 " + std::to_string(kWidth) + ' ' + std::to_string(kHeight) +
                      "' role='img' aria-label='" +
                      html_text(report.description.texts["report.page.picture"]) + "'");
}

}  // namespace cp::inline analysis
