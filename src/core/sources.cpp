#include "core/sources.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy {

std::string read_local_file(const std::string& path, Budget& budget) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  if (!file) {
    throw BadInput(
        fmt::format("cannot open {}: {}; check the path", in_quotes(path), std::strerror(errno)));
  }
  MemoryClaim claim(budget, "the file " + in_quotes(path));
  std::string text;
  std::array<char, 65536> block;
  while (const std::size_t length = std::fread(block.data(), 1, block.size(), file.get())) {
    budget.report({"bytes read", text.size()});
    claim.grow(2 * length);  // A string doubles.
    text.append(block.data(), length);
  }
  if (std::ferror(file.get()) != 0) {
    const int cause = errno;
    budget.check();  // Ctrl-C ends a read with an error.
    throw IoError(fmt::format("cannot read {}: {}", in_quotes(path), std::strerror(cause)));
  }
  return text;
}

}  // namespace grundy
