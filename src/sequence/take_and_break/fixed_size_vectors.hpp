#pragma once

// To be included before Highway. The planes are read into arrays of vectors, which targets whose
// vectors have no size at compile time cannot form.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
