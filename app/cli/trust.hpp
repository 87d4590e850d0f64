#pragma once

#include <functional>

#include "cli/command.hpp"

namespace grundy::cli {

/// With it, the program lets the solver trust guesses.
constexpr Option trust_option{"--trust-guess", "",
                              "Past what can be computed, use a guessed formula; not proved"};

/// Whether a guess might answer for this position, and the user has not yet asked for one.
bool could_trust_a_guess(const Context& context, const Game& game, const Position& position);

/// Runs `work`. If a limit refuses it and `would_help` says so, the message suggests the flag; if
/// the flag was given and found nothing, it says that.
void suggesting_trust(const Context& context, const std::function<bool()>& would_help,
                      const std::function<void()>& work);

}  // namespace grundy::cli
