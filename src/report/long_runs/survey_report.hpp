#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "questions/long_runs/survey.hpp"
#include "report/long_runs/survey_file.hpp"
#include "report/output.hpp"

namespace grundy {

/// One line of JSON, with its end.
std::string survey_line(const SurveyResult& result);

/// The same line, about a twin of its game.
std::string survey_line(std::string_view line, const ListedGame& twin);

/// The totals of a survey's games, whichever run finished them.
struct SurveySummary {
  /// The first game with the largest number of its kind.
  struct Record {
    Natural number;
    std::string game;
  };

  /// `computed_now` of the games were handed out in this run.
  SurveySummary(const SurveyFile& file, std::span<const ListedGame> listed, std::uint64_t last_heap,
                std::uint64_t computed_now);

  std::uint64_t games;
  std::uint64_t last;
  std::uint64_t skipped;
  std::uint64_t proved = 0;
  std::uint64_t seen = 0;
  std::uint64_t open = 0;
  std::vector<std::string> failed;
  bool has_bad_input = false;
  std::optional<Record> longest_period;
  std::optional<Record> longest_preperiod;
  std::optional<Record> largest_value;
};

void write_survey_summary(Output& out, const SurveySummary& summary);
void write_survey_summary_json(Output& out, const SurveySummary& summary);

}  // namespace grundy
