#pragma once

#include <span>

#include "analysis/analysis.hpp"

// Checking a result point by point (docs/using/inspecting.md).
namespace cp::inline analysis {

/// `table`: the numbers behind the step on show, for a few points.
Analysis step_tables_analysis();
/// `point`: why the selected points are where they are.
Analysis point_analysis();
/// `probe`: what becomes of a new point, at the option `at`.
Analysis probe_analysis();
/// `regions`: the same for every place in the option `view`, which holds the left, bottom, right
/// and top of the plot, and then its width and height in cells. The value `runs` has a row for each
/// rectangle of one cluster: its left, bottom, right, top and label.
Analysis regions_analysis();
/// `scores`: how good the result is, and how well it agrees with the true classes.
Analysis scores_analysis();

inline void declare_inspection(Analyses& analyses) {
  for (const auto declare :
       {scores_analysis, point_analysis, probe_analysis, regions_analysis, step_tables_analysis})
    analyses.push_back(declare());
}

/// For a model with core points: adds the selected points' neighbours and chains of reachability,
/// and marks the border points that several clusters reach.
Run explain_reachability(const Inquiry& inquiry, Panel& panel);

/// A label for every point, as the last step shows it.
std::vector<int> result_labels(const Inquiry& inquiry);
/// A row for each label; empty if the model has no centres.
Matrix result_centres(const Inquiry& inquiry);
/// The result of a method for other points; none if the model lacks it.
Value call_on(const Inquiry& inquiry, std::string_view method, Matrix points);
/// Whether a distance that fell outside `eps` would read as `eps`.
bool nearly_at(double distance, double eps);

/// An option that is offered only while the answer has the value `only_if`, if that is given.
Parameter flag_option(const char* name, const char* only_if = "");

using Cell = Sheet::Cell;
/// A text without values.
Cell word_cell(const char* key);
/// The names of some points.
Cell names_cell(std::vector<int> rows, int label = -1);
/// A cluster's number on its colour, or the word for noise.
Cell cluster_cell(int label);
Cell role_cell(Role role);
/// Starts a sheet with its row of headings.
Sheet& add_sheet(Panel& panel, Message caption, std::vector<Cell> headings);
/// `point` is the row that it stands for.
std::vector<Cell>& add_row(Sheet& sheet, std::vector<Cell> cells, int point = -1);
void add_line(Segments& segments, const Point& from, const Point& to, int label);

}  // namespace cp::inline analysis
