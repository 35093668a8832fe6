#pragma once

#include "protocol/records.hpp"

namespace cp::inline protocol {

/// Where the cells lie in a file that pandas can read: `Origin` of web/tables/reading.ts.
struct FileOrigin {
  std::string format;
  std::string encoding = "utf-8";
  std::string sheet;
  std::vector<int> jumps;
  std::vector<int> merges;
  int widest = 0;
  CP_RECORD(format, encoding, sheet, jumps, merges, widest)
};

/// What a scene keeps of a user's file: `Kept` of web/tables/import.ts. It is a stored format.
struct KeptFile {
  std::string name;
  /// A text, which may be vast.
  Value cells;
  std::string separator;
  /// These four are for the reader (data/reading/options.hpp).
  Value header;
  Value hints;
  Value hidden_lines;
  Record options;
  std::optional<FileOrigin> origin;
  /// How many rows became points and how many did not, and how many columns have a role.
  int taken = 0;
  int dropped = 0;
  int used = 0;
  std::vector<std::string> headings;
  /// The first line of the body, and the line of each point.
  int first = 0;
  std::vector<int> lines;
  std::vector<Message> account;
  /// The stored `TableEncoding`.
  Value features;
  CP_RECORD(name, cells, separator, header, hints, hidden_lines, options, origin, taken, dropped,
            used, headings, first, lines, account, features)

  /// All of it but `lines`, with the fields that only JavaScript reads.
  Record whole;

  /// The name without its ending.
  std::string stem() const { return name.substr(0, name.rfind('.')); }
};

inline void read_into(const Value& value, KeptFile& file) {
  read_fields(value.record(), file);
  file.whole = value.record();
  file.whole.erase("lines");
}

}  // namespace cp::inline protocol
