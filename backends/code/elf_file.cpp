#include "backends/code/elf_file.h"

#include "backends/code/bytes.h"

namespace spherelab {

bool is_elf(std::string_view bytes) { return bytes.starts_with(ELFMAG); }

ElfFile::ElfFile(std::string_view bytes) : bytes_(bytes), header_(value_at<Elf64_Ehdr>(bytes, 0)) {
  if (!is_elf(bytes) || header_.e_ident[EI_CLASS] != ELFCLASS64 ||
      header_.e_ident[EI_DATA] != ELFDATA2LSB) {
    throw InputError("it is not a 64-bit, little-endian ELF file");
  }
  if (header_.e_shoff == 0) return;

  // Numbers that are too large for the header are kept in the first section's.
  const auto first = value_at<Elf64_Shdr>(bytes, header_.e_shoff);
  const std::uint64_t count = header_.e_shnum != 0 ? header_.e_shnum : first.sh_size;
  for (std::uint64_t index = 0; index < count; ++index) {
    sections_.push_back({value_at<Elf64_Shdr>(bytes, header_.e_shoff + index * sizeof first), {}});
  }
  const std::string_view names =
      linked(header_.e_shstrndx == SHN_XINDEX ? first.sh_link : header_.e_shstrndx);
  for (std::size_t index = 0; index < sections_.size(); ++index) {
    sections_[index].name = string_at(names, sections_[index].sh_name);
    index_by_name_.emplace(sections_[index].name, index);
  }
}

const ElfFile::Section* ElfFile::section(std::string_view name) const {
  const auto found = index_by_name_.find(name);
  return found == index_by_name_.end() ? nullptr : &sections_[found->second];
}

std::string_view ElfFile::contents(const Section& section) const {
  if (section.sh_type == SHT_NOBITS) return {};
  return bytes_at(bytes_, section.sh_offset, section.sh_size);
}

std::string_view ElfFile::contents(std::string_view name) const {
  const Section* found = section(name);
  return found != nullptr ? contents(*found) : std::string_view();
}

std::vector<ElfFile::Symbol> ElfFile::symbols(std::uint32_t table) const {
  std::vector<Symbol> symbols;
  for (const Section& section : sections_) {
    if (section.sh_type != table) continue;
    const std::string_view entries = contents(section);
    const std::string_view names = linked(section.sh_link);
    for (std::size_t at = 0; at < entries.size(); at += sizeof(Elf64_Sym)) {
      const auto symbol = value_at<Elf64_Sym>(entries, at);
      symbols.push_back({symbol, string_at(names, symbol.st_name)});
    }
    break;
  }
  return symbols;
}

std::string_view ElfFile::linked(std::uint32_t index) const {
  if (index >= sections_.size()) throw InputError("it is damaged: it has no section {}", index);
  return contents(sections_[index]);
}

}  // namespace spherelab
