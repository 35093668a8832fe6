#pragma once

#include "protocol/records.hpp"

// What the dialogs show of a file that is being read: web/tables/preview.ts.
namespace cp::inline features {

/// An option of the reader. It is picked from `values`, or else typed as `text`.
struct ReadingChoice {
  std::string name;
  std::vector<std::string> values;
  std::string chosen;
  std::string text;
  CP_RECORD(name, values, chosen, text)
};

struct DescribedColumn {
  std::string title;
  std::string unit;
  std::string kind;
  std::string role;
  std::string sample;
  int missing = 0;
  std::vector<int> histogram;
  bool skewed = false;
  bool log = false;
  CP_RECORD(title, unit, kind, role, sample, missing, histogram, skewed, log)
};

/// A sentence, and the request that takes it up.
struct ReadingOffer {
  Message note;
  Record job;
  CP_RECORD(note, job)
};

struct TablePreview {
  /// Empty until a file has been chosen.
  Message status;
  Message problem;
  /// Only while it is being read.
  std::optional<double> progress;
  /// The rest come together, once it has been split into cells.
  std::optional<std::vector<ReadingChoice>> menus;
  std::vector<ReadingChoice> typed;
  std::vector<Message> notes;
  std::optional<ReadingOffer> offer;
  bool mixed = false;
  std::vector<DescribedColumn> described;
  std::vector<std::string> kinds;
  std::vector<std::string> roles;

  static constexpr std::string_view kKeys =
      "status, problem, progress, choices, fields, notes, offer, mixed, described, kinds, roles";
  auto fields() {
    return std::tie(status, problem, progress, menus, typed, notes, offer, mixed, described, kinds,
                    roles);
  }
};

}  // namespace cp::inline features
