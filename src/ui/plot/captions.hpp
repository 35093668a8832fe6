#pragma once

#include <array>
#include <string>

#include "app/client/workspace.hpp"
#include "ui/plot/picture.hpp"
#include "ui/widgets/stack.hpp"

// The words and small pictures that say what a plot of many columns shows.
namespace cp::inline ui {

/// That of one of the table's columns, or of the embedding's.
std::string column_name(const Texts& texts, const Table& table, bool embedded, int column);

/// For x, y and z. Plain points in a plane have none.
std::array<std::string, 3> axis_names(const Texts& texts, const Workspace& workspace, int model);

/// Returns the boxes that they cover.
std::vector<Box> draw_axis_names(Painter& paint, const Theme& theme, const Picture& picture);
/// The box around the points of a 3-D view, with each column's name on an edge that runs along it.
void draw_cube(Painter& paint, const Theme& theme, const Picture& picture);

/// Says how the points were scaled and reduced, and which columns the model saw, in a strip that it
/// takes from the top of `plot`.
void draw_pipeline_strip(Ui& ui, const Workspace& workspace, int model, Box& plot);

/// What the strip says in short of a table that is seen in its first projection; otherwise empty.
std::string projection_caption(const Texts& texts, const Workspace& workspace, int model);
/// Draws it at the right of `box`. Its tip has the strip's sentences.
void draw_projection_caption(Ui& ui, const Workspace& workspace, int model, const Box& box);

/// `box` is square. Each pixel has ink in proportion to its place from `low` to `high`.
void draw_image(Ui& ui, const Box& box, std::span<const double> pixels, double low, double high,
                Colour ink);

/// A row's values, or its image, in the corner of the plot that is furthest from `pointer`.
void draw_row_card(Ui& ui, const Table& table, int row, const Box& plot, Pixel pointer);

/// The `images` of an answer's values, one a row and with ink from 0 to 1, over their `captions`.
void draw_images(Ui& ui, Stack& column, const std::string& id, const Record& values,
                 const Colours& colours);

}  // namespace cp::inline ui
