// Submissions are compiled and run on random cases, and must print what `Session::winner` says.

#include <gmock/gmock.h>

#include <array>
#include <functional>
#include <map>
#include <random>

#include "cli/shell.hpp"
#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "grundy/grundy.hpp"
#include "support/scratch_file.hpp"

namespace grundy::testing::submissions {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Session session_with_rules() {
  const std::map<std::string, std::string> files{
      {"wins.lua",
       "function moves(n) if n % 7 == 6 then win() end "
       "for k = 1, math.min(n, 3) do move(n - k) end end"},
      {"loops.lua",
       "function moves(n) if n > 0 then move(n - 1) end if n % 5 == 4 then move(n) end end"},
      {"strip.lua",
       "function moves(n) for left = 0, n - param.m do split(left, n - param.m - left) end end"},
      {"named.lua",
       "function moves(lambda, int) for k = 1, isqrt(lambda) do move(lambda - k * k, int) end "
       "if int > 0 then move(lambda // 2, int - 1) end end"},
      {"a \\\n*/ ?\?/ coding: é.lua", "function moves(n) if n > 0 then move(n - 1) end end"},
  };
  return Session({.read_file = [=](const std::string& path) { return files.at(path); }});
}

/// What a program must print for an input. After "!" it must have stopped with a message.
struct Trial {
  std::string game;
  Natural last;
  EmitOptions options;
  std::string input;
  std::string output;
};

// The C++ programs are compiled as one, each in a namespace, since a compiler is slow to start.
std::string as_one_program(const std::vector<std::string>& programs) {
  std::string includes = "#include <cstdlib>\n";
  std::string text;
  std::string main = "int main(int, char** words) {\n";
  for (std::size_t i = 0; i < programs.size(); ++i) {
    for (const std::string& line : lines_of(programs[i]))
      includes += line.starts_with("#include") ? line + '\n' : "";
    text += fmt::format("namespace p{} {{\n{}}}\n", i, programs[i]);
    main += fmt::format("if (std::atoi(words[1]) == {0}) return p{0}::main();\n", i);
  }
  return includes + text + main + "}\n";
}

void expect_outputs(Session& session, std::vector<Trial> trials, Language language) {
  const bool is_cpp = language == Language::cpp;
  const ScratchFile folder("submissions");
  std::filesystem::create_directory(folder.path);
  const auto write = [&](const std::string& name, const std::string& text) {
    std::ofstream(folder.path + "/" + name, std::ios::binary) << text;
  };
  std::vector<std::string> programs;
  std::string script = is_cpp ? "c++ -std=c++98 -trigraphs -Wall -Wextra -Werror all.cpp\n" : "";
  for (Trial& trial : trials) {
    const std::size_t i = programs.size();
    trial.options.language = language;
    programs.push_back(session.emit(trial.game, trial.last, trial.options));
    EXPECT_LT(programs[i].size(), 64'000) << trial.game;
    write(fmt::format("{}.py", i), programs[i]);
    write(fmt::format("{}.in", i), trial.input);
    script +=
        fmt::format("{1} <{0}.in >{0}.out 2>{0}.err || printf ! >>{0}.out\n", i,
                    is_cpp ? fmt::format("./a.out {}", i) : fmt::format("python3 -S {}.py", i));
  }
  write("all.cpp", as_one_program(programs));
  EXPECT_EQ(shell(fmt::format("cd {}\n{}", shell_word(folder.path), script)).err, "");
  for (std::size_t i = 0; i < trials.size(); ++i) {
    EXPECT_EQ(file_text(fmt::format("{}/{}.out", folder.path, i)), trials[i].output)
        << trials[i].game << ", " << trials[i].options.judge->input << ": "
        << file_text(fmt::format("{}/{}.err", folder.path, i));
  }
  std::filesystem::remove_all(folder.path);
}

/// Draws the words of one case, and writes the same case as a sum.
struct Draw {
  std::string number(std::uint64_t last, std::uint64_t first = 0) {
    const std::uint64_t bound = random() % 2 == 0 ? last : std::min(last, first + 5);
    const std::string word = std::to_string(first + random() % (bound - first + 1));
    words += word + (random() % 4 == 0 ? "\r\n" : " ");
    return word;
  }
  std::size_t count(std::uint64_t last = 4) { return std::stoul(number(last, 1)); }
  std::vector<std::string> numbers(std::size_t length, std::uint64_t last,
                                   std::uint64_t first = 0) {
    std::vector<std::string> all(length);
    for (std::string& word : all) word = number(last, first);
    return all;
  }
  std::string heaps(std::size_t length, std::uint64_t last, std::uint64_t first = 0) {
    return joined(numbers(length, last, first), " ");
  }
  std::string pairs(std::size_t length, std::uint64_t last, std::uint64_t first = 0) {
    std::string text;
    while (length-- > 0) text += joined(numbers(2, last, first), ",") + " ";
    return text;
  }

  std::mt19937_64 random{15};
  std::string words;
};

struct Problem {
  std::string game;
  std::uint64_t last;
  std::string input;
  /// The case as a sum, without the game's name unless it has holes.
  std::function<std::string(Draw&)> draw;
  Convention convention = Convention::normal;
};

constexpr std::uint64_t huge = 1'000'000'000'000'000'000;

std::vector<Problem> problems() {
  const auto heap = [](std::uint64_t last) { return [=](Draw& d) { return d.number(last, 1); }; };
  const auto heaps = [](std::uint64_t last) {
    return [=](Draw& d) { return d.heaps(d.count(), last); };
  };
  const auto pairs = [](std::uint64_t last, std::uint64_t first) {
    return [=](Draw& d) { return d.pairs(d.count(2), last, first); };
  };
  return {
      {"sub:fib", 1000, "n*3", [](Draw& d) { return d.heaps(3, 1000, 1); }},
      {"kayles", huge, "m n*m", heaps(huge)},
      {"nim", huge, "m n*m", heaps(2), Convention::misere},
      {"kayles", 12, "n", heap(12), Convention::misere},
      {"kayles", huge, "m n*m", heaps(30), Convention::misere},
      {"sub:2,5", huge, "m n*m", heaps(9), Convention::misere},
      {"wythoff", 4, "m (a b)*m", pairs(4, 0), Convention::misere},
      {"sub:squares", 30'000, "n n", [](Draw& d) { return d.heaps(2, 30'000, 1); }},
      {"wins.lua", 50, "m n*m", heaps(50)},
      {"loops.lua", 20, "n", heap(20)},
      {"named.lua", 3000, "lambda int<=2",
       [](Draw& d) {
         const std::string heap_size = d.number(3000, 1);
         return heap_size + "," + d.number(2);
       }},
      {"named.lua", 9, "m a*m b*m",
       [](Draw& d) {
         std::vector<std::string> all = d.numbers(d.count(), 9);
         for (std::string& pair : all) pair += "," + d.number(9);
         return joined(all, " ");
       }},
      {"bash:{k} {n}", 12, "k m n*m",
       [](Draw& d) {
         const std::string game = "bash:" + d.number(12, 1) + " ";
         return game + d.heaps(d.count(), 12);
       }},
      {"bash:{k} {n}", 12, "m n*m _ k",
       [](Draw& d) {
         const std::string all = d.heaps(d.count(), 12);
         d.words += "-Alice ";
         return "bash:" + d.number(12, 1) + " " + all;
       }},
      // Three numbers to 130 are too many for a table, so each case is searched.
      {"strip.lua:m={m + 1} {a} {b}", 130, "m a b",
       [](Draw& d) {
         const std::string game = fmt::format("strip.lua:m={} ", d.count(9) + 1);
         return game + d.heaps(2, 60);
       }},
      {"wythoff", huge, "a b", [](Draw& d) { return d.pairs(1, huge, 1); }},
      {"euclid", huge, "m (a b)*m", pairs(huge, 0)},
      {"fibonacci-nim", huge, "n", heap(huge)},
      {"mock-turtles", huge, "n", heap(huge)},
      {"tartan:ruler,mock-turtles", 50, "a b", [](Draw& d) { return d.pairs(1, 50, 1); }},
      {"moore:2", 7, "m h*m", heaps(3)},
      {"staircase", huge, "m (k h=0 h*k)*m",
       [](Draw& d) {
         std::vector<std::string> lists(d.count(2));
         for (std::string& list : lists) list = "0 " + d.heaps(d.count(), 3);
         return joined(lists, " + staircase ");
       }},
  };
}

