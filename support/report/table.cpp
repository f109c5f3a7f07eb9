#include "support/report/table.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text/numbers.h"
#include "support/text/utf8.h"

namespace spherelab {
namespace {

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; }));
}

std::string csv_cell(std::string_view given) {
  std::string text = as_utf8(given);
  // A spreadsheet takes these for a formula, even in quotes.
  if (text.find_first_of("=+-@\t\r") == 0 && !to_number(text)) text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

template <class Rows, class Escape>
Rows escaped(Rows rows, const Escape& escape) {
  for (auto& row : rows) std::transform(row.begin(), row.end(), row.begin(), escape);
  return rows;
}

}  // namespace

Table::Table(std::vector<Heading> headings) : headings_(std::move(headings)), rows_(1) {
  for (const Heading& heading : headings_) rows_[0].push_back(heading.title);
}

void Table::add(std::vector<std::string> cells) {
  cells.resize(headings_.size());
  rows_.push_back(std::move(cells));
}

Table::Rows Table::aligned(Rows rows) const {
  for (std::size_t column = 0; column < headings_.size(); ++column) {
    std::size_t width = 0;
    for (const auto& row : rows) width = std::max(width, width_of(row[column]));
    for (auto& row : rows) {
      std::string& cell = row[column];
      cell.insert(headings_[column].align == Align::kLeft ? cell.size() : 0, width - width_of(cell),
                  ' ');
    }
  }
  return rows;
}

std::string Table::as_text(std::string_view indent) const {
  std::string text;
  for (const auto& row : aligned(rows_)) {
    text += fmt::format("{}{}", indent, fmt::join(row, "  "));
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string Table::as_markdown() const {
  Rows rows = escaped(rows_, markdown_text);
  auto& rule = *rows.emplace(rows.begin() + 1);
  for (const Heading& heading : headings_)
    rule.emplace_back(heading.align == Align::kLeft ? ":--" : "--:");
  std::string text;
  for (const auto& row : aligned(rows)) text += fmt::format("| {} |\n", fmt::join(row, " | "));
  return text;
}

std::string Table::as_csv() const {
  std::string text;
  for (const auto& row : escaped(rows_, csv_cell)) text += fmt::format("{}\n", fmt::join(row, ","));
  return text;
}

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : as_utf8(text)) {
    if (std::string_view("\\|*_`<>[]&~").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c == '\n' || c == '\r' ? ' ' : c;
  }
  return escaped;
}

std::string with_digits(double value) {
  const int decimals = value >= 1000 ? 0 : value >= 100 ? 1 : value >= 1 ? 2 : 3;
  return fmt::format("{:.{}f}", value, decimals);
}

std::string with_commas(std::uint64_t count) {
  return count < 1000 ? std::to_string(count)
                      : fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

}  // namespace spherelab
