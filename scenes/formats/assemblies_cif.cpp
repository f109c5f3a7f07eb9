#include <algorithm>

#include "scenes/formats/assemblies.h"
#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

using Operations = std::map<std::string, Transform, std::less<>>;

/// More than any virus has, and few enough to hold.
constexpr std::size_t kMostTransforms = 1U << 17;

Operations operations_in(const CifBlock& block) {
  const std::string prefix = kAssemblyTags[1];
  const CifColumn& ids = column_in(block, prefix + "id");
  Operations operations;
  for (std::size_t row = 0; row < ids.size(); ++row) {
    const auto three = [&](const std::string& stem) {
      const auto at = [&](int i) {
        const std::string tag = fmt::format("{}{}[{}]", prefix, stem, i);
        return parse_number(tag, column_in(block, tag)[row]);
      };
      return Vec3d{at(1), at(2), at(3)};
    };
    operations[std::string(ids[row])] = {
        {three("matrix[1]"), three("matrix[2]"), three("matrix[3]")}, three("vector")};
  }
  return operations;
}

/// From a list such as "1,5,11-20,X0".
std::vector<Transform> listed(std::string_view list, const Operations& operations) {
  std::vector<Transform> transforms;
  const auto add = [&](std::string_view id) {
    const auto found = operations.find(id);
    if (found == operations.end()) throw InputError("there is no operation {}", in_quotes(id));
    if (transforms.size() == kMostTransforms) throw InputError("there are too many operations");
    transforms.push_back(found->second);
  };
  for (const std::string_view item : split(list, ',')) {
    const std::vector<std::string_view> ends = split(item, '-');
    if (ends.size() != 2 || operations.contains(trim(item))) {
      add(trim(item));
      continue;
    }
    const auto end = [&](std::size_t i) {
      return parse_whole("an operation", trim(ends[i]), 0, INT32_MAX);
    };
    for (std::uint32_t id = end(0); id <= end(1); ++id) add(std::to_string(id));
  }
  return transforms;
}

Transform after(const Transform& second, const Transform& first) {
  Transform both{{}, second(first.shift)};
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3d row = second.rows[i];
    both.rows[i] = first.rows[0] * row.x + first.rows[1] * row.y + first.rows[2] * row.z;
  }
  return both;
}

/// In "(1-60)(61-88)", each of the second list is followed by each of the first. gemmi 0.5 would
/// read only the first, and so leave out most of a large virus.
std::vector<Transform> transforms_of(std::string_view expression, const Operations& operations) {
  std::vector<Transform> transforms;
  for (std::string_view list : split(expression, ')')) {
    list = trim(list.substr(list.find('(') + 1));
    if (list.empty()) continue;
    std::vector<Transform> inner = listed(list, operations);
    if (transforms.empty()) {
      transforms = std::move(inner);
      continue;
    }
    if (transforms.size() * inner.size() > kMostTransforms)
      throw InputError("there are too many operations");
    std::vector<Transform> products;
    for (const Transform& second : transforms) {
      for (const Transform& first : inner) products.push_back(after(second, first));
    }
    transforms = std::move(products);
  }
  return transforms;
}

}  // namespace

std::vector<BiologicalAssembly> assemblies_in(const CifBlock& block) {
  const std::string prefix = kAssemblyTags[0];
  const CifColumn& names = column_in(block, prefix + "assembly_id");
  std::vector<BiologicalAssembly> assemblies;
  const Operations operations = operations_in(block);
  std::size_t count = 0;
  for (std::size_t row = 0; row < names.size(); ++row) {
    auto assembly = std::ranges::find(assemblies, names[row], &BiologicalAssembly::name);
    if (assembly == assemblies.end())
      assembly = assemblies.insert(assembly, {std::string(names[row]), "subchain", {}});
    BiologicalAssembly::Generator& generator = assembly->generators.emplace_back();
    for (const std::string_view chain : split(column_in(block, prefix + "asym_id_list")[row], ','))
      generator.chains.emplace_back(trim(chain));
    std::string expression(column_in(block, prefix + "oper_expression")[row]);
    std::erase(expression, '\n');
    generator.transforms = transforms_of(expression, operations);
    if (count += generator.transforms.size(); count > kMostTransforms)
      throw InputError("there are too many operations");
  }
  return assemblies;
}

}  // namespace spherelab
