// Only the formats are here. Every answer comes from the library.

#include "cli/judge_problems.hpp"

#include <algorithm>
#include <unordered_map>

#include "grundy/nimber.hpp"
#include "questions/inquiry.hpp"
#include "questions/table.hpp"
#include "questions/winning_moves.hpp"

namespace grundy::cli {
namespace {

struct Verdicts {
  std::string_view first;
  std::string_view second;
};

constexpr Verdicts first_or_second{"first\n", "second\n"};

void print_winner(const Context& context, const Sum& sum, Verdicts verdicts) {
  context.out.write(context.solver.winner(sum) == Winner::first ? verdicts.first : verdicts.second);
}

// Into a sum that is used again, which saves an allocation a heap.
void read_heaps_into(Sum& sum, const Game& game, const Natural& count, JudgeInput& input) {
  std::size_t size = 0;
  for (; size < count; ++size) {
    if (size == sum.size()) sum.push_back({&game, Position(game.arity())});
    for (Natural& number : sum[size].position) number = input.next("a number of the position");
  }
  sum.resize(size);
}

const Game& read_subtraction_game(const Context& context, const Natural& count, JudgeInput& input) {
  std::string notation = "sub:";
  for (Natural i = 0; i < count; ++i) notation += input.next("an amount").to_string() + ',';
  return context.catalogue.game(notation);
}

enum class Ending { zeros, end_of_file };

// Cases of `count` positions each.
void answer_fixed_cases(const Context& context, JudgeInput& input, std::string_view notation,
                        unsigned count, Ending ending, Verdicts verdicts) {
  const Game& game = context.catalogue.game(notation);
  const auto is_zeros = [](const Component& part) {
    return std::ranges::all_of(part.position, [](const Natural& number) { return number == 0; });
  };
  for (Sum sum; !input.at_end();) {
    read_heaps_into(sum, game, count, input);
    if (ending == Ending::zeros && std::ranges::all_of(sum, is_zeros)) return;
    print_winner(context, sum, verdicts);
  }
}

// The number of cases, then each case's number of heaps and the heaps.
void answer_counted_sums(const Context& context, JudgeInput& input, const Game& game,
                         Verdicts verdicts) {
  Position heap(1);
  for (Natural cases = input.next("the number of cases"); cases > 0; cases -= 1) {
    Natural total = 0;  // Added up as they are read, since a case may hold millions.
    for (Natural heaps = input.next("the number of heaps"); heaps > 0; heaps -= 1) {
      heap[0] = input.next("a heap");
      total ^= context.solver.value(game, heap).value;
    }
    context.out.write(total != 0 ? verdicts.first : verdicts.second);
  }
}

// The number of cases, then each case's size and the parameter of its game.
void answer_parameter_cases(const Context& context, JudgeInput& input, std::string_view family,
                            bool numbers_cases) {
  const Natural cases = input.next("the number of cases");
  std::unordered_map<std::string, const Game*> games;
  Sum sum{{.position = Position(1)}};
  for (Natural done = 0; done < cases; ++done) {
    sum[0].position[0] = input.next("the size of a case");
    const std::string most = input.next("the most that a move takes").to_string();
    const Game*& game = games[most];
    if (game == nullptr) game = &context.catalogue.game(fmt::format("{}:{}", family, most));
    sum[0].game = game;
    if (numbers_cases) context.out.write(fmt::format("Case {}: ", done + 1));
    print_winner(context, sum, first_or_second);
  }
}

void count_nim_moves(const Context& context, JudgeInput& input) {
  const Game& nim = context.catalogue.game("nim");
  for (Sum sum; !input.at_end();) {
    read_heaps_into(sum, nim, input.next("the number of heaps"), input);
    if (sum.empty()) return;
    context.out.line(
        "{}", *find_winning_moves(context.solver, sum, context.solver.verdict(sum), 0).count);
  }
}

void answer_s_nim(const Context& context, JudgeInput& input) {
  while (!input.at_end()) {
    const Natural amounts = input.next("the number of amounts");
    if (amounts == 0) return;
    // Each set gets tables of its own, so that memory does not grow with the number of sets.
    Inquiry inquiry({context.solver.budget()});
    const Context for_this_set{context.arguments, inquiry.catalogue(), inquiry.solver(),
                               context.out};
    answer_counted_sums(for_this_set, input, read_subtraction_game(for_this_set, amounts, input),
                        {"W", "L"});
    context.out.write("\n");
  }
}

void answer_plates(const Context& context, JudgeInput& input) {
  do {
    const Position table{input.next("the table's length"), input.next("the table's width")};
    const Game& game = context.catalogue.game(fmt::format("plate:{}", input.next("the radius")));
    print_winner(context, {{&game, table}}, {"First\n", "Second\n"});
  } while (!input.at_end());
}

class OutcomeLetters final : public TableSink {
 public:
  explicit OutcomeLetters(Output& out) : out_(out) {}

