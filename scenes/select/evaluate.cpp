#include "scenes/select/evaluate.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <numbers>
#include <set>

#include "scenes/particles/neighbors.h"
#include "scenes/select/residues.h"
#include "support/input_error.h"
#include "support/parallel.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// From a series, for the same bits with every C library. Powers of ten give whole numbers.
double decimal_logarithm(double x) {
  if (!(x > 0 && x < HUGE_VAL)) return x == 0 ? -HUGE_VAL : x > 0 ? x : NAN;
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent) * std::numbers::sqrt2;
  const double s = (mantissa - 1) / (mantissa + 1);
  double atanh = 0;
  for (int n = 21; n > 0; n -= 2) atanh = atanh * (s * s) + 1.0 / n;
  const double result =
      ((exponent - 0.5) * std::numbers::ln2 + 2 * s * atanh) * std::numbers::log10e;
  const double whole = std::round(result);
  return std::abs(result - whole) < 1e-15 * (1 + std::abs(whole)) ? whole : result;
}

Mask within(double distance, Mask mask, const std::vector<Sphere>& spheres) {
  std::vector<NeighborGrid::Point> points;
  points.reserve(static_cast<std::size_t>(std::ranges::count(mask, 1)));
  for (std::uint32_t i = 0; i < mask.size(); ++i) {
    if (mask[i] != 0) points.push_back({spheres[i].center, i});
  }
  const NeighborGrid grid(points, distance);
  parallel_for(mask.size(), 1U << 12, [&](std::size_t begin, std::size_t end) {
    // Neighbours in a file are often neighbours in space, so the last find may serve again.
    Vec3d found{HUGE_VAL, 0, 0};
    const auto keep = [&](const NeighborGrid::Point& point, double /*squared*/) {
      found = widen(point.position);
      return true;
    };
    for (std::size_t i = begin; i < end; ++i) {
      const Vec3d place = widen(spheres[i].center);
      if (mask[i] != 0) {
        found = place;
      } else if (dot(found - place, found - place) <= distance * distance ||
                 grid.any_near(place, distance, keep)) {
        mask[i] = 1;
      }
    }
  });
  return mask;
}

Mask with_whole_residues(Mask mask, const Particles& particles) {
  std::array<const Property*, kResidueColumns.size()> columns{};
  std::ranges::transform(kResidueColumns, columns.begin(),
                         [&](std::string_view name) { return particles.property(name); });
  for (std::size_t begin = 0, end = 0; begin < mask.size(); begin = end) {
    const auto is_same = [&](const Property* column) { return agree_in(column, begin, end); };
    while (end < mask.size() && std::ranges::all_of(columns, is_same)) ++end;
    const std::span residue = std::span(mask).subspan(begin, end - begin);
    std::ranges::fill(residue, std::ranges::max(residue));
  }
  return mask;
}

void compare_top_two(Program& program, Relation relation) {
  switch (relation) {
    case Relation::kEqual:
      return program.combine(std::equal_to());
    case Relation::kUnequal:
      return program.combine(std::not_equal_to());
    case Relation::kLess:
      return program.combine(std::less());
    case Relation::kAtMost:
      return program.combine(std::less_equal());
    case Relation::kGreater:
      return program.combine(std::greater());
    case Relation::kAtLeast:
      return program.combine(std::greater_equal());
  }
}

/// For each particle, the entry of `table` for its word.
Program looked_up(const ColumnView& column, std::vector<double> table) {
  return Program([indices = column.indices, table = std::move(table)](std::size_t first,
                                                                      std::span<double> values) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = table[indices[first + i]];
  });
}

/// Matches an expression's words with a frame's columns, and makes a Program of it.
class Compiler {
 public:
  /// A part of the expression. A word has no program until its use tells what it is.
  struct Operand {
    const Term* term;
    Program program = {};
    ColumnView::Kind kind = ColumnView::Kind::kNumbers;
    std::exception_ptr refusal = {};  ///< It waits, because `O-2` may yet turn out to be a word.
  };

  Compiler(const Expression& expression, const ColumnSet& columns, std::vector<std::string>& notes)
      : expression_(expression), columns_(columns), notes_(notes) {}

  Operand whole() {
    std::vector<Operand> stack;
    for (const Term& term : expression_.terms()) {
      const std::size_t first = stack.size() - term.operands;
      Operand result = compiled(term, std::span(stack).subspan(first));
      stack.resize(first);
      stack.push_back(std::move(result));
    }
    return std::move(stack.back());
  }

  /// Takes the program out of `operand`, and settles its kind.
  Program number(Operand& operand) const {
    if (operand.refusal) std::rethrow_exception(operand.refusal);
    if (operand.term->kind != Kind::kWord) return std::move(operand.program);
    const ColumnView column = column_named(operand);
    operand.kind = column.kind;
    if (column.kind != ColumnView::Kind::kWords) return Program(column.read);
    if (const auto table = as_numbers(column)) return looked_up(column, *table);
    const auto own = columns_.of_file(operand.term->word);
    if (own && own->read) return Program(own->read);
    refuse(operand, fmt::format("{} holds words, which take ==, != and in", text_of(operand)));
  }

