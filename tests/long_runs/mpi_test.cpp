#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>

#include "cli/shell.hpp"

namespace grundy::testing {
namespace {

class Mpi : public ::testing::Test {
 protected:
  void SetUp() override {
    if (std::filesystem::exists(GRUNDY_PROGRAM_FOLDER "/grundy-mpi")) return;
    ASSERT_EQ(std::getenv("GRUNDY_TESTS_NEED_MPI"), nullptr) << "grundy-mpi was not built";
    GTEST_SKIP() << "`./run mpi` installs Open MPI";
  }

  // In `script`, "$ranks N" starts real processes on this machine alone, which talk through shared
  // memory. Open MPI keeps some memory to the end, which AddressSanitizer would report.
  static ShellResult on_ranks(const std::string& script) {
    return shell(R"(export ASAN_OPTIONS=detect_leaks=0 TMPDIR=$PWD
      ranks="mpirun --timeout 100 --allow-run-as-root --oversubscribe --bind-to none
        --mca plm isolated --mca ras ^slurm --mca oob_tcp_if_include lo
        --mca pml ob1 --mca btl self,vader --mca odls_base_sigkill_timeout 0 -n"
      )" + script);
  }
};

TEST_F(Mpi, GivesTheSameFileAndSummaryAsOneMachine) {
  const ShellResult result = on_ranks(R"(set -- survey '0.??' 'sub:?,?<=6' --to 2000
    grundy "$@" --threads 2 --out expected >summary
    for n in 1 4; do
      $ranks $n grundy-mpi "$@" --out $n | cmp - summary && cmp $n expected && wc -l <$n
    done)");
  EXPECT_EQ(result.out, "79\n79\n") << result.err;
}

// One worker is stuck in 0.007 for hours, so the other must take all the rest.
TEST_F(Mpi, HandsGamesOutOnDemandAndResumesAfterARankIsKilled) {
  const ShellResult result = on_ranks(R"(touch o
    $ranks 3 grundy-mpi survey 0.007 'sub:?,?<=9' --to 1e7 --out o & launcher=$!
    while [ $(wc -l <o) -lt 36 ] && kill -0 $launcher; do sleep 0.01; done
    kill -KILL $(pgrep -n -P $launcher); wait $launcher || echo killed
    $ranks 3 grundy-mpi survey 0.007 'sub:?,?<=9' --to 1000 --out o | head -1
    grundy survey 0.007 --to 1000 --out expected >/dev/null
    grundy survey 'sub:?,?<=9' --to 1e7 --out expected >/dev/null
    cmp o expected)");
  EXPECT_EQ(result.out, "killed\nSurveyed 37 games to heap 1000; 36 had been done before.\n")
      << result.err;
  EXPECT_EQ(result.status, 0);
}

TEST_F(Mpi, AllRanksEndWhenTheLeaderDoes) {
  const ShellResult late =
      on_ranks("$ranks 3 grundy-mpi survey 0.007 --to 1e7 --out o --time-limit 0.1");
  EXPECT_EQ(late.status, 3);
  EXPECT_THAT(late.err, ::testing::HasSubstr("time limit"));
  EXPECT_EQ(on_ranks("$ranks 2 grundy-mpi survey 0.7 --out o 2>&1 | grep -c 'needs a last'").out,
            "1\n");
}

}  // namespace
}  // namespace grundy::testing
