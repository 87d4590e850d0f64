// Nim products of random words, against the usual method of contests.

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <random>

#include "comparison.hpp"
#include "grundy/nimber.hpp"

namespace grundy::bench {
namespace {

/// Looks up the product of each of the 64 pairs of bytes, and then its image in their places.
class BytePairTables {
 public:
  BytePairTables() {
    for (std::uint64_t a = 0; a < 256; ++a) {
      for (std::uint64_t b = 0; b < 256; ++b) of_bytes_[a][b] = nim_product(a, b);
      for (std::uint64_t places = 0; places < 64; ++places) {
        placed_[places][a] =
            nim_product(a << (places / 8 * 8), std::uint64_t{1} << (places % 8 * 8));
      }
    }
  }

  std::uint64_t product(std::uint64_t a, std::uint64_t b) const {
    std::uint64_t sum = 0;
    for (unsigned i = 0; i < 8; ++i) {
      for (unsigned j = 0; j < 8; ++j) {
        sum ^= placed_[8 * i + j][of_bytes_[a >> (8 * i) & 255][b >> (8 * j) & 255]];
      }
    }
    return sum;
  }

 private:
  std::array<std::array<std::uint8_t, 256>, 256> of_bytes_{};
  std::array<std::array<std::uint64_t, 256>, 64> placed_{};
};

using Factors = std::span<const std::uint64_t>;

// The factors slide along a pool that fits the cache, so that memory is not what is measured.
template <class MultiplyAll>
std::uint64_t digest_of_products(MultiplyAll multiply_all) {
  constexpr std::size_t batch = 4000;
  constexpr std::size_t batches = 5000;
  std::vector<std::uint64_t> pool(2 * batch + batches);
  std::ranges::generate(pool, std::mt19937_64(1));
  std::vector<std::uint64_t> products(batch);
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < batches; ++i) {
    multiply_all(Factors(pool).first(batch), Factors(pool).subspan(batch + i, batch), products);
    sum = 3 * sum + std::reduce(products.begin(), products.end());
  }
  return sum;
}

template <class Multiply>
std::uint64_t one_at_a_time(Multiply multiply) {
  return digest_of_products([&](Factors a, Factors b, std::span<std::uint64_t> products) {
    std::ranges::transform(a, b, products.begin(), multiply);
  });
}

std::uint64_t by_byte_pairs() {
  const auto tables = std::make_unique<BytePairTables>();
  return one_at_a_time([&](std::uint64_t a, std::uint64_t b) { return tables->product(a, b); });
}

std::uint64_t product_of_nimbers(std::uint64_t a, std::uint64_t b) {
  return (Nimber(a) * Nimber(b)).number().word();
}

const Registration nim_product_jobs({
    {"nim product: 2e7, one at a time", by_byte_pairs,
     [](Budget&) { return one_at_a_time(nim_product); }},
    {"nim product: 2e7, as Nimbers", by_byte_pairs,
     [](Budget&) { return one_at_a_time(product_of_nimbers); }},
    {"nim product: 2e7, in batches", by_byte_pairs,
     [](Budget&) { return digest_of_products(nim_products); }},
});

}  // namespace
}  // namespace grundy::bench
