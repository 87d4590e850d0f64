#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace grundy::web {

/// The body of a request.
struct Question {
  /// Reads JSON. Throws BadInput.
  static Question read(std::string_view body);

  /// The text of one of `files`. Throws BadInput, and never looks at the disk.
  const std::string& file(const std::string& name) const;

  std::vector<std::string> words;  ///< The command line after the command.
  std::map<std::string, std::string> files;
  std::string job;  ///< A name by which to follow or cancel the work.
};

}  // namespace grundy::web