  Program condition(Operand& operand) const {
    if (operand.term->kind == Kind::kWord && !columns_.find(operand.term->word))
      suggest_comparison(operand);
    Program program = number(operand);
    if (operand.kind == ColumnView::Kind::kTruths) return program;
    refuse(operand, "this is a number, and a condition is needed; compare it with ==, < or >");
  }

 private:
  using Kind = Term::Kind;

  std::string_view text_of(const Operand& operand) const {
    const Term& term = *operand.term;
    if (term.kind == Kind::kWord) return term.word;
    return std::string_view(expression_.text()).substr(term.begin, term.end - term.begin);
  }

  [[noreturn]] void refuse(const Operand& operand, std::string_view problem) const {
    refuse_at(expression_.text(), operand.term->begin, operand.term->end, problem);
  }

  ColumnView column_named(const Operand& operand) const {
    if (auto column = columns_.find(operand.term->word)) return std::move(*column);
    refuse(operand, columns_.unknown(operand.term->word));
  }

  /// For a label that stands alone, as the last does in `chain == A or B`.
  void suggest_comparison(const Operand& operand) const {
    const std::string& word = operand.term->word;
    for (const std::string& name : columns_.names()) {
      if (const auto column = columns_.find(name); column && has_word(column->words, word))
        refuse(operand, fmt::format("{0} is no column; did you mean {1} == {0}?", word, name));
    }
  }

  /// Types such as 1 and 2 are words that can be counted with.
  static std::optional<std::vector<double>> as_numbers(const ColumnView& column) {
    std::vector<double> table;
    for (const std::string& word : column.aliases.empty() ? column.words : column.aliases) {
      const auto value = word.empty() ? NAN : to_number(word);
      if (!value) return std::nullopt;
      table.push_back(*value);
    }
    return table;
  }

  Operand compiled(const Term& term, std::span<Operand> operands) const {
    constexpr auto kTruths = ColumnView::Kind::kTruths;
    switch (term.kind) {
      case Kind::kWord:
        return {&term};
      case Kind::kNumber:
        return {&term, Program(to_number(term.word).value_or(NAN))};
      case Kind::kCompare:
        return {&term, comparison(term, operands), kTruths};
      case Kind::kIn:
        return {&term, membership(operands[0], operands.subspan(1)), kTruths};
      case Kind::kWithin:
        return {&term, nearness(operands[0], operands[1]), kTruths};
      case Kind::kByResidue:
        return {&term, residues_of(term, operands[0]), kTruths};
      case Kind::kNot:
      case Kind::kAnd:
      case Kind::kOr:
        return {&term, logic(term.kind, operands), kTruths};
      default:
        try {
          return {&term, arithmetic(term.kind, operands)};
        } catch (const InputError&) {
          return {.term = &term, .refusal = std::current_exception()};
        }
    }
  }

  Program logic(Kind kind, std::span<Operand> operands) const {
    Program program = condition(operands[0]);
    if (kind == Kind::kNot) {
      program.map([](double a) { return 1 - a; });
      return program;
    }
    program.push(condition(operands[1]));
    if (kind == Kind::kAnd) program.combine(std::multiplies());
    if (kind == Kind::kOr) program.combine([](double a, double b) { return a + b - a * b; });
    return program;
  }

  Program arithmetic(Kind kind, std::span<Operand> operands) const {
    Program program = number(operands[0]);
    if (kind == Kind::kLength) program.map([](double a) { return a * a; });
    for (Operand& operand : operands.subspan(1)) {
      program.push(number(operand));
      if (kind == Kind::kLength) program.combine([](double a, double b) { return a + b * b; });
    }
    if (kind == Kind::kAdd) program.combine(std::plus());
    if (kind == Kind::kSubtract) program.combine(std::minus());
    if (kind == Kind::kMultiply) program.combine(std::multiplies());
    if (kind == Kind::kDivide) program.combine(std::divides());
    if (kind == Kind::kNegate) program.map(std::negate());
    if (kind == Kind::kAbs) program.map([](double a) { return std::abs(a); });
    if (kind == Kind::kLog10) program.map([](double a) { return decimal_logarithm(a); });
    if (kind == Kind::kSqrt || kind == Kind::kLength)
      program.map([](double a) { return std::sqrt(a); });
    return program;
  }

  double constant(Operand& operand, std::string_view what) const {
    const Program program = number(operand);
    if (!program.is_constant()) refuse(operand, fmt::format("{} cannot depend on a column", what));
    return program.numbers(1).front();
  }

  /// Centres and radii are floats, and `x == 0.1` must find the one that the file gave as 0.1.
  static double as_stored(double value, const Operand& column) {
    const bool fits = column.kind == ColumnView::Kind::kFloats && std::abs(value) < 1e38;
    return fits ? static_cast<float>(value) : value;
  }

  bool names_words(const Operand& operand) const {
    if (operand.term->kind != Kind::kWord) return false;
    const auto column = columns_.find(operand.term->word);
    return column && column->kind == ColumnView::Kind::kWords;
  }

