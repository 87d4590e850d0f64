#include "sequence/walk/checkpoint.hpp"

#include <bit>

#include "core/text.hpp"
#include "grundy/error.hpp"
#include "platform/file.hpp"
#include "sequence/store/little_endian.hpp"

namespace grundy {
namespace {

constexpr std::string_view checkpoint_magic = "\x89GRUNDYW";
constexpr std::uint32_t checkpoint_version = 1;
constexpr std::uint64_t shortest_head = 1 << 15;

// The one list of the fields, for reading and for writing.
template <class Stream, class State, class Rules>
void transfer(Stream& stream, Rules& rules, State& state) {
  const auto number = [&](auto& field) { stream.number(field); };
  const auto landmark = [&](auto& field) {
    number(field.end);
    stream.list(field.values, number);
  };
  stream.list(rules, number);
  number(state.head);
  number(state.end);
  number(state.largest);
  number(state.largest_first_at);
  number(state.tally.first);
  stream.list(state.tally.lines, [&](auto& line) {
    number(line.count);
    number(line.first_at);
  });
  Period period = state.period.value_or(Period{});
  number(period.length);
  number(period.preperiod);
  if constexpr (!std::is_const_v<State>) {
    if (period.length != 0) state.period = period;
  }
  stream.list(state.landmarks, landmark);
  landmark(state.recent);
}

struct CheckpointWriter {
  template <class Number>
  void number(Number field) {
    store::put(bytes, field);
  }

  void list(const auto& items, auto transfer_item) {
    number<std::uint64_t>(items.size());
    for (const auto& item : items) transfer_item(item);
  }

  std::string bytes;
};

struct CheckpointReader {
  template <class Number>
  void number(Number& field) {
    is_short = is_short || bytes.size() < sizeof field;
    field = is_short ? 0 : store::take<Number>(bytes);
  }

  void list(auto& items, auto transfer_item) {
    std::uint64_t size = 0;
    for (number(size); size > 0 && !is_short; --size) {
      items.push_back({});
      transfer_item(items.back());
    }
  }

  std::string_view bytes;
  bool is_short = false;
};

}  // namespace

void Tally::add(std::uint64_t heap, std::uint64_t end, const ValueTable& table, std::uint64_t place,
                std::uint64_t times) {
  if (end <= first || times == 0) return;
  lines.resize(std::max<std::size_t>(lines.size(), table.largest() + 1));
  table.visit([&, by_value = lines.data()](auto values) {
    for (std::uint64_t counted = std::max(heap, first); counted < end; ++counted) {
      Line& line = by_value[values[place + (counted - heap)]];
      if (line.count == 0) line.first_at = counted;
      line.count += times;
    }
  });
}

std::optional<Checkpoint> read_checkpoint(const std::string& path, const std::string& rules) {
  const File file(path, File::Access::update);
  if (file.size() == 0) return std::nullopt;
  std::string bytes(checkpoint_magic.size(), '\0');
  file.read(0, bytes);
  if (bytes != checkpoint_magic) {
    throw BadInput(fmt::format(
        "{} is no checkpoint of Grundy's; name one that is, or give --checkpoint a new file",
        file.name()));
  }
  bytes.resize(file.size());
  file.read(0, bytes);

  const auto damage = [&] {
    return BadInput(
        fmt::format("{} is damaged; restore it from a copy, or delete it", file.name()));
  };
  if (bytes.size() < checkpoint_magic.size() + 12) throw damage();
  const std::string_view body = std::string_view(bytes).substr(0, bytes.size() - 8);
  std::string_view trailer = std::string_view(bytes).substr(body.size());
  if (store::take<std::uint64_t>(trailer) != checksum_of(body, 0)) throw damage();
  CheckpointReader reader{body.substr(checkpoint_magic.size())};
  std::uint32_t version = 0;
  reader.number(version);
  if (version > checkpoint_version) {
    throw BadInput(fmt::format(
        "{} has format version {}, and this Grundy reads versions up to {}; use a newer Grundy",
        file.name(), version, checkpoint_version));
  }
  std::string its_rules;
  Checkpoint state;
  transfer(reader, its_rules, state);
  if (reader.is_short || !reader.bytes.empty()) throw damage();
  if (!std::has_single_bit(state.head) || state.head < shortest_head || state.end < state.head)
    throw damage();
  if (its_rules != rules) {
    throw BadInput(fmt::format("{} is a checkpoint of {}, and not of {}; name another file",
                               file.name(), in_quotes(its_rules), in_quotes(rules)));
  }
  return state;
}

void write_checkpoint(const std::string& path, const std::string& rules, const Checkpoint& state) {
  CheckpointWriter writer{std::string(checkpoint_magic)};
  writer.number(checkpoint_version);
  transfer(writer, rules, state);
  writer.number(checksum_of(writer.bytes, 0));
  replace_file(path, writer.bytes);
}

}  // namespace grundy
