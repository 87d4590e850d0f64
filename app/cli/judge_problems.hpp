#pragma once

#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "cli/judge_input.hpp"

namespace grundy::cli {

/// An online judge's problem: how to read its cases and print their answers.
struct JudgeProblem {
  std::vector<std::string_view> ids;
  std::string_view game;
  void (*answer)(const Context& context, JudgeInput& input);
};

std::vector<JudgeProblem> judge_problems();

}  // namespace grundy::cli
