// Included once for each target, as Highway asks.
#if defined(GRUNDY_MASK_BITS) == defined(HWY_TARGET_TOGGLE)
#ifdef GRUNDY_MASK_BITS
#undef GRUNDY_MASK_BITS
#else
#define GRUNDY_MASK_BITS
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace grundy::masks::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// One bit for each lane of a whole vector, which has at most 64.
template <class Tag>
HWY_INLINE std::uint64_t mask_bits([[maybe_unused]] Tag tag, hn::Mask<Tag> mask) {
#if HWY_ARCH_WASM  // Highway multiplies, where one instruction does.
  constexpr std::size_t lane_bytes = sizeof(hn::TFromD<Tag>);
  if constexpr (lane_bytes == 1) return wasm_i8x16_bitmask(mask.raw);
  if constexpr (lane_bytes == 2) return wasm_i16x8_bitmask(mask.raw);
  if constexpr (lane_bytes == 4) return wasm_i32x4_bitmask(mask.raw);
  return wasm_i64x2_bitmask(mask.raw);
#else
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return std::bit_cast<std::uint64_t>(bytes);
#endif
}

/// Writes those bits, which must fill whole bytes.
template <class Tag>
HWY_INLINE void store_mask_bits(Tag tag, hn::Mask<Tag> mask, std::uint8_t* bytes) {
  const std::uint64_t bits = mask_bits(tag, mask);
  std::memcpy(bytes, &bits, hn::MaxLanes(tag) / 8);
}

}  // namespace grundy::masks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
