#pragma once

#include "analysis/analysis.hpp"

// What the clusters are like, in the table's own columns (docs/using/your-table.md). Each analysis
// takes the reader's texts as its option `words`, and answers with finished sentences.
namespace cp::inline analysis {

/// `profile`: the value `cards` (protocol/cards.hpp), without rules; the heat map's numbers as a
/// sheet; and for images, each cluster's mean image.
Analysis cards_analysis();
/// `rows-card`: the same with one card, for the option `rows`.
Analysis rows_card_analysis();
/// `rules`: the same with only the rules.
Analysis rules_analysis();
/// `report`: the value `html`, for the option `request` (protocol/report.hpp).
Analysis report_analysis();

inline void declare_describing(Analyses& analyses) {
  for (const auto declare : {cards_analysis, rows_card_analysis, rules_analysis, report_analysis})
    analyses.push_back(declare());
}

}  // namespace cp::inline analysis
