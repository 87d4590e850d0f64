#include <atomic>
#include <random>

#include "long_runs/stored_run.hpp"
#include "sequence/store/block_values.hpp"
#include "sequence/store/plain_mex.hpp"

namespace grundy::testing {
namespace {

// Every method of every kernel, and all three widths of value.
const std::vector<std::pair<std::string, std::uint64_t>> resumed_games = {
    {"sub:fib", 200'000}, {"sub:squares", 30'000}, {"sub:primes,1000..3000", 9000},
    {"sub:2,5,7", 1000},  {"allbut:2,3,7", 1000},  {"allbut:factorials", 250'000},
    {"0.161", 40'000},    {"0.007", 5000},         {"grundy", 3000},
    {"row:5", 1000},      {"0.3F", 400},           {"0.1Cu08", 400},
    {"8u.07", 400},       {"0.1[37]", 1500},       {"0.[30]", 3000},
    {"0.0[08]", 300}};

TEST(Store, EveryKernelGoesOnFromAnyHeap) {
  std::mt19937_64 random(9);
  for (const auto& [game, last] : resumed_games) {
    const ScratchFile file("resumed");
    for (const std::uint64_t stop :
         {random() % 4, random() % (last / 2), last / 2 + random() % 99}) {
      StoredRun(game, file.path).values_to(stop);
    }
    const std::vector<std::uint32_t> expected = StoredRun(game).values_to(last);
    EXPECT_EQ(StoredRun(game, file.path).values_to(last), expected) << game;
    EXPECT_EQ(StoredRun(game, file.path).values_to(last), expected) << game;
    const Verification verification = verified(file.path, 20);
    EXPECT_TRUE(verification.is_sound()) << game;
    EXPECT_EQ(verification.heaps, expected.size()) << game;
  }
}

TEST(Store, PlainMexAgreesWithEachGamesMoves) {
  for (const auto& [game, last] : resumed_games) {
    StoredRun run(game);
    // Values at random, so that agreement owes nothing to a kernel.
    std::mt19937 random(1);
    ValueTable values(run.budget);
    while (values.size() < 40) values.push_back(random() % 11);
    const store::PlainMex plain_mex(run.sequence.kernel().rules(), values, run.budget);
    for (std::uint64_t heap = 0; heap < values.size(); ++heap) {
      std::uint64_t options = 0;
      run.game.moves({heap}, [&](const Move& move) {
        std::uint32_t sum = 0;
        for (const Component& part : move.leaves) sum ^= values[part.position[0].word()];
        options |= 1U << sum;
        return true;
      });
      EXPECT_EQ(plain_mex(heap), std::countr_one(options)) << game << ' ' << heap;
    }
  }
}

// A file with right checksums, and the values of `game` but for one.
void store_with_error(const ScratchFile& scratch, const std::string& game, std::uint64_t wrong) {
  StoredRun run(game);
  std::vector<std::uint32_t> values = run.values_to(500);
  values[wrong] += 1;
  ValueTable table(run.budget);
  table.append(std::span<const std::uint32_t>(values));
  File file(scratch.path, File::Access::update);
  store::Contents contents;
  store::write_header(file, contents, game);
  store::write_next_block(file, contents, table);
}

TEST(Store, IsReadInThePlaceOfComputingAndVerifyFindsItsWrongValue) {
  const ScratchFile file("wrong");
  store_with_error(file, "0.6", 321);
  const std::uint32_t right = StoredRun("0.6").values_to(321).back();
  EXPECT_EQ(StoredRun("0.6", file.path).values_to(321).back(), right + 1);
  const Verification verification = verified(file.path);
  ASSERT_TRUE(verification.wrong);
  EXPECT_EQ(verification.wrong->heap, 321);
  EXPECT_EQ(verification.wrong->stored, right + 1);
  EXPECT_EQ(verification.wrong->mex, right);
  EXPECT_TRUE(verified(file.path, 0).is_sound());
}

TEST(Store, EverySampleHoldsTheLastHeap) {
  const ScratchFile file("last");
  store_with_error(file, "sub:fib", 500);
  for (const std::uint64_t sample : {1, 2, 77, 500, 501}) {
    const Verification verification = verified(file.path, sample);
    EXPECT_EQ(verification.wrong.value().heap, 500);
    EXPECT_EQ(verification.recomputed, sample);
  }
}

TEST(Store, IsKeyedByTheRules) {
  for (const auto& [first, second] : {std::pair{"officers", ".60"},
                                      {"row:3", "0.777"},
                                      {"grundy", "4!.0"},
                                      {"sub:fib,4,6..7", "SUB:7,6,4,fib"}}) {
    const ScratchFile file("keyed");
    const std::vector<std::uint32_t> values = StoredRun(first, file.path).values_to(100);
    const std::string bytes = file.bytes();
    EXPECT_EQ(StoredRun(second, file.path).values_to(100), values);
    EXPECT_EQ(file.bytes(), bytes);
    expect_store_refused("0.161", file, "holds the table of another game");
  }
}

TEST(Store, HasOneWriterOrManyReaders) {
  const ScratchFile file("locked");
  {
    StoredRun writer("0.6", file.path);
    writer.values_to(500);
    expect_store_refused("0.6", file, "is in use by another run");
    EXPECT_EQ(verified(file.path).heaps, 501);
  }
  StoredRun reader("0.6", file.path);
  StoredRun other("0.6", file.path);
  for (const std::uint64_t heap : {450, 460, 500}) {
    EXPECT_EQ(reader.solver.value(reader.game, {heap}).value,
              other.solver.value(other.game, {heap}).value);
  }
  expect_store_refused("0.6", file, "is in use by another run");
}

TEST(Store, SavesAllThatIsKnownWhenInterrupted) {
  const ScratchFile file("interrupted");
  std::atomic<bool> cancel = false;
  const auto cancel_later = [&](const Progress& progress) { cancel = progress.done > 20'000; };
  StoredRun run("sub:fib", file.path, {.cancel = &cancel, .on_progress = cancel_later});
  EXPECT_THROW(run.values_to(10'000'000), Interrupted);
  EXPECT_GT(run.sequence.table().size(), 20'000);
  EXPECT_EQ(verified(file.path).heaps, run.sequence.table().size());
}

// 0.16 needs about 510,000 values. A kernel that took the stored ones for those of a game with no
// rare heaps would give the search up as hopeless.
TEST(Store, AShortTableDoesNotCutTheSearchForAPeriodShort) {
  const ScratchFile file("period");
  StoredRun("0.16", file.path).values_to(450'000);
  StoredRun run("0.16", file.path);
  run.sequence.reach(Natural::parse("1e30"), Effort::full);
  EXPECT_EQ(run.sequence.period().value().length, 149'459);
}

}  // namespace
}  // namespace grundy::testing