  void cell(const Position& /*position*/, const Natural& value) override {
    out_.write(value != 0 ? "W" : "L");
  }

  void heaps(const Natural& /*first*/, std::span<const std::uint32_t> values) override {
    std::string letters(values.size(), ' ');
    std::ranges::transform(values, letters.begin(),
                           [](std::uint32_t value) { return value != 0 ? 'W' : 'L'; });
    out_.write(letters);
  }

 private:
  Output& out_;
};

void answer_stick_game(const Context& context, JudgeInput& input) {
  const Natural last = input.next("the number of sticks");
  const Game& game = read_subtraction_game(context, input.next("the number of amounts"), input);
  OutcomeLetters letters(context.out);
  if (last > 0) tabulate(context.solver, {game, 1, last}, letters);
  context.out.write("\n");
}

void answer_stair_game(const Context& context, JudgeInput& input) {
  Sum sum{{&context.catalogue.game("staircase")}};
  Position& stairs = sum[0].position;
  for (Natural cases = input.next("the number of cases"); cases > 0; cases -= 1) {
    stairs.clear();
    for (Natural count = input.next("the number of stairs"); stairs.size() < count;) {
      stairs.push_back(input.next("a stair"));
    }
    if (!stairs.empty()) stairs.erase(stairs.begin());  // The judge's first stair is the floor.
    print_winner(context, sum, first_or_second);
  }
}

void answer_nim_products(const Context& context, JudgeInput& input) {
  for (Natural cases = input.next("the number of cases"); cases > 0; cases -= 1) {
    const Nimber first(input.next("a factor"));
    context.out.write_number((first * Nimber(input.next("a factor"))).number());
    context.out.write("\n");
  }
}

void answer_grundys_game(const Context& context, JudgeInput& input) {
  const Game& game = context.catalogue.game("grundy");
  Sum heaps;
  read_heaps_into(heaps, game, input.next("the number of cases"), input);
  const auto largest = std::ranges::max_element(heaps, {}, &Component::position);
  if (largest != heaps.end()) context.solver.value(game, largest->position);  // One table for all.
  for (const Component& heap : heaps) print_winner(context, {heap}, first_or_second);
}

}  // namespace

std::vector<JudgeProblem> judge_problems() {
  using In = JudgeInput;
  // clang-format off
  return {
      {{"hdu1848"}, "sub:fib", [](const Context& c, In& in) {
         answer_fixed_cases(c, in, "sub:fib", 3, Ending::zeros, {"Fibo\n", "Nacci\n"}); }},
      {{"hdu1850"}, "nim", count_nim_moves},
      {{"hdu1536", "poj2960", "snim"}, "sub:SET", answer_s_nim},
      {{"hdu1525", "poj2348"}, "euclid", [](const Context& c, In& in) {
         answer_fixed_cases(c, in, "euclid", 1, Ending::zeros, {"Stan wins\n", "Ollie wins\n"}); }},
      {{"hdu6312"}, "divisors", [](const Context& c, In& in) {
         answer_fixed_cases(c, in, "divisors", 1, Ending::end_of_file, {"Yes\n", "No\n"}); }},
      {{"hdu1846"}, "bash:M", [](const Context& c, In& in) {
         answer_parameter_cases(c, in, "bash", /*numbers_cases=*/false); }},
      {{"hdu3951"}, "ring:K", [](const Context& c, In& in) {
         answer_parameter_cases(c, in, "ring", /*numbers_cases=*/true); }},
      {{"poj2484"}, "ring:2", [](const Context& c, In& in) {
         answer_fixed_cases(c, in, "ring:2", 1, Ending::zeros, {"Alice\n", "Bob\n"}); }},
      {{"poj1067"}, "wythoff", [](const Context& c, In& in) {
         answer_fixed_cases(c, in, "wythoff", 1, Ending::end_of_file, {"1\n", "0\n"}); }},
      {{"cf197a"}, "plate:R", answer_plates},
      {{"cses1729"}, "sub:SET", answer_stick_game},
      {{"cses1730"}, "nim", [](const Context& c, In& in) {
         answer_counted_sums(c, in, c.catalogue.game("nim"), first_or_second); }},
      {{"cses1098"}, "bash:3", [](const Context& c, In& in) {
         answer_counted_sums(c, in, c.catalogue.game("bash:3"), first_or_second); }},
      {{"cses1099"}, "staircase", answer_stair_game},
      {{"cses2207"}, "grundy", answer_grundys_game},
      {{"nim_product_64"}, "nimber mul", answer_nim_products},
  };
  // clang-format on
}

}  // namespace grundy::cli
