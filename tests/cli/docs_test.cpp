// In a ```console block of the docs, a line that starts with "$ " is a command, and the lines up
// to the next are what it prints.

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "cli/shell.hpp"

namespace grundy::testing {
namespace {

struct Example {
  std::string command;
  std::string shown;
};

std::vector<Example> examples_in(const std::filesystem::path& page) {
  std::vector<Example> examples;
  std::ifstream file(page);
  bool in_console = false;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("```")) {
      in_console = line == "```console";
    } else if (in_console && line.starts_with("$ ./run ")) {
      examples.push_back({"grundy " + line.substr(8)});
    } else if (in_console && line.starts_with("$ ")) {
      examples.push_back({line.substr(2)});
    } else if (in_console) {
      examples.back().shown += line + '\n';
    }
  }
  return examples;
}

TEST(Docs, ExamplesPrintWhatTheyShow) {
  const std::filesystem::path root = GRUNDY_SOURCE_FOLDER;
  std::vector<Example> examples = examples_in(root / "README.md");
  EXPECT_FALSE(examples.empty());
  for (const auto& page : std::filesystem::directory_iterator(root / "docs")) {
    for (const Example& example : examples_in(page)) examples.push_back(example);
  }
  for (const auto& [command, shown] : examples)
    EXPECT_EQ(shell("exec 2>&1; " + command).out, shown) << command;
}

TEST(Docs, TheLibraryPageShowsTheCompiledExample) {
  const std::filesystem::path root = GRUNDY_SOURCE_FOLDER;
  EXPECT_THAT(
      file_text(root / "docs/library.md"),
      ::testing::HasSubstr("```cpp\n" + file_text(root / "examples/library/tour.cpp") + "```"));
  EXPECT_THAT(file_text(root / "docs/board-search.md"),
              ::testing::HasSubstr("```cpp\n" +
                                   file_text(root / "examples/library/triominoes.cpp") + "```"));
}

}  // namespace
}  // namespace grundy::testing
