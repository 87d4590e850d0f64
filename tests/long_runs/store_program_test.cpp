#include <random>

#include "cli/shell.hpp"
#include "core/text.hpp"
#include "long_runs/stored_run.hpp"

namespace grundy::testing {
namespace {

// The file must hold just the values that a run without it computes. Returns how many.
std::uint64_t expect_true_values(const ScratchFile& file, const std::string& game) {
  const Verification verification = verified(file.path, 0);
  EXPECT_TRUE(verification.is_sound());
  StoredRun stored(game, file.path);
  StoredRun fresh(game);
  for (StoredRun* const run : {&stored, &fresh})
    run->sequence.reach(verification.heaps, Effort::full);
  const auto bytes = [](const StoredRun& run) {
    return run.sequence.table().visit([](auto values) {
      return std::string_view(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    });
  };
  EXPECT_TRUE(bytes(stored) == bytes(fresh));
  return verification.heaps;
}

// Starts a long run, and sends it a signal a little after it has first added to the file.
ShellResult signal_a_run(const ScratchFile& file, const std::string& signal, double delay) {
  return shell(fmt::format(R"(file={}; touch $file; before=$(($(wc -c <$file) + 1000))
    timeout 60 grundy table sub:fib --to 3e8 --summary --store $file & watch=$!
    while [ $(wc -c <$file) -le $before ] && kill -0 $watch; do sleep 0.001; done
    sleep {}; kill -{} $(pgrep -P $watch); wait $watch)",
                           shell_word(file.path), delay, signal));
}

TEST(StoreProgram, SurvivesKillsAtRandomMoments) {
  const ScratchFile file("killed");
  std::mt19937 random(3);
  std::uint64_t heaps = 0;
  for (int kills = 0; kills < 5; ++kills) {
    EXPECT_EQ(signal_a_run(file, "KILL", static_cast<double>(random() % 10'000) / 1e6).status, 137);
    const Verification verification = verified(file.path, 0);
    ASSERT_TRUE(verification.is_sound());
    EXPECT_GE(verification.heaps, heaps);
    heaps = verification.heaps;
  }
  EXPECT_GT(expect_true_values(file, "sub:fib"), 1'000'000);
}

TEST(StoreProgram, CtrlCAndTheTimeLimitLeaveAWholeFile) {
  const ScratchFile file("stopped");
  EXPECT_EQ(signal_a_run(file, "INT", 0).status, 130);
  EXPECT_EQ(verified(file.path, 0).torn_bytes, 0);
  EXPECT_GT(expect_true_values(file, "sub:fib"), 0);

  // Too short for a full block, or for the write that comes each second.
  const ScratchFile slow("slow");
  EXPECT_EQ(shell("grundy period 0.007 --time-limit 0.3 --store " + shell_word(slow.path)).status,
            3);
  EXPECT_GT(verified(slow.path, 10).recomputed, 0);
}

TEST(StoreProgram, AFullDiskCostsOnlyTheLastBlock) {
  const ScratchFile file("full");
  const std::string table = "grundy table sub:fib --summary --store " + shell_word(file.path);
  const ShellResult result =
      shell(fmt::format("{0} --to 999; trap '' XFSZ; ulimit -f 9; {0} --to 2e6", table));
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, ::testing::HasSubstr("File too large; it keeps its 1000 values"));
  EXPECT_GT(verified(file.path, 0).torn_bytes, 0);
  EXPECT_EQ(expect_true_values(file, "sub:fib"), 1000);
  EXPECT_EQ(verified(file.path).torn_bytes, 0);
}

TEST(StoreProgram, ChangesNoAnswer) {
  for (const std::string question :
       {"table 0.6 --to 300", "period 0.6 --to 700 --json", "period kayles --json",
        "solve officers 30 + nim 3 + 0.6 900", "solve allbut:2,3,7 1e30"}) {
    const std::string expected = shell("grundy " + question).out;
    EXPECT_EQ(shell(fmt::format("for run in 1 2; do grundy {} --store s; done; grundy verify s "
                                "--sample all >/dev/null || echo unsound",
                                question))
                  .out,
              expected + expected);
  }
}

TEST(StoreProgram, SaysWhyThereIsNothingToStore) {
  for (const auto& [question, status, words] :
       {std::tuple{"table nim --to 5 --store s", 0, "'nim' is answered by a theorem"},
        {"table wythoff --to 5 --store s", 2, "'wythoff' is computed another way"},
        {"table 0.6 --to 5 --misere --store s", 2, "normal play only"},
        {"period \"take:k<3\" --store s", 2, "is computed another way"},
        {"solve kayles 5 + officers 7 --store s", 2, "has 'kayles' and 'officers'"},
        {"table 0.6 --to 5 --store .", 2, "name a file"},
        {"table 0.6 --to 5 --store nowhere/s", 2, "No such file or directory"},
        {"verify s", 2, "cannot open 's'"}}) {
    const ShellResult result =
        shell(fmt::format("grundy {}; status=$?; [ ! -e s ] && exit $status", question));
    EXPECT_EQ(result.status, status) << question;
    EXPECT_THAT(result.err, ::testing::HasSubstr(words));
  }
}

TEST(StoreProgram, VerifyFailsOnDamageAndNamesTheCure) {
  const ShellResult result = shell(R"(
    for to in 99 999; do grundy table 0.6 --to $to --store s >/dev/null; done
    printf xx | dd of=s bs=1 seek=170 conv=notrunc status=none
    grundy verify s >report; echo $?
    $(grep -o 'truncate.*' report) && grundy verify s | head -1)");
  EXPECT_EQ(result.out, "1\nThe check passed: heaps 0..99 of '0.6'.\n");
}

}  // namespace
}  // namespace grundy::testing
