#pragma once

// Enough of <iostream> for the printing operators that vector classes come with, and for the usual
// check of CUDA's errors. Nothing here is defined, so a kernel that calls any of it does not link.

void exit(int);
int cudaDeviceReset();

namespace std {

using ::exit;

template <class Char, class Traits = void>
struct basic_ostream {
  basic_ostream& operator<<(long double);
  basic_ostream& operator<<(const void*);
  basic_ostream& operator<<(basic_ostream& (*manipulator)(basic_ostream&));
};

template <class Char, class Traits = void>
struct basic_istream {
  template <class Number>
  basic_istream& operator>>(Number&);
};

using ostream = basic_ostream<char>;
using istream = basic_istream<char>;

ostream& endl(ostream&);
ostream& flush(ostream&);

// NVRTC takes an extern variable for a definition, and warns.
__device__ inline ostream cout, cerr, clog;
__device__ inline istream cin;

}  // namespace std
