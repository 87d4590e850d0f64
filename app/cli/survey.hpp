#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "cli/command.hpp"
#include "questions/long_runs/survey.hpp"

namespace grundy::cli {

using SurveyLineSink = std::function<void(std::string_view line)>;

/// Has each game surveyed somewhere, and gives its line to the sink on the calling thread.
using SurveyWorkforce = std::function<void(std::span<const std::string> games, const SurveyTerms&,
                                           Budget&, const SurveyLineSink&)>;

/// The workforce of one machine.
void local_threads(std::span<const std::string> games, const SurveyTerms& terms, Budget& budget,
                   const SurveyLineSink& sink);

Exit run_survey(const Context& context, const SurveyWorkforce& workforce);

}  // namespace grundy::cli
