#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace grundy {

/// A regular file that outlives crashes: read and written by offset, locked, and synced. Every
/// function throws IoError if the system fails it.
class File {
 public:
  enum class Access {
    read,
    update,  ///< Creates a missing file. One that may only be read fails at `lock_to_write`.
  };

  /// Throws BadInput if the path leads to no regular file.
  File(std::string path, Access access);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  const std::string& path() const { return path_; }
  /// The path, as a message quotes it.
  std::string name() const;
  std::uint64_t size() const;

  /// Readers share a file, and a writer has it alone, until the process ends in any way. Neither
  /// waits: both throw BadInput if the file is taken.
  void lock_to_read();
  void lock_to_write();

  /// Fills `bytes`, or fewer at the end of the file, and returns how many.
  std::size_t read(std::uint64_t offset, std::span<char> bytes) const;
  void write(std::uint64_t offset, std::string_view bytes);
  void truncate(std::uint64_t size);
  /// Returns once the disk holds what was written.
  void sync();

  /// Takes the place and the permissions of `other` in one step.
  void replace(const File& other);

 private:
  void lock(int kind);
  [[noreturn]] void fail(std::string_view verb, int cause) const;

  std::string path_;
  int descriptor_ = -1;
  int why_read_only_ = 0;
};

}  // namespace grundy
