#pragma once

#include "ui/desk.hpp"
#include "ui/widgets/column.hpp"

// Choosing the data, the algorithm and what is shown.
namespace cp {

/// A button that opens and closes something; its labels are text keys. Returns whether it is open.
bool draw_fold(Ui& ui, Desk& desk, Column& column, const std::string& id,
               const std::string& closed_label = "control.more",
               const std::string& open_label = "control.fewer");

/// The main parameters of a stage (`ParameterControl`), or else the others.
void draw_parameters(Ui& ui, Desk& desk, Column& column, int model, bool main);
bool has_more(const Spec* spec);

void draw_dataset_menu(Ui& ui, Desk& desk, const Box& box);
void draw_algorithm_menu(Ui& ui, Desk& desk, const Box& box, int model = 0);
void draw_novelty_switch(Ui& ui, Desk& desk, const Box& box);

void draw_data_section(Ui& ui, Desk& desk, Column& column);
void draw_algorithm_section(Ui& ui, Desk& desk, Column& column, int model = 0);
void draw_layers_section(Ui& ui, Desk& desk, Column& column);

}  // namespace cp
