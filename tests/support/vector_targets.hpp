#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <vector>

namespace grundy::testing {

/// Runs `test` once for each vector target that this build holds and this processor has.
template <class Test>
void on_every_vector_target(Test test) {
  const std::int64_t supported = hwy::SupportedTargets();
  std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  // Only the kernels that gain by this one are built for it.
  if ((supported & ~HWY_TARGETS & HWY_AVX3_DL) != 0) targets.push_back(HWY_AVX3_DL);
  for (const std::int64_t target : targets) {
    SCOPED_TRACE(hwy::TargetName(target));
    // Better targets have lower bits. A kernel that lacks this one takes its next best.
    hwy::SetSupportedTargetsForTest(supported & ~(target - 1));
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace grundy::testing
