// Passes for the nvJitLink of an older toolkit, and for a library that is no plugin.

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int nvJitLinkVersion(unsigned* major, unsigned* minor) {
  *major = 11;
  *minor = 8;
  return 0;
}
