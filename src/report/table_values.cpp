#include <algorithm>
#include <charconv>
#include <memory>

#include "report/table_syntax.hpp"

namespace grundy {
namespace {

/// Lays values out in rows: of `heaps_in_a_row` for one number, and by the last number for more.
/// The opening waits for the first value, so that a refusal leaves the output empty.
class ValueWriter : public TableSink {
 public:
  ValueWriter(Output& output, const TableRange& of, std::uint64_t heaps_in_a_row)
      : out(output),
        range(of),
        is_grid(of.game.arity() > 1),
        row_length(is_grid ? (of.last - of.first + 1).word() : heaps_in_a_row) {}

  void cell(const Position& position, const Natural& value) final {
    if (!is_open_) open();
    is_open_ = true;
    if (column_ == 0) begin_row(position);
    write(position, value, column_);
    if (++column_ < row_length) return;
    end_row();
    column_ = 0;
  }

  void finish() {
    if (column_ > 0) end_row();
    close();
  }

 protected:
  virtual void open() {}
  virtual void begin_row(const Position& /*position*/) {}
  virtual void write(const Position& position, const Natural& value, std::uint64_t column) = 0;
  virtual void end_row() { out.write("\n"); }
  virtual void close() {}

  Output& out;
  const TableRange& range;
  const bool is_grid;
  const std::uint64_t row_length;

 private:
  bool is_open_ = false;
  std::uint64_t column_ = 0;
};

class TextValues final : public ValueWriter {
 public:
  TextValues(Output& output, const TableRange& of) : ValueWriter(output, of, 10) {}

 private:
  void open() override {
    out.line("Values of {}\n", table_title(range));
    out.write(std::string(label_width_ + 2, ' '));
    for (std::uint64_t i = 0; i < row_length && i <= range.last - range.first; ++i) {
      write_padded(is_grid ? (range.first + i).to_string() : fmt::format("+{}", i));
    }
    out.write("\n");
  }
  void begin_row(const Position& position) override {
    const auto label = std::span(position).first(position.size() - (is_grid ? 1 : 0));
    out.write(fmt::format("{:>{}} |", joined(label, ","), label_width_));
  }
  void write(const Position& /*position*/, const Natural& value,
             std::uint64_t /*column*/) override {
    write_padded(value.to_string());
  }
  void write_padded(const std::string& text) {
    out.write(fmt::format(" {:>{}}", text, cell_width_));
  }

  std::size_t label_width_ = range.last.to_string().size();
  std::size_t cell_width_ =
      std::max<std::size_t>(3, is_grid ? label_width_ + 1 : std::min<std::size_t>(label_width_, 6));
};

class PlainValues final : public ValueWriter {
 public:
  PlainValues(Output& output, const TableRange& of) : ValueWriter(output, of, 1) {}

  void heaps(const Natural& /*first*/, std::span<const std::uint32_t> values) override {
    constexpr std::size_t longest_line = 11;
    text_.resize(values.size() * longest_line);
    char* end = text_.data();
    for (const std::uint32_t value : values) {
      end = std::to_chars(end, end + longest_line, value).ptr;
      *end++ = '\n';
    }
    out.write({text_.data(), end});
  }

 private:
  void write(const Position& /*position*/, const Natural& value, std::uint64_t column) override {
    if (column > 0) out.write(" ");
    out.write_number(value);
  }

  std::string text_;
};

/// A line for each position, as CSV and b-files have.
class RecordValues final : public ValueWriter {
 public:
  RecordValues(Output& output, const TableRange& of, std::string header, std::string_view separator)
      : ValueWriter(output, of, 1), header_(std::move(header)), separator_(separator) {}

 private:
  void open() override { out.line("{}", header_); }
  void write(const Position& position, const Natural& value, std::uint64_t /*column*/) override {
    for (const Natural& number : position) {
      out.write_number(number);
      out.write(separator_);
    }
    out.write_number(value);
    out.write("\n");
  }
  void end_row() override {}

  std::string header_;
  std::string_view separator_;
};

class CppValues final : public ValueWriter {
 public:
  CppValues(Output& output, const TableRange& of) : ValueWriter(output, of, 20) {}

 private:
  void open() override {
    const std::string extent = fmt::format("[{}]", range.last - range.first + 1);
    out.line("// Values of {}; index 0 stands for {}.", table_title(range), range.first);
    out.line("constexpr {} grundy{}{} = {{", cpp_type(range), extent, is_grid ? extent : "");
  }
  void begin_row(const Position& /*position*/) override { out.write(is_grid ? "    {" : "    "); }
  void write(const Position& /*position*/, const Natural& value, std::uint64_t column) override {
    if (column > 0) out.write(", ");
    out.write_number(value);
  }
  void end_row() override { out.write(is_grid ? "},\n" : ",\n"); }
  void close() override { out.write("};\n"); }
};

class JsonValues final : public ValueWriter {
 public:
  JsonValues(Output& output, const TableRange& of) : ValueWriter(output, of, 1), json_(output) {}

 private:
  void open() override {
    open_table_json(json_, range);
    json_.key("values").open('[');
  }
  void begin_row(const Position& /*position*/) override {
    if (is_grid) json_.open('[');
  }
  void write(const Position& /*position*/, const Natural& value,
             std::uint64_t /*column*/) override {
    json_.number(value);
  }
  void end_row() override {
    if (is_grid) json_.close(']');
  }
  void close() override {
    json_.close(']');
    json_.close('}');
  }

  JsonWriter json_;
};

std::unique_ptr<ValueWriter> make_value_writer(Output& out, const TableRange& range,
                                               TableFormat format) {
  switch (format) {
    case TableFormat::text:
      return std::make_unique<TextValues>(out, range);
    case TableFormat::plain:
      return std::make_unique<PlainValues>(out, range);
    case TableFormat::csv:
      return std::make_unique<RecordValues>(out, range, csv_position_header(range) + ",value", ",");
    case TableFormat::bfile:
      return std::make_unique<RecordValues>(out, range, "# Values of " + table_title(range), " ");
    case TableFormat::cpp:
      return std::make_unique<CppValues>(out, range);
    case TableFormat::json:
      break;
  }
  return std::make_unique<JsonValues>(out, range);
}

}  // namespace

void write_values(Output& out, Solver& solver, const TableRange& range, TableFormat format) {
  check_format_fits(range, format);
  const std::unique_ptr<ValueWriter> writer = make_value_writer(out, range, format);
  tabulate(solver, range, *writer);
  writer->finish();
}

}  // namespace grundy
