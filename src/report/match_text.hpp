#pragma once

#include "questions/match.hpp"
#include "report/output.hpp"

namespace grundy {

/// Each component, numbered, with a picture of it where it is small.
void write_position(Output& out, const Sum& sum);

/// The first `most`, numbered by their places among all the choices.
void write_choices(Output& out, const Match& match,
                   const std::vector<const Match::Choice*>& choices, std::size_t most);

}  // namespace grundy
