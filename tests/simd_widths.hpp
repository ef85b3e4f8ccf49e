#pragma once

#include <nnc/detail/simd.hpp>

namespace support {

/// Runs the check on each width of kernel that this build holds and this processor has.
template <class Check>
void at_each_simd_width(const Check& check) {
#ifdef NNC_CHOOSES_SIMD
    int& bytes = nnc::detail::simd_bytes();
    const int widest = bytes;
    for (bytes = 16; bytes < widest; bytes *= 2) check();
#endif
    check();
}

}  // namespace support
