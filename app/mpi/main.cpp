// grundy-mpi: the same program, with a survey that runs on MPI ranks in the place of threads.

#include <mpi.h>

#include "cli/failure.hpp"
#include "mpi/messages.hpp"
#include "mpi/roles.hpp"

namespace {

// Every rank must call it.
int ranks_on_this_machine() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int ranks = 0;
  MPI_Comm_size(machine, &ranks);
  MPI_Comm_free(&machine);
  return ranks;
}

}  // namespace

int main(int argc, char** argv) try {
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const int neighbours = ranks_on_this_machine();
  int status = 0;
  if (rank == grundy::mpi::leader) {
    status = grundy::mpi::lead({argv + 1, argv + argc});
  } else {
    grundy::mpi::work(neighbours);
  }
  MPI_Finalize();
  return status;
} catch (...) {  // The other ranks would wait for this one for ever.
  return MPI_Abort(MPI_COMM_WORLD, grundy::cli::tell_current_failure());
}
