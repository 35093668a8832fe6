#pragma once

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "protocol/packed.hpp"

// What the clusters are like, worded by the engine in the reader's language.
namespace cp::inline protocol {

/// A mean or a share, beside that of all the rows.
struct Contrast {
  /// NaN if no row has one.
  double value = 0;
  std::string text;
  /// The difference in standard deviations, or its like for a share; 0 if there is no value.
  double score = 0;

  /// From -1 to 1, for a bar or a tint.
  double strength() const { return std::clamp(score / 1.5, -1.0, 1.0); }
  auto fields() { return std::tie(value, text, score); }
};

/// Of one cluster, of the noise, or of any set of rows.
struct Card {
  struct Bar {
    std::string column;
    Contrast mean;

    auto fields() { return std::tie(column, mean); }
  };
  /// A closed card shows this many of its bars, and of its shares.
  static constexpr int kFirstBars = 4;
  static constexpr int kFirstShares = 2;

  /// `kNoise` for the noise, and for rows that are no cluster.
  int label = 0;
  int size = 0;
  /// Made from what sets it apart.
  std::string name;
  /// The most telling first, unless they are so few that all show.
  std::vector<Bar> bars;
  /// A line for each column of categories, the most telling first.
  std::vector<std::string> shares;
  /// The rows nearest to its mean, as the model sees them; the nearest first.
  std::vector<int> typical;

  auto fields() { return std::tie(label, size, name, bars, shares, typical); }
};

/// A row of the heat map: the sizes, a column's means or a category's shares.
struct HeatRow {
  std::string title;
  /// One for each card, and last one for all the rows.
  std::vector<Contrast> cells;

  auto fields() { return std::tie(title, cells); }
};

/// A leaf of a decision tree.
struct Rule {
  /// The index of its cluster's card.
  int card = 0;
  std::string conditions;
  std::string accuracy;

  auto fields() { return std::tie(card, conditions, accuracy); }
};

struct Cards {
  /// The largest clusters, and last the noise.
  std::vector<Card> cards;
  /// Their indices, for where not all have room: the noise, and then from the largest down.
  std::vector<int> first;
  std::vector<HeatRow> heat;
  std::vector<Rule> rules;
  /// How many clusters there are, and how many of them have a card.
  std::string summary;
  std::string heat_caption;
  std::string rules_caption;

  auto fields() {
    return std::tie(cards, first, heat, rules, summary, heat_caption, rules_caption);
  }
};

}  // namespace cp::inline protocol
