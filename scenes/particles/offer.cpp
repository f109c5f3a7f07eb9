#include "scenes/particles/offer.h"

#include <algorithm>

#include "scenes/particles/property_list.h"

namespace spherelab {
namespace {

void offer(Particles& particles, std::string_view name, const ReadOptions& options,
           const std::function<Property()>& make) {
  particles.column_names.emplace_back(name);
  for (const std::string& asked : options.wanted) {
    if (lower_case(asked) == lower_case(name))
      particles.properties.emplace_back(make()).name = asked;
  }
}

}  // namespace

bool is_wanted(std::string_view name, const ReadOptions& options) {
  return std::ranges::any_of(options.wanted, [&](const std::string& asked) {
    return lower_case(asked) == lower_case(name);
  });
}

void offer_numbers(Particles& particles, std::string_view name, const ReadOptions& options,
                   const std::function<std::vector<double>()>& numbers) {
  offer(particles, name, options, [&] {
    PropertyList list;
    for (const double number : numbers()) list.add_number(number);
    return std::move(list).take();
  });
}

void offer_column(Particles& particles, const Property& column, const ReadOptions& options) {
  const auto is_its = [&](const std::string& name) {
    return lower_case(name) == lower_case(column.name);
  };
  std::erase_if(particles.column_names, is_its);
  std::erase_if(particles.properties, [&](const Property& other) { return is_its(other.name); });
  offer(particles, column.name, options, [&] { return column; });
}

void offer_words(Particles& particles, std::string_view name, const ReadOptions& options,
                 std::string_view words) {
  offer(particles, name, options, [&] {
    LabelList list;
    list.add_each(words);
    return Property{{}, {}, std::move(list).take(), {}};
  });
}

}  // namespace spherelab
