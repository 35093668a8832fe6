#include "features/rows/rows_state.hpp"

namespace cp::inline features {
namespace {

constexpr std::string_view kDescending = " descending";

/// Reads "Body Mass", "Body Mass descending" or "cluster".
void read_sort(const Change& change) {
  RowsView& view = change.presentation.rows;
  std::string text = change.value.text();
  view.descending = text.ends_with(kDescending);
  if (view.descending) text.resize(text.size() - kDescending.size());
  view.sort =
      text == "cluster" ? RowsView::Sort{.cluster = true} : RowsView::Sort{column_meant(text)};
}

Value write_sort(const Written& from) {
  const RowsView& view = from.presentation.rows;
  if (view.sort == RowsView::Sort{}) return {};
  return (view.sort.cluster ? "cluster" : column_word(view.sort.column)) +
         std::string(view.descending ? kDescending : "");
}

constexpr Setting kSettings[] = {
    {"rows", Phase::view,
     [](const Change& c) {
       if (!c.value.is("auto")) c.presentation.rows.shown = c.flag();
     },
     [](const Written& w) {
       const std::optional<bool>& shown = w.presentation.rows.shown;
       return shown ? Value(*shown ? "true" : "false") : Value();
     }},
    {"rows-sort", Phase::view, read_sort, write_sort},
    {"rows-search", Phase::view,
     [](const Change& c) { c.presentation.rows.search = c.value.text(); },
     [](const Written& w) { return unless("", w.presentation.rows.search); }},
};

}  // namespace

std::span<const Setting> rows_settings() {
  return kSettings;
}

}  // namespace cp::inline features
