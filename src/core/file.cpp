#include "core/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy {

File::File(std::string path, Access access) : path_(std::move(path)) {
  struct stat status{};
  if (stat(path_.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    throw BadInput(fmt::format("{} is a folder, a pipe or a device; name a file", name()));
  }
  if (access == Access::update) {
    descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) why_read_only_ = errno;
  }
  if (descriptor_ < 0) descriptor_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0) {
    const int cause = why_read_only_ != 0 ? why_read_only_ : errno;
    throw BadInput(fmt::format("cannot open {}: {}; check the path", name(), std::strerror(cause)));
  }
}

File::~File() { close(descriptor_); }

std::string File::name() const { return in_quotes(path_); }

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail("read", errno);
  return status.st_size;
}

void File::lock_to_read() { lock(LOCK_SH); }

void File::lock_to_write() {
  if (why_read_only_ != 0) fail("write", why_read_only_);
  lock(LOCK_EX);
}

void File::lock(int kind) {
  const bool is_locked = flock(descriptor_, kind | LOCK_NB) == 0;
  if (!is_locked && errno != EWOULDBLOCK) fail("lock", errno);
  // The last holder may have replaced the file since it was opened here.
  struct stat held{};
  struct stat named{};
  if (!is_locked || fstat(descriptor_, &held) != 0 || stat(path_.c_str(), &named) != 0 ||
      held.st_ino != named.st_ino) {
    throw BadInput(fmt::format(
        "{} is in use by another run; wait for that to end, or name another file", name()));
  }
}

std::size_t File::read(std::uint64_t offset, std::span<char> bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count =
        pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count > 0) done += count;
    if (count < 0 && errno != EINTR) fail("read", errno);
  }
  return done;
}

void File::write(std::uint64_t offset, std::string_view bytes) {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count > 0) done += count;
    if (count < 0 && errno != EINTR) fail("write", errno);
  }
}

void File::truncate(std::uint64_t size) {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("write", errno);
}

void File::sync() {
  if (fsync(descriptor_) != 0) fail("write", errno);
}

void File::replace(const File& other) {
  sync();
  struct stat status{};
  if (fstat(other.descriptor_, &status) != 0 || fchmod(descriptor_, status.st_mode) != 0 ||
      std::rename(path_.c_str(), other.path_.c_str()) != 0) {
    other.fail("replace", errno);
  }
  path_ = other.path_;
}

void File::fail(std::string_view verb, int cause) const {
  throw IoError(fmt::format("cannot {} {}: {}", verb, name(), std::strerror(cause)));
}

}  // namespace grundy
