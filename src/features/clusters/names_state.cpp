#include "features/clusters/names_state.hpp"

#include "app/view/cluster_names.hpp"

namespace cp::inline features {
namespace {

void require(bool sound) {
  if (sound) return;
  throw Error(
      Error::kInvalidParameter,
      {"cards.error.names", {{"names", kMostClusterNames}, {"limit", kLongestClusterName}}});
}

int whole(double number) {
  require(number >= 0 && number <= kMaxPoints && number == static_cast<int>(number));
  return static_cast<int>(number);
}

GivenName name_of(const Value& entry) {
  require(entry.kind() == Value::Kind::record);
  GivenName given;
  for (const auto& [member, value] : entry.record()) {
    if (member == "name" && value.is_text()) {
      given.name = value.text();
    } else if (member == "size" && value.is_number()) {
      given.size = whole(value.number());
    } else {
      require(member == "rows" && value.kind() == Value::Kind::reals);
      for (const double row : value.reals()) given.rows.push_back(whole(row));
    }
  }
  require(!given.name.empty() && count(given.name) <= kLongestClusterName && !given.rows.empty());
  return given;
}

void read_names(const Change& change) {
  const Value& given = change.value;
  if (change.is_blank()) return;
  require(given.kind() == Value::Kind::list && count(given.list()) <= kMostClusterNames);
  std::vector<GivenName> names;
  names.reserve(given.list().size());
  for (const Value& entry : given.list()) names.push_back(name_of(entry));
  change.scene.data.cluster_names = std::move(names);
}

Value write_names(const Written& from) {
  Value::List entries;
  for (const auto& [name, rows, size] : from.scene.data.cluster_names) {
    Record entry{{"name", name}, {"rows", std::vector<double>(rows.begin(), rows.end())}};
    if (size > 0) entry.set("size", size);
    entries.emplace_back(std::move(entry));
  }
  return entries.empty() ? Value() : entries;
}

constexpr Setting kSettings[] = {{"cluster-names", Phase::data, read_names, write_names}};

}  // namespace

std::span<const Setting> cluster_name_settings() {
  return kSettings;
}

}  // namespace cp::inline features
