#pragma once

#include <algorithm>
#include <cstdlib>
#include <nnc/detail/simd.hpp>

namespace support {

#ifdef NNC_CHOOSES_SIMD
/// NNC_SIMD_BYTES=16 or 32 in the environment narrows the kernels for every test of the program.
inline const int widest_simd_bytes = [] {
    int& bytes = nnc::detail::simd_bytes();
    if (const char* limit = std::getenv("NNC_SIMD_BYTES")) bytes = std::min(bytes, std::atoi(limit));
    return bytes;
}();
#endif

/// Runs the check on each width of kernel that this build holds and this processor has.
template <class Check>
void at_each_simd_width(const Check& check) {
#ifdef NNC_CHOOSES_SIMD
    int& bytes = nnc::detail::simd_bytes();
    for (bytes = 16; bytes < widest_simd_bytes; bytes *= 2) check();
#endif
    check();
}

}  // namespace support
