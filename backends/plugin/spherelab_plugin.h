#pragma once

// The whole interface between spherelab and a plugin backend. It is C, so that the two need not
// share a compiler, and it has no kernel in it: one cannot be launched from outside its library.

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

/// Goes up with every change of this file's types.
#define SPHERELAB_PLUGIN_VERSION 1

typedef struct SpherelabOptions {
  int32_t fmad, ftz, prec_div, prec_sqrt;  ///< As nvcc's flags. Strict is 0, 0, 1, 1.
  uint32_t block_width, block_height;      ///< 0 unless the variant gives them.
  uint32_t max_registers;                  ///< Likewise.
  int32_t records;                         ///< Asks for a build with SPHERELAB_RECORDS.
} SpherelabOptions;

/// Where the pointers in the parameters lead.
enum { SPHERELAB_ON_HOST = 0, SPHERELAB_ON_CUDA = 1 };

/// A function that returns text returns null for success, and else the reason, which must stay
/// valid until the plugin is next called.
typedef struct SpherelabPlugin {
  uint32_t version;         ///< SPHERELAB_PLUGIN_VERSION. It will always come first.
  uint32_t params_version;  ///< kParamsVersion.
  uint32_t params_size;     ///< sizeof(RenderParams).
  uint32_t runs_on;
  const char* name;  ///< Lower-case letters, digits, '-' and '_'.
  const char* compiler;

  /// Why it cannot honour these options. It must not touch a GPU.
  const char* (*objection)(const SpherelabOptions* options);

  /// Sets `state`, which the next two functions get. On CUDA, the GPU's primary context is current
  /// in all three.
  const char* (*create)(const SpherelabOptions* options, void** state);

  /// Renders the batch of a RenderParams: on CUDA by starting work on the default stream, and on
  /// the host to its end.
  const char* (*launch)(void* state, const void* params);

  void (*destroy)(void* state);
} SpherelabPlugin;

/// The one symbol that a plugin exports.
__attribute__((visibility("default"))) const SpherelabPlugin* spherelab_plugin(void);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif
