#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

namespace grundy::testing {

/// A path for one test. No file is there at first, and none afterwards.
struct ScratchFile {
  explicit ScratchFile(const std::string& name)
      : path(std::filesystem::temp_directory_path() /
             ("grundy-" + std::to_string(getpid()) + "-" + name)) {}
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { unlink(path.c_str()); }

  std::string bytes() const {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
  }

  void fill(std::string_view text) const {
    unlink(path.c_str());  // Some file systems sync a file that is written over.
    std::ofstream(path, std::ios::binary) << text;
  }

  std::string path;
};

}  // namespace grundy::testing
