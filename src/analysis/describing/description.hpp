#pragma once

#include <string>
#include <vector>

#include "analysis/analysis.hpp"
#include "analysis/describing/summary.hpp"
#include "protocol/cards.hpp"
#include "texts/texts.hpp"

namespace cp::inline analysis {

/// What the cards, the heat map, the rules and the report are all made from.
struct Description {
  const Inquiry& inquiry;
  Groups groups;
  /// Nothing is said of fewer rows than these but their number.
  int least_rows = 1;
  /// The reader's, which come with the question as its option `words`.
  Texts texts{inquiry.option("words").text()};
  Summaries summaries;

  Run summarise() { return analysis::summarise(*inquiry.columns, groups, least_rows, summaries); }
  /// Whether each row is an image, of which single pixels say nothing.
  bool of_images() const { return image_side(inquiry.pipeline.column_names) > 0; }
};

/// Fills in all but the rules.
Run write_cards(const Description& description, Cards& cards);

/// One for each group, all different: its one or two strongest differences from the whole table,
/// in the columns that were clustered.
std::vector<std::string> made_names(const Description& description, const Summaries& summaries);

/// Fills in the rules: the leaves of a shallow decision tree (Breiman et al. 1984, by Gini
/// impurity) over the columns that were clustered. It is grown on a sample and judged on all rows.
/// A row that lacks a value that is asked about follows no rule.
Run write_rules(const Description& description, Cards& cards);

}  // namespace cp::inline analysis
