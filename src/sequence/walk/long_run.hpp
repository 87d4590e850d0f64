#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "sequence/sequence.hpp"
#include "sequence/walk/checkpoint.hpp"

namespace grundy {
namespace take_and_break {
class Walk;
}

/// Takes a sequence to a far heap, for a question that needs no table: by a walk where that works,
/// and else by the table after all.
class LongRun {
 public:
  struct Terms {
    std::uint64_t last = 0;
    /// The first heap to count, if the values are to be counted.
    std::optional<std::uint64_t> counted_from{};
    std::optional<std::string> checkpoint{};
    /// A power of two from 2^15 up. Proofs rarely need a part of a million stones.
    std::uint64_t least_head = 1 << 22;
  };

  /// Whether the sequence is of the kind that may be walked.
  static bool suits(const Sequence& sequence) {
    return sequence.kernel().two_part_shape() != nullptr;
  }

  LongRun(Sequence& sequence, Terms terms, Budget& budget);
  ~LongRun();

  /// Goes to the last heap, or until a period is proved. It saves the checkpoint every few seconds,
  /// and whenever it stops. A count that gets no walk may stop early, and leave the rest to
  /// Sequence::reach.
  void run();

  std::optional<ProvedPeriod> period() const;

  /// False while the sequence's own table says all that is known. The rest needs true.
  bool has_walked() const { return walk_ != nullptr; }

  PeriodAnswer::Table table() const;
  /// Of the heaps from `counted_from` to `last`, after a whole run.
  Tally tally() const;

 private:
  std::optional<Checkpoint> saved_state() const;
  bool is_walk_worth_while(std::uint64_t head) const;
  bool is_doubtful(std::uint64_t head);
  void require_room_for(std::uint64_t head, std::uint64_t stuck_at) const;
  bool walk();
  void save() const;

  Sequence& sequence_;
  Terms terms_;
  Budget& budget_;
  std::unique_ptr<take_and_break::Walk> walk_;
};

/// Throws BadInput if `sequence` is null, or cannot use a checkpoint.
void require_use_for_checkpoint(const std::string& checkpoint, const Sequence* sequence);

}  // namespace grundy
