#include "cli/line_reader.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy::cli {

LineReader::LineReader(const std::string& path, Budget& budget)
    : name_(path == "-" ? "the input" : in_quotes(path)),
      budget_(budget),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb")) {
  if (file_ == nullptr)
    throw BadInput(fmt::format("cannot open {}: {}; check the path", name_, std::strerror(errno)));
}

LineReader::~LineReader() {
  std::free(buffer_);
  if (file_ != stdin) std::fclose(file_);
}

std::optional<std::string_view> LineReader::next() {
  while (true) {
    budget_.tick();
    const ssize_t length = getline(&buffer_, &capacity_, file_);
    if (std::ferror(file_) != 0 || (length < 0 && std::feof(file_) == 0)) {
      const int cause = errno;
      budget_.check();  // Ctrl-C ends a read with an error.
      throw IoError(fmt::format("cannot read {}: {}", name_, std::strerror(cause)));
    }
    if (length < 0) return std::nullopt;
    ++lines_read_;
    const std::string_view line = trimmed(without_byte_order_mark({buffer_, buffer_ + length}));
    // A spreadsheet saves a blank row as its separators.
    if (line.find_first_not_of(",;\"\t ") == line.npos) continue;
    line_returned_ = lines_read_;
    if (line.find('\0') != line.npos)
      throw BadInput(fmt::format("{} is not plain text; save it as UTF-8", name_));
    if (line.find('\r') != line.npos) {
      throw BadInput("the lines end in a bare CR; save the file with LF or CRLF");
    }
    return line;
  }
}

std::string LineReader::place() const { return fmt::format("line {}", line_returned_); }

}  // namespace grundy::cli
