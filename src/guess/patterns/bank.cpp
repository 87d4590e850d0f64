#include "guess/patterns/bank.hpp"

#include <algorithm>
#include <map>
#include <random>

namespace grundy {
namespace {

std::vector<Bank::Step> all_steps() {
  std::vector<Bank::Step> steps{{Op::add, 1, 1},           {Op::subtract, 1, 1},
                                {Op::multiply, 2, 1},      {Op::divide, 2, 1},
                                {Op::remainder, 2, 1},     {Op::trailing_zeros, 0, 1},
                                {Op::bit_length, 0, 1},    {Op::popcount, 0, 1},
                                {Op::lowest_bit, 0, 1},    {Op::isqrt, 0, 1},
                                {Op::highest_bit, 0, 2},   {Op::multiply, 0, 2},
                                {Op::icbrt, 0, 2},         {Op::power_of_two, 0, 2},
                                {Op::least_prime, 0, 2},   {Op::prime_index, 0, 2},
                                {Op::prime_count, 0, 2},   {Op::distinct_prime_count, 0, 2},
                                {Op::largest_prime, 0, 2}, {Op::divisor_count, 0, 3},
                                {Op::bit_xor, 1, 2},       {Op::lowest_fibonacci, 0, 3}};
  for (std::uint32_t k = 2; k <= 12; ++k) {
    const unsigned cost = k <= 5 ? 2 : 3;
    for (const Op op : {Op::add, Op::subtract, Op::min}) {
      if (k <= 5) steps.push_back({op, k, k == 2 ? 2U : 3U});
    }
    if (k == 2) continue;
    for (const Op op : {Op::divide, Op::remainder, Op::multiply}) steps.push_back({op, k, cost});
    for (const Op op : {Op::multiplicity, Op::digit_sum, Op::digit_count, Op::leading_digit}) {
      if (k <= 10) steps.push_back({op, k, 3});
    }
  }
  return steps;
}

constexpr std::array symmetric_operators{Op::add,    Op::bit_xor, Op::min,      Op::max,
                                         Op::bit_or, Op::bit_and, Op::multiply, Op::gcd};

// Games treat their numbers alike, so what does the same to each costs as if it did so once.
std::multimap<unsigned, Expression> seeds_for(std::size_t arity) {
  const std::vector<Expression> numbers = variables(arity);
  std::multimap<unsigned, Expression> seeds;
  for (const Expression& number : numbers) seeds.emplace(1, number);
  if (arity == 1) return seeds;
  for (std::size_t i = 0; i < arity; ++i) {
    for (std::size_t j = 0; j < i; ++j)
      seeds.emplace(2, folded(Op::distance, {numbers[j], numbers[i]}));
  }
  for (const Op op : symmetric_operators) {
    seeds.emplace(2, folded(op, numbers));
    for (const Bank::Step& step : Bank::steps()) {
      std::vector<Expression> terms = numbers;
      for (Expression& term : terms) term = step(term);
      seeds.emplace(2 + step.cost, folded(op, terms));
    }
  }
  if (arity == 3) {
    const Expression low = folded(Op::min, numbers);
    const Expression high = folded(Op::max, numbers);
    const Expression middle = folded(Op::add, numbers) - low - high;
    for (const Expression& sorted : {middle, middle - low, high - middle}) seeds.emplace(3, sorted);
  }
  return seeds;
}

}  // namespace

std::optional<std::uint64_t> Bank::Step::operator()(std::uint64_t x) const {
  if (factorises(op) && x >= sieved_limit) return std::nullopt;
  return operate_on_words(op, x, op == Op::multiply && constant == 0 ? x : constant);
}

Expression Bank::Step::operator()(Expression x) const {
  if (op == Op::multiply) return constant == 0 ? x * x : constant * x;
  if (constant == 0) return {op, {std::move(x)}};
  return {op, {std::move(x), constant}};
}

const std::vector<Bank::Step>& Bank::steps() {
  static const std::vector<Step> steps = all_steps();
  return steps;
}

Bank::Bank(const Probes& probes, std::size_t arity, std::size_t capacity, Budget& budget)
    : probes_(probes),
      capacity_(capacity),
      budget_(budget),
      behaviours_(budget, "the search for a formula") {
  std::ranges::generate(weights_, std::mt19937_64());
  behaviours_.make_room(capacity);
  by_fingerprint_.reserve(capacity);
  for (Id constant = 0; constant <= largest_constant; ++constant)
    add_seed(constant, constant <= 2 ? 1 : std::bit_width(constant));
  const std::multimap<unsigned, Expression> seeds = seeds_for(arity);
  constexpr unsigned dearest = 9;
  starts_ = {size(), size()};
  for (unsigned cost = 1; cost <= dearest && !is_full(); ++cost) {
    for (auto [seed, end] = seeds.equal_range(cost); seed != end; ++seed)
      add_seed(seed->second, cost);
    add_steps(cost);
    for (const Op op : {Op::add, Op::subtract, Op::bit_xor, Op::divide, Op::multiply, Op::remainder,
                        Op::bit_and, Op::bit_or, Op::distance, Op::min, Op::max}) {
      add_pairs(op, cost, cost - 1);
    }
    if (cost > 2) add_pairs(Op::gcd, cost, cost - 2);
    starts_.push_back(size());
  }
}

template <class ValueAt>
void Bank::add(Entry entry, ValueAt value_at) {
  if (is_full()) return;
  budget_.tick();
  Behaviour behaviour;
  for (std::size_t i = 0; i < probe_count; ++i) {
    const std::optional<std::uint64_t> value = value_at(i);
    if (!value || *value > INT32_MAX) return;
    behaviour[i] = static_cast<std::uint32_t>(*value);
    entry.largest = std::max(entry.largest, behaviour[i]);
    entry.fingerprint += weights_[i] * *value;
  }
  if (!by_fingerprint_.try_emplace(entry.fingerprint, size()).second) return;
  behaviours_.push_back(behaviour);
  entries_.push_back(entry);
}

void Bank::add_seed(const Expression& seed, unsigned cost) {
  seeds_.push_back(seed);
  add({Entry::Kind::seed, seed.op, cost, 0, static_cast<Id>(seeds_.size() - 1)},
      [&](std::size_t i) { return evaluate_on_words(seed, probes_[i]); });
}

void Bank::add_steps(unsigned cost) {
  for (Id index = 0; index < steps().size(); ++index) {
    const Step step = steps()[index];
    if (step.cost >= cost) continue;
    for (const Id x : of_cost(cost - step.cost)) {
      add({Entry::Kind::step, step.op, cost, x, index},
          [&](std::size_t i) { return step(behaviours_[x][i]); });
    }
  }
}

void Bank::add_pairs(Op op, unsigned cost, unsigned costs_of_operands) {
  const bool is_ordered = op == Op::subtract || op == Op::divide || op == Op::remainder;
  for (unsigned left_cost = 1; left_cost < costs_of_operands; ++left_cost) {
    for (const Id x : of_cost(left_cost)) {
      for (const Id y : of_cost(costs_of_operands - left_cost)) {
        if (is_full() || (!is_ordered && y <= x)) continue;
        add({Entry::Kind::pair, op, cost, x, y}, [&](std::size_t i) {
          return operate_on_words(op, behaviours_[x][i], behaviours_[y][i]);
        });
      }
    }
  }
}

Expression Bank::expression(Id id) const {
  const Entry& entry = entries_[id];
  if (entry.kind == Entry::Kind::seed) return seeds_[entry.right];
  if (entry.kind == Entry::Kind::step) return steps()[entry.right](expression(entry.left));
  return {entry.op, {expression(entry.left), expression(entry.right)}};
}

std::uint64_t Bank::fingerprint(const Behaviour& behaviour, ProbeSet among) const {
  std::uint64_t sum = 0;
  for (; among != 0; among &= among - 1)
    sum += weights_[std::countr_zero(among)] * behaviour[std::countr_zero(among)];
  return sum;
}

std::optional<Bank::Id> Bank::find(std::uint64_t fingerprint) const {
  const auto found = by_fingerprint_.find(fingerprint);
  return found == by_fingerprint_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace grundy
