#include "mpi/messages.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <thread>

namespace grundy::mpi {

void send(int rank, Tag tag, std::string_view text) {
  MPI_Send(text.data(), static_cast<int>(text.size()), MPI_BYTE, rank, static_cast<int>(tag),
           MPI_COMM_WORLD);
}

bool has_message() {
  int found = 0;
  MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  return found != 0;
}

Message receive(const Budget& budget) {
  // A blocking receive would spin, on a core that another rank may need, and could not time out.
  constexpr std::chrono::microseconds longest_nap(2000);
  for (std::chrono::microseconds nap(1); !has_message(); nap = std::min(2 * nap, longest_nap)) {
    budget.check();
    std::this_thread::sleep_for(nap);
  }
  MPI_Status status;
  MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Message message{status.MPI_SOURCE, static_cast<Tag>(status.MPI_TAG), std::string(size, '\0')};
  MPI_Recv(message.text.data(), size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return message;
}

}  // namespace grundy::mpi
