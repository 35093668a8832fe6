#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/describing/description.hpp"
#include "protocol/report.hpp"

namespace cp::inline analysis {

/// What the parts of a report are written from.
struct Report {
  const ReportRequest& request;
  const Description& description;
  const std::vector<int>& labels;
  /// With the names that the user gave.
  const Cards& cards;

  /// For CSS.
  std::string colour(int label) const;
};

/// For HTML's text and its quoted attributes. Every text goes through it.
std::string html_text(std::string_view text);
/// `inside` is HTML. `attributes` begin with a space.
std::string html_tag(std::string_view tag, std::string_view inside,
                     std::string_view attributes = "");

/// The plot as SVG. Its dots lie on a grid and its axes have no scale, so no row's values can be
/// read from it, and its size does not grow with the rows.
std::string report_picture(const Report& report);
/// The typical rows and then the others, with their own columns.
std::string report_rows(const Report& report);

}  // namespace cp::inline analysis
