#include "scenes/select/expression.h"

#include <algorithm>
#include <tao/pegtl.hpp>

#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {
namespace {
namespace grammar {

using namespace tao::pegtl;
using Kind = Term::Kind;

struct Letter : sor<alnum, one<'_', '.', '\'', '"', '#', '@', '$', '%'>, not_range<0, 127>> {};

template <char... kLetters>
struct Keyword : seq<istring<kLetters...>, not_at<Letter>> {};

struct And : sor<Keyword<'a', 'n', 'd'>, two<'&'>> {};
struct Or : sor<Keyword<'o', 'r'>, two<'|'>> {};
struct Not : sor<Keyword<'n', 'o', 't'>, one<'!'>> {};
struct In : Keyword<'i', 'n'> {};
struct Function : sor<Keyword<'a', 'b', 's'>, Keyword<'s', 'q', 'r', 't'>,
                      Keyword<'l', 'o', 'g', '1', '0'>, Keyword<'l', 'e', 'n', 'g', 't', 'h'>,
                      Keyword<'w', 'i', 't', 'h', 'i', 'n'>, Keyword<'b', 'y', 'r', 'e', 's'>> {};

/// As in Na+ and O5*. It belongs to the word if no operand follows.
struct Charge : seq<plus<one<'+', '-', '*'>>, at<star<space>, sor<eof, one<')', ','>, And, Or>>> {};
struct Subscript : seq<one<'['>, plus<not_one<'[', ']'>>, one<']'>> {};
struct Unit : seq<one<' '>, one<'('>, plus<not_one<'(', ')'>>, one<')'>> {};
struct BareWord
    : seq<not_at<one<'\'', '"'>>, Letter, star<sor<Letter, Subscript>>, opt<sor<Charge, Unit>>> {};

struct Digits : sor<seq<plus<digit>, opt<one<'.'>, star<digit>>>, seq<one<'.'>, plus<digit>>> {};
struct Number : seq<Digits, opt<one<'e', 'E'>, opt<one<'+', '-'>>, plus<digit>>, not_at<Letter>> {};

template <char kQuote>
struct QuotedRest : until<one<kQuote>> {};
template <char kQuote>
struct QuotedBy : if_must<one<kQuote>, QuotedRest<kQuote>> {};
struct QuotedWord : sor<QuotedBy<'"'>, QuotedBy<'\''>, QuotedBy<'`'>> {};

struct Disjunction;
struct Open : one<'('> {};
struct Close : one<')'> {};
struct Bracketed : if_must<one<'('>, Disjunction, Close> {};
struct ListStart : success {};
struct List : seq<must<Open>, ListStart, list<must<Disjunction>, one<','>>, must<Close>> {};
struct Call : seq<sor<seq<Function, star<space>>, identifier>, at<Open>, List> {};
struct Primary : sor<Bracketed, Number, QuotedWord, Call, BareWord> {};

struct Signed;
struct Negative : if_must<one<'-'>, Signed> {};
struct Signed : pad<sor<Negative, seq<opt<one<'+'>>, Primary>>, space> {};

/// An operator and its right operand.
template <Kind kKind, class Sign, class Operand>
struct Infix : if_must<Sign, Operand> {};

struct Product : seq<Signed, star<sor<Infix<Kind::kMultiply, one<'*'>, Signed>,
                                      Infix<Kind::kDivide, one<'/'>, Signed>>>> {};
struct Sum : seq<Product, star<sor<Infix<Kind::kAdd, one<'+'>, Product>,
                                   Infix<Kind::kSubtract, one<'-'>, Product>>>> {};

struct Comparator : sor<seq<one<'=', '<', '>'>, opt<one<'='>>>, string<'!', '='>> {};
struct Compared : if_must<Comparator, Sum> {};
struct Chain : seq<at<Comparator>, ListStart, Compared, opt<Compared>> {};
struct Membership : seq<In, star<space>, List> {};
struct Exclusion : seq<Not, star<space>, Membership> {};
struct Comparison : seq<Sum, opt<sor<Chain, Membership, Exclusion>>, star<space>> {};

struct Negation;
struct Negated : if_must<Not, Negation> {};
struct Negation : seq<star<space>, sor<Negated, Comparison>> {};
struct Conjunction : seq<Negation, star<Infix<Kind::kAnd, And, Negation>>> {};
struct Disjunction : seq<Conjunction, star<Infix<Kind::kOr, Or, Conjunction>>> {};
struct Whole : must<Disjunction, eof> {};

/// Gathers the terms. No rule that adds one is ever backed out of.
struct Builder {
  std::string_view text;
  std::vector<Term> terms = {};
  std::vector<std::size_t> begins = {};  ///< Of the values that wait for an operation.
  std::vector<std::size_t> lists = {};   ///< For each open list, how many values came before it.
  std::vector<Relation> relations = {};
  int depth = 0;

