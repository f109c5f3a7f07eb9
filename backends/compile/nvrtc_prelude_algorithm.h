#pragma once

// What device code uses of <algorithm>. libcu++ has no public header for it.

namespace std {

template <class T>
constexpr const T& min(const T& a, const T& b) {
  return b < a ? b : a;
}

template <class T>
constexpr const T& max(const T& a, const T& b) {
  return a < b ? b : a;
}

template <class T>
constexpr T min(initializer_list<T> values) {
  T least = *values.begin();
  for (const T& value : values) least = std::min(least, value);
  return least;
}

template <class T>
constexpr T max(initializer_list<T> values) {
  T most = *values.begin();
  for (const T& value : values) most = std::max(most, value);
  return most;
}

// The empty packs make these give way to libcu++'s, where `using namespace std` shows both.

template <class T, class... None>
constexpr const T& clamp(const T& value, const T& low, const T& high, None...) {
  static_assert(sizeof...(None) == 0, "clamp takes no comparison under NVRTC");
  return std::min(std::max(value, low), high);
}

template <class T, class... None>
constexpr void swap(T& a, T& b, None...) {
  static_assert(sizeof...(None) == 0);
  T kept = static_cast<T&&>(a);
  a = static_cast<T&&>(b);
  b = static_cast<T&&>(kept);
}

}  // namespace std
