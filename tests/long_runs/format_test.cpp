#include <sys/resource.h>
#include <xxhash.h>

#include <random>

#include "cli/shell.hpp"
#include "long_runs/stored_run.hpp"

namespace grundy::testing {
namespace {

// Three blocks, and the file's size after the header and after each.
struct SmallStore {
  SmallStore() {
    for (const std::uint64_t heaps : sizes) {
      StoredRun run("0.6", file.path);
      if (heaps > 0) run.values_to(heaps - 1);
      ends.push_back(file.bytes().size());
    }
    bytes = file.bytes();
  }

  const ScratchFile file{"small"};
  const std::vector<std::uint64_t> sizes{0, 10, 30, 60};
  std::vector<std::size_t> ends;
  std::string bytes;
};

std::string with_forged_preamble(std::string bytes, std::size_t at, char byte) {
  bytes[at] = byte;
  const std::uint64_t checksum = XXH64(bytes.data(), 16, 0);
  for (std::size_t i = 0; i < 8; ++i) bytes[16 + i] = static_cast<char>(checksum >> 8 * i);
  return bytes;
}

// These files were written by the first release. They must never be made again.
TEST(StoreFormat, Version1IsStillReadAndExtended) {
  for (const auto& [name, game, heaps] : {std::tuple{"officers", "officers", 12'001},
                                          {"grundy", "4!.0", 301},
                                          {"subtraction", "sub:fib,4,6,7,10..12", 1001},
                                          {"all-but", "allbut:factorials", 200'001}}) {
    const ScratchFile file("fixture");
    file.fill(file_text(std::string(GRUNDY_SOURCE_FOLDER "/tests/long_runs/version-1/") + name +
                        ".table"));
    const Verification verification = verified(file.path, 50);
    EXPECT_TRUE(verification.is_sound()) << name;
    EXPECT_EQ(verification.heaps, heaps);
    EXPECT_EQ(StoredRun(game, file.path).values_to(heaps + 99),
              StoredRun(game).values_to(heaps + 99));
    EXPECT_EQ(verified(file.path, 0).heaps, heaps + 100);
  }
}

TEST(StoreFormat, AChangeToAnyByteIsRefused) {
  const SmallStore store;
  std::mt19937 random(5);
  for (std::size_t at = 0; at < store.bytes.size(); ++at) {
    SCOPED_TRACE(at);
    std::string changed = store.bytes;
    changed[at] = static_cast<char>(changed[at] ^ (1 + random() % 255));
    store.file.fill(changed);
    expect_store_refused("0.6", store.file, at < 8 ? "is no table" : "is damaged");
    if (at >= 8) {
      EXPECT_TRUE(verified(store.file.path).damage);
    }
  }
}

TEST(StoreFormat, ATornTailCostsOnlyItsBlock) {
  const SmallStore store;
  const std::vector<std::uint32_t> expected = StoredRun("0.6").values_to(61);
  for (std::size_t length = 0; length <= store.bytes.size(); ++length) {
    SCOPED_TRACE(length);
    store.file.fill(store.bytes.substr(0, length));
    const auto whole = std::ranges::upper_bound(store.ends, length) - store.ends.begin();
    if (whole > 0) {
      const Verification verification = verified(store.file.path);
      EXPECT_TRUE(verification.is_sound());
      EXPECT_EQ(verification.heaps, store.sizes[whole - 1]);
      EXPECT_EQ(verification.torn_bytes, length - store.ends[whole - 1]);
    }
    if (length % 11 != 0) continue;  // Mending waits for the disk.
    EXPECT_EQ(StoredRun("0.6", store.file.path).values_to(61), expected);
    const Verification mended = verified(store.file.path);
    EXPECT_EQ(mended.heaps, 62);
    EXPECT_EQ(mended.torn_bytes, 0);
  }
}

TEST(StoreFormat, ZerosAreATornTailAtTheEndAndDamageElsewhere) {
  const SmallStore store;
  for (const std::size_t from : {store.ends[2], store.ends[2] + 5, store.ends[3] - 8}) {
    store.file.fill(store.bytes.substr(0, from) + std::string(4096, '\0'));
    EXPECT_TRUE(verified(store.file.path).is_sound());
    EXPECT_EQ(StoredRun("0.6", store.file.path).values_to(30).size(), 31);
    EXPECT_EQ(verified(store.file.path).heaps, 31);
    EXPECT_EQ(verified(store.file.path).torn_bytes, 0);
  }
  std::string holed = store.bytes;
  std::fill(&holed[store.ends[1]], &holed[store.ends[2]], '\0');
  store.file.fill(holed);
  expect_store_refused(
      "0.6", store.file,
      "keep the 10 values before that with: truncate -s " + std::to_string(store.ends[1]));
}

TEST(StoreFormat, BlocksCannotMove) {
  const SmallStore store;
  store.file.fill(store.bytes.substr(0, store.ends[1]) + store.bytes.substr(store.ends[2]));
  expect_store_refused("0.6", store.file, "is damaged");

  const ScratchFile other("other");
  StoredRun("0.161", other.path).values_to(9);
  other.fill(other.bytes() + store.bytes.substr(store.ends[1]));
  expect_store_refused("0.161", other, "is damaged");
}

TEST(StoreFormat, ARecordLongerThanItsFileTakesNoMemory) {
  const auto peak_kib = [] {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
  };
  const SmallStore store;
  store.file.fill(with_forged_preamble(store.bytes, 15, 3));  // Rules of 48 MiB.
  const auto before = peak_kib();
  EXPECT_THROW(verified(store.file.path), BadInput);
  EXPECT_LT(peak_kib() - before, 24 << 10);
}

TEST(StoreFormat, NewerAndForeignFilesAreRefused) {
  const SmallStore store;
  store.file.fill(with_forged_preamble(store.bytes, 8, 2));
  expect_store_refused("0.6", store.file, "has format version 2");

  for (const std::string& foreign :
       {std::string("\n"), std::string(99, '\0'), std::string(99, 'x')}) {
    store.file.fill(foreign);
    expect_store_refused("0.6", store.file, "is no table that Grundy stored");
  }
}

}  // namespace
}  // namespace grundy::testing
