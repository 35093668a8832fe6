#pragma once

#include "ui/desk.hpp"

namespace cp {

/// The labels, the picture and the run, as files.
void draw_export_dialog(Ui& ui, Desk& desk, Column& column);

/// Call it in every frame. Closing the dialog ends a recording.
void tend_recording(Ui& ui, Desk& desk);

}  // namespace cp