Trial random_trial(Session& session, const Problem& problem, Cases cases) {
  const int count = cases == Cases::one ? 1 : 60;
  Draw draw{.words = cases == Cases::count ? "60\n" : ""};
  std::string output;
  for (int number = 1; number <= count; ++number) {
    const bool has_holes = problem.game.find('{') != std::string::npos;
    const std::string sum = (has_holes ? "" : problem.game + " ") + problem.draw(draw);
    const Winner winner = session.winner(sum, {problem.convention});
    output += winner == Winner::first    ? fmt::format("Case {}: 1\n", number)
              : winner == Winner::second ? "2\n"
                                         : "Draw\n";
  }
  if (cases == Cases::zero) draw.words += "0 00 0\n1 1 1\n";
  return {problem.game,
          problem.last,
          {.convention = problem.convention,
           .judge = JudgeFormat{problem.input, cases, "Case {case}: 1", "2"}},
          draw.words,
          output};
}

std::vector<Trial> fixed_trials() {
  const auto judge = [](const JudgeFormat& format) { return EmitOptions{.judge = format}; };
  using namespace std::string_literals;
  const std::string text = "\"); %s%% \\ ?\?/ ?\?\?) */ ''' {} é\xff\r\n\0"s + "7\\";
  std::string long_input;
  for (int i = 0; i < 30'000; ++i) long_input += "0001 ";
  const Natural wide = power(10, 30);
  return {
      {"a \\\n*/ ?\?/ coding: é.lua", 9, judge({"n", Cases::eof, text, "{case}" + text}), "1 2",
       text + "\n2" + text + "\n"},
      {"nim", 9, judge({"n*3", Cases::zero}),
       "\xEF\xBB\xBF"
       "0,0,01\n0 0",
       "First\n"},
      {"nim", 9, judge({"m n*m"}), "0 30000 " + long_input + "1 9\x1a", "Second\nSecond\nFirst\n"},
      {"nim", 9, judge({"n"}), "9 10 1", "First\n!"},
      {"nim", 9, judge({"n"}), "18446744073709551617", "!"},
      {"nim", 9, judge({"n"}), "-1", "!"},
      {"nim", 9, judge({"n*2"}), "1 1 1", "Second\n!"},
      {"nim", wide, judge({"n*2"}),
       fmt::format("{0} {0} 1 18446744073709551617 {1}", wide, wide + 1), "Second\nFirst\n!"},
      // 2 * 2 = 3, and 2^32 * 2^32 = 3 * 2^31 (Conway, On Numbers and Games, chapter 6).
      {"corners", huge, judge({"(a b)*2"}), "2 2 3 1  2 2 4 1  4294967296 4294967296 1 6442450944",
       "Second\nFirst\nSecond\n"},
      {"row:3", huge, judge({"n"}), "0 77", "Second\nFirst\n"},
      {"divisors", huge, judge({"n"}), "0 77", "Second\nFirst\n"},
  };
}

void expect_all_trials(Language language) {
  Session session = session_with_rules();
  std::vector<Trial> trials = fixed_trials();
  for (const Problem& problem : problems()) {
    const std::array kinds{Cases::zero, Cases::count, Cases::eof};
    trials.push_back(random_trial(session, problem, kinds[trials.size() % kinds.size()]));
  }
  trials.push_back(random_trial(session, problems()[0], Cases::one));
  // The judge's line leaves no room for the table, so the program must build it.
  const std::vector<Problem> all = problems();
  const auto squares = std::ranges::find(all, "sub:squares", &Problem::game);
  trials.push_back(random_trial(session, *squares, Cases::eof));
  trials.back().options.judge->draw.assign(12'000, 'x');
  EXPECT_THAT(session.emit(trials.back().game, trials.back().last, trials.back().options),
              HasSubstr("build_table"));
  expect_outputs(session, trials, language);
}

TEST(Submission, InCppNamesTheWinners) { expect_all_trials(Language::cpp); }

TEST(Submission, InPythonNamesTheWinners) { expect_all_trials(Language::python); }

TEST(Submission, AFormatThatDoesNotFitIsShownTheFix) {
  Session session;
  for (const auto& [game, input, fix] : {
           std::tuple{"nim", "a b c", "'m n*m'"},
           {"nim", "n a*n", "'m n*m'"},
           {"nim", "n*m", "m must be read"},
           {"nim", "n*n", "a number of the game"},
           {"nim", "m n*m m", "twice"},
           {"nim", "3*n", "count after it"},
           {"nim", "(n", "(a b)*m"},
           {"nim", "n*0", "n*3"},
           {"nim", "n=1", "reads no word"},
           {"nim", "n<=10", "raise --to"},
           {"nim", "((n*2)*2)*2", "two deep"},
           {"wythoff", "a", "'m (a b)*m'"},
           {"wythoff", "a*2 b*3", "equally often"},
           {"staircase", "m n*m", "'m h*m'"},
           {"staircase", "h (h*2)*2", "(k h*k)*m"},
           {"bash:{m} {n}", "n", "'count (m n)*count'"},
       }) {
    const EmitOptions options{.judge = JudgeFormat{input}};
    const std::string_view name = game;
    EXPECT_THAT([&] { session.emit(name, 9, options); }, ThrowsMessage<BadInput>(HasSubstr(fix)));
  }
  EXPECT_THAT(shell("grundy emit nim --to 9 --input 'n m'").err, HasSubstr("skips m"));
  EXPECT_THAT(shell("grundy emit nim --to 9 --first A").err, HasSubstr("add --input"));
  EXPECT_THAT(shell("grundy emit nim --to 9 --input n --first -- --second --x").out,
              HasSubstr("\"--x\\n\""));
}

TEST(Submission, IsRefusedWhereWinnersDoNotAddUp) {
  Session session = session_with_rules();
  const auto expect_refused = [&](std::string_view game, const Natural& last,
                                  const std::string& input, Convention convention,
                                  const char* why) {
    const EmitOptions options{.convention = convention, .judge = JudgeFormat{input}};
    EXPECT_THAT([&] { session.emit(game, last, options); },
                ThrowsMessage<OutOfReach>(HasSubstr(why)));
  };
  expect_refused("wythoff", huge, "(a b)*2", Convention::normal, "a sum needs values");
  expect_refused("loops.lua", 20, "n*2", Convention::normal, "no value to XOR");
  expect_refused("wythoff", huge, "(a b)*2", Convention::misere, "do not add up");
}

TEST(Submission, PrefersATheoremToAGuessThatTellsNoMore) {
  EXPECT_THAT(shell("grundy emit wythoff --to 1e9 --trust-guess").out,
              HasSubstr("Proved: by Wythoff's theorem"));
}

}  // namespace
}  // namespace grundy::testing::submissions
