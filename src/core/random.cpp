#include "core/random.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <random>

#include "core/matrix.hpp"

namespace cp {

// MT19937 (Matsumoto and Nishimura, 1998). The standard library's makes a word at a time, which
// takes three times as long as making them all at once in SIMD.
struct RandomState::Twister {
  static constexpr int kSize = 624;
  static constexpr int kLag = 397;

  std::uint32_t next() {
    if (used >= kSize) refill();
    return words[used++];
  }

  [[gnu::noinline]] void refill() {
    const auto twisted = [](std::uint32_t high, std::uint32_t low) {
      const std::uint32_t joined = (high & 0x80000000U) | (low & 0x7fffffffU);
      return (joined >> 1U) ^ ((low & 1U) * 0x9908b0dfU);
    };
    for (int i = 0; i < kSize - kLag; ++i) {
      state[i] = state[i + kLag] ^ twisted(state[i], state[i + 1]);
    }
    for (int i = kSize - kLag; i < kSize - 1; ++i) {
      state[i] = state[i + kLag - kSize] ^ twisted(state[i], state[i + 1]);
    }
    state[kSize - 1] = state[kLag - 1] ^ twisted(state[kSize - 1], state[0]);
    for (int i = 0; i < kSize; ++i) {
      std::uint32_t word = state[i] ^ (state[i] >> 11U);
      word ^= (word << 7U) & 0x9d2c5680U;
      word ^= (word << 15U) & 0xefc60000U;
      words[i] = word ^ (word >> 18U);
    }
    used = 0;
  }

  std::uint32_t state[kSize];
  std::uint32_t words[kSize];
  std::uint32_t used;
};

RandomState::RandomState(std::uint32_t seed) : twister_(new Twister{.used = Twister::kSize}) {
  for (std::uint32_t i = 0; i < Twister::kSize; ++i) {
    twister_->state[i] = seed;
    seed = 1812433253U * (seed ^ (seed >> 30U)) + i + 1;
  }
}
RandomState::RandomState(RandomState&& other) noexcept = default;
RandomState& RandomState::operator=(RandomState&& other) noexcept = default;
RandomState::~RandomState() = default;

double RandomState::random_sample() {
  const auto high = static_cast<double>(twister_->next() >> 5U);
  const auto low = static_cast<double>(twister_->next() >> 6U);
  return (high * 0x1p26 + low) * 0x1p-53;
}

// Marsaglia's polar method, which gives two values at a time.
double RandomState::standard_normal() {
  if (const auto spare = std::exchange(spare_normal_, std::nullopt)) return *spare;
  while (true) {
    const double x = 2 * random_sample() - 1;
    const double y = 2 * random_sample() - 1;
    const double squared = x * x + y * y;
    if (squared >= 1 || squared == 0) continue;
    const double factor = std::sqrt(-2 * std::log(squared) / squared);
    spare_normal_ = factor * x;
    return factor * y;
  }
}

std::uint32_t RandomState::randint(std::uint32_t end) {
  if (end <= 1) return 0;
  const std::uint32_t mask = UINT32_MAX >> std::countl_zero(end - 1);
  while (true) {
    const std::uint32_t drawn = twister_->next() & mask;
    if (drawn < end) return drawn;
  }
}

void RandomState::shuffle(std::span<int> items) {
  for (int i = count(items) - 1; i > 0; --i) std::swap(items[i], items[randint(i + 1)]);
}

std::vector<int> RandomState::permutation(int n) {
  std::vector<int> items(n);
  std::iota(items.begin(), items.end(), 0);
  shuffle(items);
  return items;
}

std::vector<int> RandomState::choice(std::span<const double> p, int size, bool replace) {
  std::vector<double> remaining(p.begin(), p.end());
  std::vector<double> cumulative(p.size());
  std::vector<int> chosen;
  // Without replacement NumPy draws all that are missing, drops the repeats, and goes again.
  while (count(chosen) < size) {
    std::partial_sum(remaining.begin(), remaining.end(), cumulative.begin());
    const double total = cumulative.back();
    for (double& share : cumulative) share /= total;
    for (int missing = size - count(chosen); missing > 0; --missing) {
      const int i = std::ranges::upper_bound(cumulative, random_sample()) - cumulative.begin();
      if (remaining[i] > 0) chosen.push_back(i);
      if (!replace) remaining[i] = 0;
    }
  }
  return chosen;
}

std::vector<int> RandomState::get_state() const {
  const auto words = std::bit_cast<std::array<int, sizeof(Twister) / sizeof(int)>>(*twister_);
  return {words.begin(), words.end()};
}

void RandomState::set_state(std::span<const int> state) {
  std::array<int, sizeof(Twister) / sizeof(int)> words{};
  std::copy_n(state.begin(), std::min(state.size(), words.size()), words.begin());
  *twister_ = std::bit_cast<Twister>(words);
  spare_normal_.reset();
}

std::uint32_t fresh_seed() {
  return std::random_device()();
}

}  // namespace cp
