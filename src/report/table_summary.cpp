#include "grundy/error.hpp"
#include "report/columns.hpp"
#include "report/table_syntax.hpp"

namespace grundy {
namespace {

void write_summary_json(Output& out, const TableRange& range, const TableSummary& summary) {
  JsonWriter json(out);
  open_table_json(json, range);
  json.key("max").decimal(summary.histogram.size() - 1);
  json.key("first_at").array(summary.first_at, [&](const Position& at) {
    write_position_json(json, at);
  });
  json.key("histogram").array(summary.histogram, [&](const Natural& count) { json.number(count); });
  json.close('}');
}

}  // namespace

void write_summary(Output& out, Solver& solver, const TableRange& range, TableFormat format) {
  if (format == TableFormat::bfile || format == TableFormat::cpp) {
    throw BadInput("a summary has no b-file or C++ form; use --format text, plain, csv or json");
  }
  const TableSummary summary = summarise(solver, range);
  if (format == TableFormat::json) {
    write_summary_json(out, range, summary);
    return;
  }
  std::vector<TextRow> rows{{"value", "count", "first at"}};
  for (std::size_t value = 0; value < summary.histogram.size(); ++value) {
    if (summary.histogram[value] == 0) continue;
    rows.push_back({std::to_string(value), summary.histogram[value].to_string(),
                    range.game.write(summary.first_at[value])});
  }
  if (format == TableFormat::text) {
    out.line("Summary of {}: the largest value is {}.\n", table_title(range),
             summary.histogram.size() - 1);
    write_columns(out, rows);
    return;
  }
  const bool is_csv = format == TableFormat::csv;
  if (is_csv)
    out.line("value,count,{}", range.game.arity() == 1 ? "first_at" : csv_position_header(range));
  for (const TextRow& row : std::span(rows).subspan(1))
    out.line("{}", joined(row, is_csv ? "," : " "));
}

}  // namespace grundy