  std::size_t offset_of(const char* at) const { return static_cast<std::size_t>(at - text.data()); }

  Term& add(Kind kind, std::size_t operands, std::string_view matched) {
    std::size_t begin = offset_of(matched.data());
    const std::size_t end = begin + matched.find_last_not_of(" \t\n\r\v\f") + 1;
    if (operands > 0) begin = std::min(begin, begins[begins.size() - operands]);
    begins.resize(begins.size() - operands);
    begins.push_back(begin);
    return terms.emplace_back(Term{kind, begin, end, operands});
  }

  std::size_t close_list() {
    const std::size_t items = begins.size() - lists.back();
    lists.pop_back();
    return items;
  }
};

void on(const Number& /*rule*/, std::string_view matched, Builder& builder) {
  builder.add(Kind::kNumber, 0, matched).word = matched;
}
void on(const BareWord& /*rule*/, std::string_view matched, Builder& builder) {
  builder.add(Kind::kWord, 0, matched).word = matched;
}
void on(const QuotedWord& /*rule*/, std::string_view matched, Builder& builder) {
  builder.add(Kind::kWord, 0, matched).word = matched.substr(1, matched.size() - 2);
}
void on(const Negative& /*rule*/, std::string_view matched, Builder& builder) {
  builder.add(Kind::kNegate, 1, matched);
}
void on(const Negated& /*rule*/, std::string_view matched, Builder& builder) {
  builder.add(Kind::kNot, 1, matched);
}
void on(const Exclusion& /*rule*/, std::string_view matched, Builder& builder) {
  builder.add(Kind::kNot, 1, matched);
}
template <Kind kKind, class Sign, class Operand>
void on(const Infix<kKind, Sign, Operand>& /*rule*/, std::string_view matched, Builder& builder) {
  builder.add(kKind, 2, matched);
}
void on(const ListStart& /*rule*/, std::string_view /*matched*/, Builder& builder) {
  builder.lists.push_back(builder.begins.size());
}
void on(const Membership& /*rule*/, std::string_view matched, Builder& builder) {
  builder.add(Kind::kIn, builder.close_list() + 1, matched);
}

void on(const Comparator& /*rule*/, std::string_view matched, Builder& builder) {
  constexpr Names<Relation, 6> kSigns{"comparison", {"==", "!=", "<", "<=", ">", ">="}};
  builder.relations.push_back(kSigns.parse(matched == "=" ? "==" : matched));
}
void on(const Chain& /*rule*/, std::string_view matched, Builder& builder) {
  const std::size_t links = builder.close_list();
  std::vector<Relation>& relations = builder.relations;
  builder.add(Kind::kCompare, links + 1, matched).relations = {relations[relations.size() - links],
                                                               relations.back()};
  relations.resize(relations.size() - links);
}

void on(const Call& /*rule*/, std::string_view matched, Builder& builder) {
  constexpr std::array<std::string_view, 6> kNames{"abs",    "sqrt",   "log10",
                                                   "length", "within", "byres"};
  constexpr std::array<std::string_view, 6> kUses{"abs(NUMBER)",
                                                  "sqrt(NUMBER)",
                                                  "log10(NUMBER)",
                                                  "length(X, Y, Z)",
                                                  "within(DISTANCE, CONDITION)",
                                                  "byres(CONDITION)"};
  const std::string name = lower_case(matched.substr(0, matched.find_first_of("( \t\n\r\v\f")));
  const std::size_t begin = builder.offset_of(matched.data());
  if (!has_word(kNames, name))
    refuse_at(builder.text, begin, begin + name.size(), unknown_name("function", name, kNames));
  const std::size_t index = index_of_name("function", name, kNames);
  const auto kind = static_cast<Kind>(static_cast<std::size_t>(Kind::kAbs) + index);
  const std::size_t count = builder.close_list();
  if (kind == Kind::kLength ? count != 2 && count != 3 : count != (kind == Kind::kWithin ? 2 : 1))
    refuse_at(builder.text, begin, begin + matched.size(), fmt::format("write {}", kUses[index]));
  builder.add(kind, count, matched);
}

template <class Rule>
struct Action : nothing<Rule> {};

template <class Rule>
requires requires(const Rule& rule, Builder& builder) { on(rule, "", builder); }
struct Action<Rule> {
  template <class Input>
  static void apply(const Input& in, Builder& builder) {
    on(Rule{}, in.string_view(), builder);
  }
};

template <class Rule>
constexpr std::string_view kComplaint = "expected a column, a number or a word";
template <>
constexpr std::string_view kComplaint<Close> = "expected an operator or a closing bracket";
template <>
constexpr std::string_view kComplaint<Open> = "expected a list in brackets, as in (A, B)";
template <char kQuote>
constexpr std::string_view kComplaint<QuotedRest<kQuote>> = "this quote is not closed";
template <>
constexpr std::string_view kComplaint<eof> =
    "expected an operator, as in chain == A and z > 0 or not water; a name with a space or a sign "
    "in it needs quotes";

template <class Rule>
struct Control : normal<Rule> {
  /// Every way into a deeper level passes one of these, which limits the parser's own stack too.
  static constexpr bool kNests = std::is_same_v<Rule, Disjunction> ||
                                 std::is_same_v<Rule, Negated> || std::is_same_v<Rule, Negative>;

