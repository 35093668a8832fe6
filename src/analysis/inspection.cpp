#include "analysis/inspection.hpp"

namespace cp::inline analysis {

std::vector<int> result_labels(const Inquiry& inquiry) {
  std::vector<int> labels = inquiry.story().frame(inquiry.story().steps()).labels;
  labels.resize(inquiry.points().rows, kUnassigned);
  return labels;
}

Matrix result_centres(const Inquiry& inquiry) {
  for (const Attribute<Matrix> centres : {kCentres, kMeans}) {
    if (inquiry.model.has(centres)) return inquiry.model[centres];
  }
  return {};
}

Value call_on(const Inquiry& inquiry, std::string_view method, Matrix points) {
  const Method* found = find_method(inquiry.estimator, method);
  if (found == nullptr) return {};
  return found->call(inquiry.arguments.with_samples(std::move(points)), inquiry.model);
}

bool nearly_at(double distance, double eps) {
  return distance <= eps * (1 + 1e-5);
}

Parameter flag_option(const char* name, const char* only_if) {
  return {.name = name,
          .types = takes::flag,
          .initial = false,
          .control = {.place = Control::Place::main, .only_if = only_if}};
}

Cell word_cell(const char* key) {
  return {.text = {key}};
}

Cell names_cell(std::vector<int> rows, int label) {
  return {.value = std::move(rows), .label = label};
}

Cell cluster_cell(int label) {
  if (label == kUnassigned) return {};
  return label < 0 ? word_cell("role.noise") : Cell{.value = label, .label = label};
}

Cell role_cell(Role role) {
  constexpr const char* kRoles[] = {"role.core", "role.border", "role.noise", "role.unvisited"};
  return word_cell(kRoles[static_cast<int>(role)]);
}

Sheet& add_sheet(Panel& panel, Message caption, std::vector<Cell> headings) {
  Sheet& sheet = panel.sheets.emplace_back(Sheet{std::move(caption)});
  add_row(sheet, std::move(headings));
  return sheet;
}

std::vector<Cell>& add_row(Sheet& sheet, std::vector<Cell> cells, int point) {
  sheet.rows.push_back(point);
  return sheet.cells.emplace_back(std::move(cells));
}

void add_line(Segments& segments, const Point& from, const Point& to, int label) {
  segments.ends.cols = count(from);
  segments.ends.append_row(from.data());
  segments.ends.append_row(to.data());
  segments.labels.push_back(label);
}

}  // namespace cp::inline analysis
