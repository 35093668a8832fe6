#include <cmath>
#include <numbers>

#include "analysis/diagnostics.hpp"
#include "cluster/kernel/declarations.hpp"
#include "cluster/kernel/kernel_density.hpp"
#include "core/rounding.hpp"
#include "texts/verbatim.hpp"

namespace cp::inline analysis {
namespace {

/// The share of a kernel on a line that lies below `u` bandwidths from its centre.
double kernel_mass(Kernel kernel, double u) {
  const double v = std::clamp(u, -1.0, 1.0);
  switch (kernel) {
    case Kernel::gaussian:
      return std::erfc(-u / std::numbers::sqrt2) / 2;
    case Kernel::tophat:
      return (1 + v) / 2;
    case Kernel::epanechnikov:
      return 0.5 + v * (3 - v * v) / 4;
    case Kernel::exponential:
      return u < 0 ? std::exp(u) / 2 : 1 - std::exp(-u) / 2;
    case Kernel::linear:
      return 0.5 + v * (1 - std::abs(v) / 2);
    case Kernel::cosine:
      return (1 + std::sin(std::numbers::pi / 2 * v)) / 2;
  }
  return 0;
}

struct Bump {
  Kernel kernel;
  double centre = 0;
  double width = 1;

  double between(double from, double to) const {
    return kernel_mass(kernel, (to - centre) / width) -
           kernel_mass(kernel, (from - centre) / width);
  }
};

/// Curves are means over narrow cells, so no kernel can slip between two samples.
struct Cells {
  static constexpr int kCount = 200;
  double low = 0;
  double side = 1;

