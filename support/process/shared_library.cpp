#include "support/process/shared_library.h"

#include <dlfcn.h>
#include <link.h>

namespace spherelab {

std::optional<SharedLibrary> SharedLibrary::open(const std::string& name, std::string& error) {
  if (void* const handle = dlopen(name.c_str(), RTLD_NOW)) return SharedLibrary(handle);
  error = dlerror();
  return std::nullopt;
}

void* SharedLibrary::address_of(const char* symbol) const { return dlsym(handle_, symbol); }

std::filesystem::path SharedLibrary::path() const {
  const link_map* entry = nullptr;
  dlinfo(handle_, RTLD_DI_LINKMAP, &entry);
  return std::filesystem::weakly_canonical(entry->l_name);
}

}  // namespace spherelab
