#include "questions/emit/submission_language.hpp"

#include "core/text.hpp"

namespace grundy::emit {
namespace {

// Old judges have C++98, and a printf that knows no long long.
constexpr MainSyntax cpp_syntax{
    .reader = R"(namespace in {

const int view = 1 << 16;
signed char text[2 * view + 1], *at = text, *end = text;
bool is_over = false;

bool is_gap(int c) { return c <= ' ' || c == ','; }

// Goes to the next word, and keeps what follows it in view.
bool has_word() {
  for (;; ++at) {
    if (end - at < view && !is_over) {
      std::memmove(text, at, end - at);
      end = text + (end - at), at = text;
      const std::size_t length = std::fread(end, 1, view, stdin);
      is_over = length == 0, end += length, *end = 0;
    }
    if (at == end || !is_gap(*at)) return at != end;
  }
}

void require(bool holds, const char* fault) {
  if (!holds) std::fputs(fault, stderr), std::exit(1);
}

void skip_word() {
  require(has_word(), "the input ends inside a case\n");
  while (!is_gap(*at)) ++at;
}

Int number(Int least, Int last) {
  require(has_word(), "the input ends inside a case\n");
  Int x = 0;
  for (; !is_gap(*at); x = 10 * x + (*at++ - '0')) {
    require(*at >= '0' && *at <= '9', "a word is no number from 0 up\n");
    require(x <= last / 10 && Int(*at - '0') <= last - 10 * x, "a number is too large\n");
  }
  require(x >= least, "the formula leaves out so small a number\n");
  return x;
}

}  // namespace in
)",
    .read_number = "in::number({}, {})",
    .skip_word = "in::skip_word()",
    .while_words = "while (in::has_word()) {{",
    .zero_finder = R"(bool next_are_zeros(int words) {
  in::has_word();
  for (const signed char* c = in::at; c != in::end && words > 0; ++c) {
    if (*c != '0' && !in::is_gap(*c)) return false;
    words -= *c == '0' && in::is_gap(c[1]);
  }
  return true;
}
)",
    .until_zeros = "while (!next_are_zeros({})) {{",
    .indent = "  ",
    .main_begins = "int main() {\n",
    .main_ends = "  return 0;\n}\n",
    .block_ends = "}",
    .statement = "{};",
    .constant = "const Int {} = {};",
    .counter = "Int {} = 0;",
    .new_list = "std::vector<Int> {};",
    .append = "{}.push_back({});",
    .length = "{}.size()",
    .repeat = "for (Int {0} = 0; {0} < {1}; ++{0}) {{",
    .first_branch = "if ({}) {{",
    .next_branch = "}} else if ({}) {{",
    .last_branch = "}} else {{",
};

constexpr MainSyntax python_syntax{
    .reader =
        R"(words = sys.stdin.buffer.read().strip(b"\xef\xbb\xbf\x1a").replace(b",", b" ").split()
words.reverse()


def next_number(least, last):
    x = int(words.pop())
    if not least <= x <= last:
        sys.exit("a number is too large, or so small that the formula leaves it out")
    return x
)",
    .read_number = "next_number({}, {})",
    .skip_word = "words.pop()",
    .while_words = "while words:",
    .zero_finder = R"(def next_are_zeros(count):
    return not any(word.strip(b"0") for word in words[-count:])
)",
    .until_zeros = "while not next_are_zeros({}):",
    .indent = "    ",
    .main_begins = "def main():\n",
    .main_ends = "\n\nmain()\n",
    .block_ends = "",
    .statement = "{}",
    .constant = "{} = {}",
    .counter = "{} = 0",
    .new_list = "{} = []",
    .append = "{}.append({})",
    .length = "len({})",
    .repeat = "for {} in range({}):",
    .first_branch = "if {}:",
    .next_branch = "elif {}:",
    .last_branch = "else:",
};

// Within the quotes of either language. An octal escape ends after three digits, so no digit that
// follows can join it; and without "??" there is no trigraph.
std::string escaped_byte(char c, char before) {
  const auto byte = static_cast<unsigned char>(c);
  if (c == '"' || c == '\\') return {'\\', c};
  if (byte < ' ' || byte > '~' || (c == '?' && before == '?'))
    return fmt::format("\\{:03o}", static_cast<unsigned>(byte));
  return {c};
}

}  // namespace

const MainSyntax& main_syntax(Language language) {
  return language == Language::cpp ? cpp_syntax : python_syntax;
}

std::string number_literal(const Natural& number, Language language) {
  if (language == Language::python || number <= INT32_MAX) return number.to_string();
  if (number.fits_word()) return number.to_string() + "ULL";
  return fmt::format("Int({}ULL) << 64 | {}ULL", number >> 64, number & Natural(UINT64_MAX));
}

std::string print_call(std::string_view text, Language language) {
  const bool is_cpp = language == Language::cpp;
  std::string pattern;
  std::string arguments;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with(case_mark)) {
      pattern += "%d";
      arguments += is_cpp ? ", int(case_number)" : "case_number,";
      at += case_mark.size() - 1;
    } else if (is_cpp && text[at] == '\0') {
      pattern += "%c";
      arguments += ", 0";
    } else if (text[at] == '%' && (is_cpp || text.find(case_mark) != text.npos)) {
      pattern += "%%";
    } else {
      pattern += escaped_byte(text[at], at == 0 ? ' ' : text[at - 1]);
    }
  }
  if (is_cpp) return fmt::format(R"(std::printf("{}\n"{}))", pattern, arguments);
  return fmt::format(R"(sys.stdout.buffer.write(b"{}\n"{}))", pattern,
                     arguments.empty() ? "" : " % (" + arguments + ")");
}

}  // namespace grundy::emit