  Series blank(Series::Style style, const char* name = "") const {
    Series series{.style = style, .y = std::vector<double>(kCount), .name = {name}};
    for (int i = 0; i < kCount; ++i) series.x.push_back(low + (i + 0.5) * side);
    return series;
  }
  void add(const Bump& bump, double weight, Series& series) const {
    double before = kernel_mass(bump.kernel, (low - bump.centre) / bump.width);
    for (int i = 0; i < kCount && before < 1; ++i) {
      const double after =
          kernel_mass(bump.kernel, (low + (i + 1) * side - bump.centre) / bump.width);
      series.y[i] += weight * (after - std::exchange(before, after)) / side;
    }
  }
};

/// The part of a curve from one x to another.
Series area_under(const Series& curve, const Cells& cells, double from, double to) {
  Series area{Series::Style::area};
  for (int i = 0; i < Cells::kCount; ++i) {
    if (curve.x[i] + cells.side <= from || curve.x[i] - cells.side >= to) continue;
    area.x.push_back(std::clamp(curve.x[i], from, to));
    area.y.push_back(curve.y[i]);
  }
  return area;
}

Run density(const Inquiry& inquiry, Panel& panel) {
  constexpr int kMostKernels = 60;
  const Matrix& X = inquiry.points();
  const int column = inquiry.axes.x;
  const Kernel kernel = inquiry.arguments.read<KernelDensityOptions>().kernel;
  const double bandwidth = inquiry.model[kBandwidth];
  const Bump normal{Kernel::gaussian, column_means(X)[column],
                    std::sqrt(column_variances(X)[column])};
  const Bounds bounds = bounds_of(X);
  const double margin = std::max((is_compact(kernel) ? 1.3 : 3.5) * bandwidth, normal.width);
  const Cells cells{bounds.low[column] - margin,
                    (bounds.high[column] - bounds.low[column] + 2 * margin) / Cells::kCount};
  const auto end = [&](const char* name, double deviations) {
    const double unit = std::pow(10.0, std::floor(std::log10(10 * cells.side)));
    const double usual = normal.centre + deviations * std::max(normal.width, bandwidth);
    const Value& given = inquiry.option(name);
    return given.is_number() ? given.number()
                             : round_to_digits(std::round(usual / unit) * unit, 15);
  };
  const double ends[] = {end("from", -1), end("to", 0)};
  const auto [from, to] = std::ranges::minmax(ends);

  // The story adds the kernels in the order of the rows.
  const int step = inquiry.query.step;
  const int added = step == 0 ? 0 : inquiry.story().frame(step).figures[0].value.integer();
  const std::vector<int> rows = inquiry.sample(5000, panel);
  Chart chart{"density"};
  Series sum = cells.blank(Series::Style::line, "density.estimate");
  Series rug{Series::Style::cloud};
  double chance = 0;
  double inside = 0;
  for (int i = 0; i < count(rows) && rows[i] < added; ++i) {
    const Bump bump{kernel, X(rows[i], column), bandwidth};
    cells.add(bump, 1.0 / count(rows), sum);
    chance += bump.between(from, to) / count(rows);
    if (i < kMostKernels)
      cells.add(bump, 1.0 / count(rows),
                chart.series.emplace_back(cells.blank(Series::Style::faint)));
    if (i < 500) rug.x.push_back(bump.centre), rug.y.push_back(0);
    if (i % 256 == 0) co_yield Checkpoint{1.0 * i / count(rows)};
  }
  for (int row = 0; row < X.rows; ++row)
    inside += X(row, column) >= from && X(row, column) <= to ? 1 : 0;
  chart.series.push_back(area_under(sum, cells, from, to));
  chart.series.push_back(std::move(sum));
  if (normal.width > 0)
    cells.add(normal, 1,
              chart.series.emplace_back(cells.blank(Series::Style::dashed, "density.normal")));
  chart.series.push_back(std::move(rug));
  chart.guides = {{ends[0], {}, "from", true}, {ends[1], {}, "to", true}};
  chart.caption = {normal.width > 0 ? "density.chance" : "density.chance_alone",
                   {{"from", from},
                    {"to", to},
                    {"chance", chance},
                    {"normal", normal.width > 0 ? normal.between(from, to) : 0},
                    {"mean", without_noise(normal.centre, normal.width)},
                    {"deviation", normal.width},
                    {"inside", inside}}};
  panel.charts.push_back(std::move(chart));
  panel.notes.push_back(
      {X.cols > 1 ? "density.note_one_column" : "density.note", {{"rows", X.rows}}});
}

Run kernels(const Inquiry& /*inquiry*/, Panel& panel) {
  constexpr const char* kNames[] = {"gaussian",    "tophat", "epanechnikov",
                                    "exponential", "linear", "cosine"};
  const Cells cells{-2.5, 5.0 / Cells::kCount};
  Chart& chart = panel.charts.emplace_back(Chart{"kernels", {"kernels.caption"}});
  for (int i = 0; i < count(std::span(kNames)); ++i) {
    Series& series = chart.series.emplace_back(cells.blank(Series::Style::line));
    series.name = verbatim(kNames[i]);
    cells.add({static_cast<Kernel>(i)}, 1, series);
  }
  co_return;
}

Run bandwidths(const Inquiry& inquiry, Panel& panel) {
  const Matrix& X = inquiry.points();
  const int column = inquiry.axes.x;
  const Kernel kernel = inquiry.arguments.read<KernelDensityOptions>().kernel;
  const double chosen = inquiry.model[kBandwidth];
  const Bounds bounds = bounds_of(X);
  const Cells cells{bounds.low[column] - 4 * chosen,
                    (bounds.high[column] - bounds.low[column] + 8 * chosen) / Cells::kCount};
  const std::vector<int> rows = inquiry.sample(5000, panel);
  Chart chart{"bandwidths", {"bandwidths.caption"}};
  for (const double bandwidth : {chosen / 3, chosen, chosen * 3}) {
    Series& series = chart.series.emplace_back(cells.blank(Series::Style::line));
    series.name = {"bandwidths.name", {{"bandwidth", bandwidth}}};
    for (int i = 0; i < count(rows); ++i) {
      cells.add({kernel, X(rows[i], column), bandwidth}, 1.0 / count(rows), series);
      if (i % 256 == 0) co_yield Checkpoint{};
    }
  }
  Series& rug = chart.series.emplace_back(Series{Series::Style::cloud});
  for (int i = 0; i < std::min(count(rows), 500); ++i)
    rug.x.push_back(X(rows[i], column)), rug.y.push_back(0);
  panel.charts.push_back(std::move(chart));
}

}  // namespace

Analysis kernels_analysis() {
  return {{"kernels"}, offers<has::kernels>, kernels};
}

Analysis bandwidths_analysis() {
  return {{"bandwidths"}, offers<has::kernels>, bandwidths};
}

Analysis density_analysis() {
  const unsigned number = takes::real | takes::none;
  return {{"density", {{"from", number}, {"to", number}}, reads::step, PanelSpec::Fold::open},
          offers<has::kernels>,
          density};
}

}  // namespace cp::inline analysis
