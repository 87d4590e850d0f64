#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace grundy::testing {

/// Runs `test` once for each vector target that this build holds and this processor has.
template <class Test>
void on_every_vector_target(Test test) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace grundy::testing
