#pragma once

#include "questions/count/count.hpp"
#include "report/output.hpp"

namespace grundy {

/// A question of counting, with its answer.
struct CountReport {
  const TableRange& range;
  const Tuples& tuples;
  Convention convention;
  Counts counts;
};

void write_counts(Output& out, const CountReport& report);
void write_counts_json(Output& out, const CountReport& report);

}  // namespace grundy
