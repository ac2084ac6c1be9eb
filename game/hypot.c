// glibc 2.35 gave `hypot` a new symbol version, so a program that is built there and calls it
// starts on nothing older. `cabs` computes the same, and has kept its first version.

#include <complex.h>

#pragma GCC visibility push(hidden)

double hypot(double x, double y) { return cabs(__builtin_complex(x, y)); }

float hypotf(float x, float y) { return cabsf(__builtin_complex(x, y)); }
