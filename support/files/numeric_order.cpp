#include "support/files/numeric_order.h"

#include <algorithm>
#include <set>
#include <string>
#include <tuple>

#include "support/text/lines.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// A number in a name, and the text that leads up to it. The last has only text.
struct Numeral {
  std::string_view lead, whole, fraction, spelling;
  bool is_first = false;

  bool has_exponent() const { return spelling.find_first_of("eED") != std::string_view::npos; }
};

std::size_t digits_at(std::string_view name, std::size_t at) {
  return at > name.size() ? 0
                          : std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
}

/// The texts that lead up to the first number of any name, to the second, and so on.
using NumeralLeads = std::vector<std::set<std::string_view>>;

/// In dump.5 the point only parts the words. It begins the number in t_.5, and in t.5 if another
/// name is t1.
bool ends_in_decimal_point(std::string_view lead, std::size_t column, const NumeralLeads& leads) {
  if (!lead.ends_with('.')) return false;
  lead.remove_suffix(1);
  if (lead.empty()) return column == 0;
  return std::string_view("_=-+./ ").find(lead.back()) != std::string_view::npos ||
         (column < leads.size() && leads[column].contains(lead));
}

std::vector<Numeral> numerals_in(std::string_view name, const NumeralLeads& leads) {
  std::vector<Numeral> numerals;
  const auto is_at = [&](std::size_t at, std::string_view choices) {
    return at < name.size() && choices.find(name[at]) != std::string_view::npos;
  };
  const auto fraction_at = [&](std::size_t at) {
    return is_at(at, ".,p") ? digits_at(name, at + 1) : 0;
  };
  for (std::size_t start = 0;
       (start = name.find_first_of("0123456789")) != std::string_view::npos;) {
    if (ends_in_decimal_point(name.substr(0, start), numerals.size(), leads)) --start;
    Numeral& numeral = numerals.emplace_back();
    numeral.is_first = numerals.size() == 1;
    numeral.lead = name.substr(0, start);
    numeral.whole = name.substr(start, digits_at(name, start));
    std::size_t end = start + numeral.whole.size();
    // In run2.0.25, only the last point can be a decimal one.
    if (const std::size_t places = fraction_at(end);
        places > 0 && (numeral.whole.empty() || fraction_at(end + 1 + places) == 0)) {
      numeral.fraction = name.substr(end + 1, places);
      end += 1 + places;
    }
    const std::size_t power = end + (is_at(end + 1, "+-") ? 2 : 1);
    const bool is_fortrans = is_at(end, "D") && power == end + 2 && !numeral.fraction.empty();
    if ((is_at(end, "eE") || is_fortrans) && digits_at(name, power) > 0)
      end = power + digits_at(name, power);
    numeral.spelling = name.substr(start, end - start);
    name.remove_prefix(end);
  }
  numerals.emplace_back().lead = name;
  return numerals;
}

NumeralLeads leads_in(const std::vector<std::filesystem::path>& files) {
  NumeralLeads leads;
  for (const std::filesystem::path& file : files) {
    const std::vector<Numeral> numerals = numerals_in(file.native(), {});
    leads.resize(std::max(leads.size(), numerals.size()));
    for (std::size_t i = 0; i + 1 < numerals.size(); ++i) leads[i].insert(numerals[i].lead);
  }
  return leads;
}

/// What the names together tell of the first number in each, or of the second, and so on.
class NumeralColumn {
 public:
  void add(const Numeral& numeral) {
    const std::string_view fraction = numeral.fraction;
    leads_.insert(numeral.lead);
    wholes_.insert(numeral.whole.empty() ? "0" : numeral.whole);
    if (!fraction.empty()) places_.insert(fraction.size());
    has_padding_ = has_padding_ || (fraction.size() > 1 && fraction.ends_with('0'));
    has_leading_zero_ = has_leading_zero_ || (fraction.size() > 1 && fraction.starts_with('0'));
    are_round_ = are_round_ && (fraction.size() < 2 || fraction.ends_with('5'));
    has_exponent_ = has_exponent_ || numeral.has_exponent();
  }

