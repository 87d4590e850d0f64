#include "report/table_syntax.hpp"

namespace grundy {
namespace {

/// The opening waits for the first position or the end, so that a refusal leaves the output empty.
class LosingWriter {
 public:
  LosingWriter(Output& out, const TableRange& range, TableFormat format, Convention convention)
      : out_(out), json_(out), range_(range), format_(format), convention_(convention) {}

  void add(const Position& position) {
    if (count_++ == 0) open();
    if (format_ == TableFormat::json) {
      write_position_json(json_, range_.game, position);
    } else if (format_ == TableFormat::text) {
      write_folded(range_.game.write(position));
    } else if (format_ == TableFormat::bfile) {
      out_.line("{} {}", count_, position[0]);
    } else if (format_ == TableFormat::cpp) {
      write_folded(position.size() > 1 ? "{" + joined(position, ", ") + "},"
                                       : position[0].to_string() + ",");
    } else {
      out_.write(format_ == TableFormat::csv ? csv_position(range_.game, position)
                                             : range_.game.write(position));
      out_.write("\n");
    }
  }

  void finish() {
    if (count_ == 0) open();
    if (column_ > 0) out_.write("\n");
    if (format_ == TableFormat::text) out_.line("{} in all.", count_);
    if (format_ == TableFormat::cpp) out_.line("}};");
    if (format_ == TableFormat::json) {
      json_.close(']');
      json_.close('}');
    }
  }

 private:
  void open() {
    const std::string title = "Losing positions of " + table_title(range_, convention_);
    if (format_ == TableFormat::text) out_.line("{}", title);
    if (format_ == TableFormat::csv) out_.line("{}", csv_position_header(range_));
    if (format_ == TableFormat::bfile) out_.line("# {}", title);
    if (format_ == TableFormat::cpp) {
      // A vector, since an array cannot be empty.
      const std::string number(cpp_type(range_));
      out_.line("// {}\n#include <vector>\nconst std::vector<{}> losing = {{", title,
                range_.game.arity() > 1 ? "std::vector<" + number + ">" : number);
    }
    if (format_ == TableFormat::json) {
      open_table_json(json_, range_, convention_);
      json_.key("losing").open('[');
    }
  }

  void write_folded(const std::string& item) {
    constexpr std::size_t width = 86;
    if (column_ > 0 && column_ + item.size() > width) {
      out_.write("\n");
      column_ = 0;
    }
    out_.write(column_ == 0 ? "  " : " ");
    out_.write(item);
    column_ += item.size() + 1;
  }

  Output& out_;
  JsonWriter json_;
  const TableRange& range_;
  TableFormat format_;
  Convention convention_;
  std::uint64_t count_ = 0;
  std::size_t column_ = 0;
};

}  // namespace

void write_losing(Output& out, Solver& solver, const TableRange& range, TableFormat format) {
  check_format_fits(range, format);
  LosingWriter writer(out, range, format, solver.convention());
  list_losing(solver, range, [&](const Position& position) { writer.add(position); });
  writer.finish();
}

}  // namespace grundy
