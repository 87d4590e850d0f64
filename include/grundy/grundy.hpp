#pragma once

// The questions that Grundy answers. Games and sums are written as on the command line; see
// docs/games.md. Every function throws one of the errors of error.hpp, and may run on several
// threads at once.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "grundy/answers.hpp"
#include "grundy/error.hpp"
#include "grundy/limits.hpp"
#include "grundy/natural.hpp"
#include "grundy/nimber.hpp"
#include "grundy/rules.hpp"

namespace grundy {

/// Solves a sum such as "nim 3 + sub:fib 5 7", and lists up to `moves` winning moves. With 0 it
/// neither lists nor counts them. Costs one table per game, to its largest heap or to its period.
Solution solve(std::string_view sum, std::uint64_t moves = 10, const Limits& limits = {},
               Convention convention = Convention::normal);

/// The same for positions of your own game, as in "3,4 5,6" or "7 + nim 2". Costs at most two calls
/// of the rules for each position that can be reached, or five on cycles.
Solution solve(const Rules& rules, std::string_view positions, std::uint64_t moves = 10,
               const Limits& limits = {}, Convention convention = Convention::normal);

/// The values of the positions whose numbers all lie in first..last, row by row for a game of
/// several numbers. A position that is not legal, or has no finite value, is empty. The result
/// takes 24 bytes a value.
std::vector<std::optional<Natural>> table(std::string_view game, const Natural& first,
                                          const Natural& last, const Limits& limits = {},
                                          Convention convention = Convention::normal);
std::vector<std::optional<Natural>> table(const Rules& rules, const Natural& first,
                                          const Natural& last, const Limits& limits = {},
                                          Convention convention = Convention::normal);

/// Looks for the period of a one-heap game among heaps 0..last, and stops once one is proved.
PeriodAnswer period(std::string_view game, std::uint64_t last = 2'000'000,
                    const Limits& limits = {});

}  // namespace grundy