  /// As in run1.500 and run1.1000: decimals that end in zeros are all of one length.
  bool are_surely_counters() const {
    return has_padding_ && places_.size() > 1 && !has_leading_zero_ && !has_exponent_;
  }

  bool are_decimals() const {
    if (are_surely_counters()) return false;
    if (has_exponent_ || has_leading_zero_ || wholes_.size() > 1 || wholes_.contains("0"))
      return true;
    // One number before every point may be part of the name, as in run1.8 and run1.16.
    return are_round_ && !leads_.contains(".");
  }

  /// In dump-5 the dash only parts the words, unless another name has dump5.
  bool is_negative(const Numeral& numeral) const {
    std::string_view lead = numeral.lead;
    if (!lead.ends_with('-')) return false;
    lead.remove_suffix(1);
    if (lead.empty()) return numeral.is_first;
    return std::string_view("_=./ ").find(lead.back()) != std::string_view::npos ||
           leads_.contains(lead) || leads_.contains(std::string(lead) + '+');
  }

 private:
  std::set<std::string_view> leads_, wholes_;
  std::set<std::size_t> places_;
  bool has_padding_ = false, has_leading_zero_ = false, are_round_ = true, has_exponent_ = false;
};

using NumeralKey = std::tuple<std::string, double, double>;

enum class NumeralSense { kCounters, kLikeliest, kDecimals };

/// A number ranks among letters as a digit does.
NumeralKey key_of(const Numeral& numeral, const NumeralColumn& column, NumeralSense sense) {
  std::string lead(numeral.lead);
  if (numeral.spelling.empty()) return {lead, 0, 0};
  const bool is_negative = sense != NumeralSense::kCounters && column.is_negative(numeral);
  if (is_negative || lead.ends_with('+')) lead.pop_back();
  const auto value = [&](std::string_view text) {
    return to_number(text).value_or(0) * (is_negative ? -1 : 1);
  };
  if (sense != NumeralSense::kCounters &&
      (sense == NumeralSense::kLikeliest ? column.are_decimals() : !column.are_surely_counters())) {
    std::string spelling(numeral.spelling);
    if (!numeral.fraction.empty()) spelling[numeral.whole.size()] = '.';
    return {lead + '0', value(spelling), 0};
  }
  return {lead + '0', value(numeral.whole), value(numeral.fraction)};
}

std::vector<std::filesystem::path> in_order(const std::vector<std::filesystem::path>& files,
                                            NumeralSense sense) {
  const NumeralLeads leads = leads_in(files);
  std::vector<NumeralColumn> columns;
  for (const std::filesystem::path& file : files) {
    const std::vector<Numeral> numerals = numerals_in(file.native(), leads);
    columns.resize(std::max(columns.size(), numerals.size()));
    for (std::size_t i = 0; i + 1 < numerals.size(); ++i) columns[i].add(numerals[i]);
  }
  std::vector<std::pair<std::vector<NumeralKey>, std::filesystem::path>> keyed;
  for (const std::filesystem::path& file : files) {
    std::vector<NumeralKey> keys;
    for (const Numeral& numeral : numerals_in(file.native(), leads))
      keys.push_back(key_of(numeral, columns[keys.size()], sense));
    keyed.emplace_back(std::move(keys), file);
  }
  std::sort(keyed.begin(), keyed.end());
  std::vector<std::filesystem::path> sorted;
  sorted.reserve(keyed.size());
  for (auto& [keys, file] : keyed) sorted.push_back(std::move(file));
  return sorted;
}

}  // namespace

bool sort_numerically(std::vector<std::filesystem::path>& files) {
  files = in_order(files, NumeralSense::kLikeliest);
  return files != in_order(files, NumeralSense::kCounters) ||
         files != in_order(files, NumeralSense::kDecimals);
}

}  // namespace spherelab
