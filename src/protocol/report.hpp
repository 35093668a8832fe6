#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "core/message.hpp"

namespace cp::inline protocol {

/// What only the page knows of a report.
struct ReportRequest {
  /// The file's name, or the data set's.
  std::string title;
  /// How much of the file was used, and then the reader's notes; empty without a file.
  std::vector<Message> account;
  /// Those of the model that played a part.
  Record parameters;
  std::vector<Message> verdict;
  /// For x and y.
  std::vector<std::string> axes;
  /// By label. A name is empty unless the user gave it, and a colour has red in its lowest byte.
  std::vector<std::string> names;
  std::vector<unsigned> colours;
  /// Whether it may hold individual rows.
  bool with_rows = false;

  auto fields() {
    return std::tie(title, account, parameters, verdict, axes, names, colours, with_rows);
  }
};

}  // namespace cp::inline protocol
