// The search as a library user meets it.

#include <gmock/gmock.h>

#include <functional>
#include <random>

#include "grundy/search.hpp"
#include "support/random_packed_game.hpp"

namespace grundy::testing {
namespace {

struct RulesOf final : PackedRules {
  explicit RulesOf(std::function<void(std::uint64_t, PackedMoves&)> rule) : list(std::move(rule)) {}
  void moves(Packed position, PackedMoves& options) const override { list(position.low, options); }

  std::function<void(std::uint64_t, PackedMoves&)> list;
};

TEST(PackedSearch, AgreesWithPlainMexOnRandomGames) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    const RandomPackedGame game(300, seed);
    // The small table forgets nearly everything.
    PackedSearch search(game, {.threads = 1, .memory = seed % 2 == 0 ? 1 << 30 : 200'000});
    std::mt19937 random(seed);
    for (int round = 0; round < 200; ++round) {
      const unsigned position = random() % 300;
      const unsigned guess = random() % 8;
      ASSERT_EQ(search.has_value(game.packed(position), guess), game.value(position) == guess);
      if (round % 4 != 0) continue;
      ASSERT_EQ(search.value(game.packed(position)), game.value(position));
    }
  }
}

TEST(PackedSearch, FindsValuesPastThoseThatItCanExclude) {
  const RulesOf nim([](std::uint64_t heap, PackedMoves& options) {
    for (std::uint64_t left = 0; left < heap; ++left) options.add_part(options.add_move(), {left});
  });
  PackedSearch search(nim, {.threads = 1});
  EXPECT_FALSE(search.has_value({70}, 40));
  EXPECT_FALSE(search.has_value({75}, UINT32_MAX));
  EXPECT_TRUE(search.has_value({80}, 80));
  EXPECT_EQ(search.value({100}), 100);
}

TEST(PackedSearch, FollowsALongGameWithoutRecursion) {
  const RulesOf countdown([](std::uint64_t n, PackedMoves& options) {
    if (n > 0) options.add_part(options.add_move(), {n - 1});
  });
  EXPECT_EQ(PackedSearch(countdown, {.threads = 1}).value({100'001}), 1);
}

TEST(PackedSearch, AnEndlessGameMeetsItsLimits) {
  const RulesOf endless(
      [](std::uint64_t n, PackedMoves& options) { options.add_part(options.add_move(), {n + 1}); });
  EXPECT_THROW(PackedSearch(endless, {.threads = 1, .memory = 1 << 20}).value({}), OutOfReach);
  EXPECT_THROW(PackedSearch(endless, {.threads = 1, .seconds = 0.001}).value({}), OutOfTime);
}

TEST(PackedSearch, ReportsWhatIsExcludedAndCanGoOnAfterAnInterrupt) {
  const RulesOf game([](std::uint64_t n, PackedMoves& options) {
    if (n > 0) options.add_part(options.add_move(), {n - 1});
    if (n < 1000) return;
    options.add_move(0);
    options.add_move(2);
  });
  std::atomic<bool> cancel = false;
  std::vector<std::string> tasks;
  const auto on_progress = [&](const Progress& progress) {
    cancel = tasks.empty();
    tasks.emplace_back(progress.task);
  };
  PackedSearch search(game, {.threads = 1, .cancel = &cancel, .on_progress = on_progress});
  EXPECT_THROW(search.value({1000}), Interrupted);
  EXPECT_THAT(tasks, ::testing::ElementsAre("the value is not 0, 2; positions searched"));
  cancel = false;
  EXPECT_EQ(search.value({1000}), 3);
}

}  // namespace
}  // namespace grundy::testing
