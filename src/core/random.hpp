#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace cp {

/// NumPy's `RandomState`: each method draws what its namesake draws from the same seed.
class RandomState {
 public:
  explicit RandomState(std::uint32_t seed);
  RandomState(RandomState&& other) noexcept;
  RandomState& operator=(RandomState&& other) noexcept;
  ~RandomState();

  /// In [0, 1).
  double random_sample();
  double uniform(double low, double high) { return low + (high - low) * random_sample(); }
  double standard_normal();
  double normal(double mean, double deviation) { return mean + deviation * standard_normal(); }
  /// In [0, end).
  std::uint32_t randint(std::uint32_t end);
  void shuffle(std::span<int> items);
  std::vector<int> permutation(int n);
  /// `choice(len(p), size, p=p, replace=replace)`. Without replacement, at least `size` of the
  /// probabilities are positive.
  std::vector<int> choice(std::span<const double> p, int size, bool replace);

  /// For a stream that must go on in a later call. A spare normal value is not kept.
  std::vector<int> get_state() const;
  void set_state(std::span<const int> state);

 private:
  // Hidden, because <random> doubles the compile time of a small file.
  struct Twister;
  std::unique_ptr<Twister> twister_;
  std::optional<double> spare_normal_;
};

/// A seed from the system, for `random_state=None`.
std::uint32_t fresh_seed();

}  // namespace cp