  template <class Input>
  static void start(const Input& in, Builder& builder) {
    if (kNests && ++builder.depth > Expression::kMostNesting + 2)
      refuse(in.current(), builder,
             fmt::format("this is nested more than {} deep", Expression::kMostNesting));
  }
  template <class Input>
  static void success(const Input& /*in*/, Builder& builder) {
    if (kNests) --builder.depth;
  }
  template <class Input>
  static void failure(const Input& in, Builder& builder) {
    success(in, builder);
  }
  template <class Input>
  [[noreturn]] static void raise(const Input& in, Builder& builder) {
    refuse(in.current(), builder, kComplaint<Rule>);
  }

 private:
  [[noreturn]] static void refuse(const char* at, const Builder& builder,
                                  std::string_view problem) {
    const std::size_t place =
        std::min(builder.text.find_first_not_of(' ', builder.offset_of(at)), builder.text.size());
    refuse_at(builder.text, place, place, problem);
  }
};

}  // namespace grammar

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

std::size_t characters_in(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_character));
}

}  // namespace

Expression::Expression(std::string text) : text_(std::move(text)) {
  if (text_.size() > kMostBytes) throw InputError("an expression has at most {} bytes", kMostBytes);
  grammar::Builder builder{text_};
  tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy> input(text_, "");
  tao::pegtl::parse<grammar::Whole, grammar::Action, grammar::Control>(input, builder);
  terms_ = std::move(builder.terms);
}

void refuse_at(std::string_view text, std::size_t begin, std::size_t end,
               std::string_view problem) {
  constexpr std::size_t kContext = 48;
  std::size_t first = begin - std::min(begin, kContext);
  std::size_t last = std::min(begin + kContext, text.size());
  while (first > 0 && continues_character(text[first])) --first;
  while (last < text.size() && continues_character(text[last])) ++last;
  std::string shown =
      fmt::format("{}{}{}", first > 0 ? "..." : "", text.substr(first, last - first),
                  last < text.size() ? "..." : "");
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  const std::size_t indent = (first > 0 ? 3 : 0) + characters_in(text.substr(first, begin - first));
  const std::size_t width = characters_in(text.substr(begin, std::min(end, last) - begin));
  throw InputError("{}\n  {}\n  {}{}", problem, shown, std::string(indent, ' '),
                   std::string(std::max<std::size_t>(width, 1), '^'));
}

}  // namespace spherelab
