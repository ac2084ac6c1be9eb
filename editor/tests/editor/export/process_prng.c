// Windows 10 has this function in bcryptprimitives.dll, and Rust's standard library calls it.
// Wine 8 lacks it.

#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, count);
}
