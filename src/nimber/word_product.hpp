#pragma once

#include <cstdint>

namespace grundy::nimber {

using WordProduct = std::uint64_t (*)(std::uint64_t, std::uint64_t);

/// nim_product for the best vector target. nim_product asks once and keeps the answer, since asking
/// takes a good part of the time of a product.
WordProduct best_word_product();

}  // namespace grundy::nimber
