#include "app/inspect/device_code.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <memory>

#include "app/inspect/code_units.h"
#include "backends/code/cubin.h"
#include "backends/code/elf_file.h"
#include "backends/code/fatbin.h"
#include "backends/code/skim_ptx.h"
#include "support/input_error.h"
#include "support/process/mapped_file.h"

namespace spherelab {
namespace {

std::string format_of_host_code(const ElfFile& elf) {
  if (elf.header().e_type == ET_REL) return "object";
  return elf.header().e_type == ET_EXEC || elf.section(".interp") != nullptr ? "executable"
                                                                             : "shared library";
}

/// <<<...>>> leaves its grid with the caller's runtime, and the stub asks its own for it.
std::vector<std::string> stranded_stubs_of(const ElfFile& library, const DeviceCode& code) {
  std::set<std::string> kernels;
  for (const CodeUnit& unit : code.units) {
    if (unit.role == CodeUnit::Role::kLoaded) kernels.merge(unit.kernels());
  }
  std::vector<std::string> stubs;
  for (const ElfFile::Symbol& symbol : library.symbols(SHT_DYNSYM)) {
    if (symbol.name == "__cudaRegisterFatBinary" && !symbol.is_defined()) return {};
    const std::string name(symbol.name);
    if (symbol.is_function() && symbol.is_defined() && kernels.contains(name))
      stubs.push_back(name);
  }
  return stubs;
}

class DeviceCodeFinder {
 public:
  explicit DeviceCodeFinder(const MappedFile& file)
      : bytes_(file.bytes()), release_([&file] { file.release(); }) {}

  DeviceCode find() && {
    read_file();
    if (!data_.empty()) code_.units.push_back({CodeUnit::Role::kData, "", std::move(data_)});
    code_.awaits_device_link = !std::ranges::includes(links_made_, links_wanted_);
    return std::move(code_);
  }

 private:
  void read_file() {
    if (is_fatbin(bytes_)) {
      code_ = {"fatbin", units_of_fatbins(bytes_, CodeUnit::Role::kLoaded, release_)};
    } else if (is_cubin(bytes_) || is_ptx_text()) {
      code_ = {is_cubin(bytes_) ? "cubin" : "PTX file",
               {{CodeUnit::Role::kLoaded, "", {image_of(bytes_)}}}};
    } else if (is_elf(bytes_)) {
      const ElfFile elf(bytes_);
      code_.format = format_of_host_code(elf);
      read_host_code(elf, bytes_, "");
      if (code_.format == "shared library") code_.stranded_stubs = stranded_stubs_of(elf, code_);
    } else if (bytes_.starts_with("!<arch>\n")) {
      code_.format = "static library";
      read_archive();
    } else if (bytes_.starts_with("!<thin>\n")) {
      throw InputError("it is a thin archive, which only names its objects; inspect those");
    } else {
      code_.format = "file";
      code_.has_host_code = true;
      data_ = images_among(bytes_, release_);
      if (data_.empty()) {
        throw InputError(
            "it is not an executable, library, object, fatbin, cubin or PTX; for CUDA source, use "
            "spherelab kernel --kernel");
      }
    }
  }

  bool is_ptx_text() const {
    const std::string_view head = bytes_.substr(0, 1 << 16);
    return ptx_origin(head.substr(0, head.find('\0'))).ptx_version > 0;
  }

  void read_host_code(const ElfFile& elf, std::string_view bytes, const std::string& member) {
    code_.has_host_code = true;
    for (const ElfFile::Section& section : elf.sections()) {
      const bool is_relocatable = section.name == "__nv_relfatbin";
      if (is_relocatable || section.name == ".nv_fatbin") {
        const auto role = is_relocatable ? CodeUnit::Role::kRelocatable : CodeUnit::Role::kLoaded;
        for (CodeUnit& unit : units_of_fatbins(elf.contents(section), role, release_)) {
          if (!member.empty()) unit.name = member;
          code_.units.push_back(std::move(unit));
        }
      } else if (section.sh_type == SHT_PROGBITS && (section.sh_flags & SHF_ALLOC) != 0) {
        add_data(elf.contents(section));
      }
    }
    if (elf.sections().empty()) add_data(bytes);

    for (const ElfFile::Symbol& symbol :
         elf.symbols(elf.header().e_type == ET_REL ? SHT_SYMTAB : SHT_DYNSYM)) {
      if (symbol.name.starts_with("__cudaRegisterLinkedBinary"))
        (symbol.is_defined() ? links_made_ : links_wanted_).emplace(symbol.name);
    }
  }

  void add_data(std::string_view bytes) {
    std::ranges::move(images_among(bytes, release_), std::back_inserter(data_));
  }

  void read_archive() {
    const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
    archive_read_support_format_ar(reader.get());
    int status = archive_read_open_memory(reader.get(), bytes_.data(), bytes_.size());
    archive_entry* entry = nullptr;
    while (status == ARCHIVE_OK &&
           (status = archive_read_next_header(reader.get(), &entry)) == ARCHIVE_OK) {
      const auto size = static_cast<std::size_t>(archive_entry_size(entry));
      std::string member(std::min(size, bytes_.size()), '\0');
      const la_ssize_t count = archive_read_data(reader.get(), member.data(), member.size());
      if (static_cast<std::size_t>(count) != size) break;
      const char* const path = archive_entry_pathname(entry);
      const std::string name = path != nullptr ? path : "";
      if (is_elf(member)) blame(name, [&] { read_host_code(ElfFile(member), member, name); });
    }
    if (status != ARCHIVE_EOF) throw InputError("it is a cut-off or damaged archive");
  }

  std::string_view bytes_;
  ReleasePages release_;
  DeviceCode code_;
  std::vector<FoundImage> data_;
  std::set<std::string> links_wanted_, links_made_;
};

}  // namespace

std::set<std::string> CodeUnit::kernels() const {
  std::set<std::string> names;
  for (const FoundImage& image : images) {
    for (const KernelInfo& kernel : image.kernels) names.insert(kernel.name);
  }
  return names;
}

DeviceCode find_device_code(const std::filesystem::path& path) {
  const MappedFile file(path);
  return blame(path.string(), [&] { return DeviceCodeFinder(file).find(); });
}

}  // namespace spherelab
