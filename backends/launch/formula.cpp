#include "backends/launch/formula.h"

#include <cctype>
#include <charconv>
#include <cmath>
#include <numbers>

#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

using Operation = double (*)(double, double);

struct FormulaFunction {
  std::string_view name;
  bool takes_two;
  Operation apply;
};

constexpr std::array kFormulaFunctions{
    FormulaFunction{"sqrt", false, [](double x, double) { return std::sqrt(x); }},
    FormulaFunction{"sin", false, [](double x, double) { return std::sin(x); }},
    FormulaFunction{"cos", false, [](double x, double) { return std::cos(x); }},
    FormulaFunction{"tan", false, [](double x, double) { return std::tan(x); }},
    FormulaFunction{"floor", false, [](double x, double) { return std::floor(x); }},
    FormulaFunction{"ceil", false, [](double x, double) { return std::ceil(x); }},
    FormulaFunction{"min", true, [](double x, double y) { return std::min(x, y); }},
    FormulaFunction{"max", true, [](double x, double y) { return std::max(x, y); }}};

Formula constant_formula(double number) {
  return {[number](const FormulaScope&) { return Triple{number, number, number}; }};
}

Formula combined(Operation apply, const Formula& left, const Formula& right) {
  return {[apply, first = left.value, second = right.value](const FormulaScope& scope) {
            const Triple a = first(scope);
            const Triple b = second(scope);
            return Triple{apply(a[0], b[0]), apply(a[1], b[1]), apply(a[2], b[2])};
          },
          left.is_vector || right.is_vector};
}

class FormulaParser {
 public:
  FormulaParser(std::string_view text, Variables& used) : rest_(text), used_(used) {}

  std::vector<Formula> list() {
    std::vector<Formula> formulas{sum()};
    while (takes(',')) formulas.push_back(sum());
    if (!rest_.empty()) refuse("an operator or a comma");
    return formulas;
  }

 private:
  [[noreturn]] void refuse(std::string_view wanted) const {
    throw InputError("expected {} {}", wanted,
                     rest_.empty() ? "at the end" : "at " + in_quotes(rest_));
  }

  bool takes(char sign) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void expect(char sign) {
    if (!takes(sign)) refuse(in_quotes({&sign, 1}));
  }

  Formula sum() {
    for (Formula left = product();;) {
      if (takes('+')) {
        left = combined([](double x, double y) { return x + y; }, left, product());
      } else if (takes('-')) {
        left = combined([](double x, double y) { return x - y; }, left, product());
      } else {
        return left;
      }
    }
  }

  Formula product() {
    for (Formula left = factor();;) {
      if (takes('*')) {
        left = combined([](double x, double y) { return x * y; }, left, factor());
      } else if (takes('/')) {
        left = combined([](double x, double y) { return x / y; }, left, factor());
      } else {
        return left;
      }
    }
  }

  Formula factor() {
    if (takes('-'))
      return combined([](double x, double) { return -x; }, factor(), constant_formula(0));
    if (takes('(')) {
      Formula inner = sum();
      expect(')');
      return inner;
    }
    const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0 || c == '_'; };
    const std::string_view name(rest_.begin(), std::ranges::find_if_not(rest_, is_letter));
    if (name.empty()) return number();
    rest_.remove_prefix(name.size());
    if (name == "pi") return constant_formula(std::numbers::pi);
    return takes('(') ? call(named("function", name, kFormulaFunctions))
                      : variable(named("variable", name, all_variables()));
  }

  Formula number() {
    double value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc()) refuse("a number, a name or a bracket");
    rest_ = {end, rest_.data() + rest_.size()};
    if (rest_.starts_with('f')) rest_.remove_prefix(1);  // As it stands in the user's C++.
    return constant_formula(value);
  }

  Formula call(const FormulaFunction& function) {
    const Formula first = sum();
    if (function.takes_two) expect(',');
    const Formula second = function.takes_two ? sum() : constant_formula(0);
    expect(')');
    return combined(function.apply, first, second);
  }

  Formula variable(const Variable& which) {
    used_.insert(&which);
    if (!which.is_vector || !takes('.')) return {which.value, which.is_vector};
    const std::size_t at = rest_.empty() ? rest_.npos : std::string_view("xyzrgb").find(rest_[0]);
    if (at == rest_.npos) refuse("x, y or z");
    rest_.remove_prefix(1);
    return {[&which, axis = at % 3](const FormulaScope& scope) {
      const double number = which.value(scope)[axis];
      return Triple{number, number, number};
    }};
  }

  std::string_view rest_;
  Variables& used_;
};

}  // namespace

std::vector<Formula> parse_formulas(std::string_view text, Variables& used) {
  constexpr std::size_t kLongest = 2000;  // Which also bounds the recursion.
  if (text.size() > kLongest) throw InputError("a formula has at most {} characters", kLongest);
  return FormulaParser(text, used).list();
}

}  // namespace spherelab
