#include "analysis/learning/segmentation.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/inspection.hpp"
#include "cluster/mixture/expectation.hpp"
#include "core/pixels.hpp"
#include "spatial/nearest_centre.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kPixelsAtOnce = 16384;
/// Before anything has a colour.
constexpr int kGrey = 0xA0A0A0;

/// Empty unless the frame shows one. Each Gaussian weighs as much as the rows that it has.
Mixture mixture_of(const Frame& frame) {
  Mixture mixture;
  for (const Ellipse& ellipse : frame.marks.ellipses) {
    Component component{.mean = ellipse.at, .covariance = ellipse.covariance};
    if (!whiten(component)) return {};
    const auto rows = static_cast<double>(std::ranges::count(frame.labels, ellipse.label));
    component.log_peak = std::log(rows + 1) + log_sharpness(component);
    mixture.push_back(std::move(component));
  }
  return mixture;
}

/// What a step makes of any pixel.
struct Quantiser {
  /// Their first three columns are the palette.
  Matrix centres;
  /// A pixel goes to the likeliest of `mixture`, or else to the nearest of `sites`. With neither,
  /// the model says.
  Mixture mixture;
  Matrix sites;
};

Quantiser quantiser_at(const Inquiry& inquiry) {
  const Story& story = inquiry.story();
  const int step = inquiry.query.step;
  if (step == 0) return {};
  if (step == story.steps()) return {result_centres(inquiry)};
  const Frame frame = story.frame(step);
  const Frame before = story.frame(std::max(step - 1, 1));
  // A step that only moves the centres changes the colours, and leaves each pixel in its cluster.
  const bool moved = !frame.labels.empty() && frame.labels == before.labels &&
                     frame.marks.centres.size() == before.marks.centres.size();
  const Frame& assigned = moved ? before : frame;
  return {frame.marks.centre_places(), mixture_of(assigned), assigned.marks.centre_places()};
}

Run label(const Inquiry& inquiry, const Quantiser& quantiser, Matrix X, std::vector<int>& labels) {
  if (quantiser.centres.empty()) {
    labels.assign(X.rows, 0);
  } else if (!quantiser.mixture.empty()) {
    Posterior posterior;
    co_await find_posterior(X, quantiser.mixture, false, posterior);
    labels = std::move(posterior.labels);
  } else if (!quantiser.sites.empty()) {
    co_await find_nearest_centres(X, quantiser.sites, labels);
  } else {
    labels = call_on(inquiry, "predict", std::move(X)).integers();
  }
}

std::vector<int> palette_of(const Matrix& centres) {
  std::vector<int> palette(centres.rows);
  for (int c = 0; c < centres.rows; ++c) {
    for (int j = 2; j >= 0; --j) {
      const double level = std::clamp(centres(c, j), 0.0, 255.0);
      palette[c] = 256 * palette[c] + static_cast<int>(std::lround(level));
    }
  }
  return palette;
}

Run segment(const Inquiry& inquiry, Panel& panel) {
  // The question may have been put just before the fit changed, and is then about to be put again.
  const int columns = inquiry.points().cols;
  if (columns != 3 && columns != 5) co_return;
  const double position = columns == 3 ? 0 : std::max(inquiry.option("position").number(), 1e-9);
  const Record& strip = inquiry.option("strip").record();
  const Quantiser quantiser = quantiser_at(inquiry);
  const std::vector<int> palette = palette_of(quantiser.centres);
  std::vector<int> pixels = strip["pixels"].integers();
  std::vector<int> counts(palette.size());
  std::vector<int> places;
  std::vector<int> labels;
  for (int next = 0; next < count(pixels);) {
    places.clear();
    for (; next < count(pixels) && count(places) < kPixelsAtOnce; ++next) {
      if (alpha_of(pixels[next]) > 0) places.push_back(next);
    }
    if (places.empty()) break;
    co_await label(inquiry, quantiser, pixel_rows(strip, places, position), labels);
    for (int i = 0; i < count(places); ++i) {
      int& pixel = pixels[places[i]];
      pixel = (pixel & ~0xFFFFFF) | (palette.empty() ? kGrey : palette[labels[i]]);
      if (!palette.empty()) ++counts[labels[i]];
    }
    co_yield Checkpoint{1.0 * next / count(pixels)};
  }
  panel.values = {{"pixels", std::move(pixels)},
                  {"palette", palette},
                  {"counts", std::move(counts)},
                  {"top", strip["top"]}};
}

}  // namespace

Analysis segmentation_analysis(const char* id) {
  return {{.id = id, .reads = reads::step | reads::story, .fold = PanelSpec::Fold::none},
          [](const Estimator& estimator) { return find_method(estimator, "predict") != nullptr; },
          segment};
}

}  // namespace cp::inline analysis
