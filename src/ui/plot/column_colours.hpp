#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/own_columns.hpp"
#include "ui/widgets/ui.hpp"

namespace cp::inline ui {

/// Colours points by one of a table's own columns. Numbers and dates go along a ramp, whose ends
/// leave out the outer 2% so that a few extremes do not flatten the rest. Of categories and texts,
/// the commonest get the palette, and the others share a grey.
class ColumnColours {
 public:
  /// If no column has that name, it colours nothing and its legend says so.
  ColumnColours(std::shared_ptr<const OwnColumns> columns, std::string name);

  bool is_for(const std::shared_ptr<const OwnColumns>& columns, const std::string& name) const {
    return columns == columns_ && name == name_;
  }
  /// `colours` has an entry for each point.
  void paint(std::vector<Colour>& colours, const Theme& theme) const;
  /// Takes its room from the top of `plot`.
  void draw_legend(const Ui& ui, const std::string& id, Box& plot) const;

 private:
  void find_ends();
  void find_commonest();

  std::shared_ptr<const OwnColumns> columns_;
  std::string name_;
  const OwnColumn* column_ = nullptr;
  /// For a ramp: the rows at its ends, and whether any value lies beyond each.
  int low_ = -1;
  int high_ = -1;
  bool below_ = false;
  bool above_ = false;
  /// Otherwise: the texts that have a colour, and whether there are others.
  std::vector<std::string_view> texts_;
  bool others_ = false;
  bool missing_ = false;
};

/// Keeps `colours` up with the column of that name, and draws their legend at the top of `plot`.
/// They are null while the table's columns are yet to arrive.
void colour_by_column(const Ui& ui, const Table& table, const std::string& name,
                      const std::string& id, std::shared_ptr<const ColumnColours>& colours,
                      Box& plot);

}  // namespace cp::inline ui
