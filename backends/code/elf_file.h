#pragma once

#include <elf.h>

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace spherelab {

bool is_elf(std::string_view bytes);

/// A view of a 64-bit ELF file, be it a cubin or host code. Damage is an InputError.
class ElfFile {
 public:
  struct Section : Elf64_Shdr {
    std::string_view name;
  };

  struct Symbol : Elf64_Sym {
    std::string_view name;

    bool is_defined() const { return st_shndx != SHN_UNDEF; }
    bool is_function() const { return ELF64_ST_TYPE(st_info) == STT_FUNC; }
  };

  explicit ElfFile(std::string_view bytes);

  const Elf64_Ehdr& header() const { return header_; }
  const std::vector<Section>& sections() const { return sections_; }

  /// The first of that name, or null.
  const Section* section(std::string_view name) const;

  std::string_view contents(const Section& section) const;

  /// Empty if there is no such section.
  std::string_view contents(std::string_view name) const;

  /// Those of SHT_SYMTAB or SHT_DYNSYM, in the order of their indices.
  std::vector<Symbol> symbols(std::uint32_t table) const;

 private:
  std::string_view linked(std::uint32_t index) const;

  std::string_view bytes_;
  Elf64_Ehdr header_;
  std::vector<Section> sections_;
  std::unordered_map<std::string_view, std::size_t> index_by_name_;
};

}  // namespace spherelab
