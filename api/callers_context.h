#pragma once

#include <dlfcn.h>

namespace spherelab {

/// Puts back the thread's CUDA context, or else a simulation would go on with the wrong GPU.
class CallersContext {
 public:
  CallersContext() { call("cuCtxGetCurrent", &context_); }
  ~CallersContext() { call("cuCtxSetCurrent", context_); }
  CallersContext(const CallersContext&) = delete;
  CallersContext& operator=(const CallersContext&) = delete;

 private:
  /// Does nothing if nobody has loaded the driver.
  template <class Argument>
  static void call(const char* function, Argument argument) {
    void* const driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    if (driver == nullptr) return;
    if (void* const found = dlsym(driver, function))
      reinterpret_cast<int (*)(Argument)>(found)(argument);
    dlclose(driver);
  }

  void* context_ = nullptr;
};

}  // namespace spherelab