  Program comparison(const Term& term, std::span<Operand> operands) const {
    const Relation first = term.relations[0];
    if (operands.size() == 2 && (first == Relation::kEqual || first == Relation::kUnequal) &&
        (names_words(operands[0]) || names_words(operands[1]))) {
      const std::size_t column = names_words(operands[0]) ? 0 : 1;
      Program program = membership(operands[column], operands.subspan(1 - column, 1));
      if (first == Relation::kUnequal) program.map([](double a) { return 1 - a; });
      return program;
    }
    std::vector<Program> sides;
    for (Operand& operand : operands) sides.push_back(number(operand));
    const auto side = [&](std::size_t i, std::size_t other) {
      if (!sides[i].is_constant()) return sides[i];
      return Program(as_stored(sides[i].numbers(1).front(), operands[other]));
    };
    if (sides.size() == 3) sides[1] = stored(sides[1]);  // Or nested chains would double the steps.
    Program program;
    for (std::size_t i = 0; i + 1 < sides.size(); ++i) {
      program.push(side(i, i + 1));
      program.push(side(i + 1, i));
      compare_top_two(program, term.relations[i]);
      if (i > 0) program.combine(std::multiplies());
    }
    return program;
  }

  template <class Value>
  static Program reading(std::vector<Value> all) {
    return Program([held = std::make_shared<std::vector<Value>>(std::move(all))](
                       std::size_t first, std::span<double> values) {
      std::copy_n(held->data() + first, values.size(), values.begin());
    });
  }

  Program stored(const Program& program) const {
    if (program.is_constant()) return Program(program.numbers(1).front());
    return reading(program.numbers(columns_.particles().spheres.size()));
  }

  Program membership(Operand& subject, std::span<Operand> items) const {
    const auto is_number = [&](const Operand& item) {
      return item.term->kind != Kind::kWord && to_number(text_of(item));
    };
    if (names_words(subject)) {
      const ColumnView column = column_named(subject);
      const auto own = columns_.of_file(subject.term->word);
      const bool means_own =
          own && own->read && !as_numbers(column) && std::ranges::all_of(items, is_number);
      if (!means_own) return word_membership(subject, column, items);
    }
    Program program = number(subject);
    std::vector<double> members;
    for (Operand& item : items)
      members.push_back(as_stored(constant(item, "an item of a list"), subject));
    std::erase_if(members, [](double member) { return std::isnan(member); });
    std::ranges::sort(members);
    program.map(
        [members](double a) { return !std::isnan(a) && std::ranges::binary_search(members, a); });
    return program;
  }

  /// Whatever an item looks like, it is a word here: `Y` is no column, and `C-1` no difference.
  Program word_membership(const Operand& subject, const ColumnView& column,
                          std::span<const Operand> items) const {
    std::set<std::string_view> asked, found;
    for (const Operand& item : items) asked.insert(text_of(item));
    std::vector<double> table(column.words.size());
    for (const auto& spellings : {column.words, column.aliases}) {
      for (std::size_t i = 0; i < spellings.size(); ++i) {
        if (!asked.contains(spellings[i])) continue;
        found.insert(spellings[i]);
        table[i] = 1;
      }
    }
    std::vector<std::string_view> known(column.words.begin(), column.words.end());
    std::erase(known, "");
    constexpr std::size_t kMostNotes = 20;
    for (const std::string_view word : asked) {
      if (!found.contains(word) && notes_.size() < kMostNotes)
        notes_.push_back(unknown_name(text_of(subject), word, known));
    }
    return looked_up(column, std::move(table));
  }

  Program nearness(Operand& reach, Operand& targets) const {
    const double distance = constant(reach, "the distance");
    if (!(distance >= 0 && distance < 1e100)) refuse(reach, "the distance must be 0 or more");
    const std::vector<Sphere>& spheres = columns_.particles().spheres;
    return reading(within(distance, condition(targets).mask(spheres.size()), spheres));
  }

  Program residues_of(const Term& term, Operand& atoms) const {
    const Particles& particles = columns_.particles();
    if (particles.property("resid") == nullptr) refuse({&term}, "byres needs the column resid");
    return reading(with_whole_residues(condition(atoms).mask(particles.spheres.size()), particles));
  }

  const Expression& expression_;
  const ColumnSet& columns_;
  std::vector<std::string>& notes_;
};

}  // namespace

Mask selected_by(const Expression& condition, const ColumnSet& columns,
                 std::vector<std::string>& notes) {
  Compiler compiler(condition, columns, notes);
  Compiler::Operand whole = compiler.whole();
  return compiler.condition(whole).mask(columns.particles().spheres.size());
}

Evaluated evaluate(const Expression& expression, const ColumnSet& columns,
                   std::vector<std::string>& notes) {
  Compiler compiler(expression, columns, notes);
  Compiler::Operand whole = compiler.whole();
  const Program program = compiler.number(whole);
  return {program.numbers(columns.particles().spheres.size()),
          whole.kind == ColumnView::Kind::kTruths};
}

}  // namespace spherelab
