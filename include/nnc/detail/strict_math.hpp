#pragma once

// nnc finds bad input by testing for NaN and infinity, and its exponential and eigensolver depend on the order of their
// sums. A compiler flag that takes either away would give wrong results in silence, so it stops the build.

#if defined(__FAST_MATH__)
#error "nnc cannot be built with -ffast-math or -Ofast. Add -fno-fast-math for the files that include it."
#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "nnc cannot be built with -ffinite-math-only."
#elif defined(__ASSOCIATIVE_MATH__)
#error "nnc cannot be built with -fassociative-math or -funsafe-math-optimizations."
#elif defined(__NO_SIGNED_ZEROS__)  // g++ 12 then takes zero times infinity for zero.
#error "nnc cannot be built with -fno-signed-zeros."
#elif defined(__clang__) && __has_attribute(error)

namespace nnc::detail {

[[gnu::error("nnc cannot be built with -fassociative-math or -funsafe-math-optimizations.")]] void refuse_reordering();
[[gnu::error("nnc cannot be built with -fno-honor-nans or -fno-honor-infinities.")]] void refuse_finite_math();

/// clang has no macro for these flags, but only under them can its optimiser know these values without knowing x.
[[gnu::used]] inline void check_math_flags(double x) {
    const double one = (x + 1) - x;
    const bool is_nan = __builtin_isnan(x), is_infinite = __builtin_isinf(x);
    if (__builtin_constant_p(one)) refuse_reordering();
    if (__builtin_constant_p(is_nan) || __builtin_constant_p(is_infinite)) refuse_finite_math();
}

}  // namespace nnc::detail

#endif
