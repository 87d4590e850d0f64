#pragma once

#include <string>
#include <vector>

namespace grundy::mpi {

/// Runs the program as rank 0, then dismisses the workers. Returns the exit status.
int lead(const std::vector<std::string>& words);

/// Surveys the games that the leader sends, until it is dismissed.
void work(int ranks_on_this_machine);

}  // namespace grundy::mpi
