#pragma once

#include <cmath>
#include <nnc/core/error.hpp>
#include <numbers>

namespace nnc::detail {

/// The chance that a standard normal variable is further from 0 than z.
inline double normal_p(double z) { return std::erfc(std::abs(z) / std::numbers::sqrt2); }

/// The z below which a standard normal variable lies with the given chance.
inline double normal_quantile(double chance) {
    require(chance > 0 && chance < 1, "a normal quantile needs a chance between 0 and 1, but got ", chance);
    const double both_tails = 2 * (chance < 0.5 ? chance : 1 - chance);
    double z = 0;
    for (int halving = 0; halving < 60; ++halving) {
        const double step = std::ldexp(32.0, -halving);
        if (normal_p(z + step) > both_tails) z += step;
    }
    return chance < 0.5 ? -z : z;
}

/// Gamma(a + 1/2) / Gamma(a). std::lgamma would lose digits for large a, and is not thread-safe.
inline double half_step_gamma_ratio(double a) {
    if (a < 150) return std::tgamma(a + 0.5) / std::tgamma(a);
    return std::sqrt(a) * std::exp(-1 / (8 * a) + 1 / (192 * a * a * a));
}

/// The continued fraction of the incomplete beta function, by Lentz's method, for x < (a + 1) / (a + b + 2).
inline double beta_fraction(double a, double b, double x) {
    double c = 1;
    double d = 1 / (1 - (a + b) * x / (a + 1));
    double fraction = d;
    const auto extend = [&](double term) {
        d = 1 / (1 + term * d);
        c = 1 + term / c;
        fraction *= c * d;
    };
    for (int step = 1; step < 10'000; ++step) {
        const double m = step;
        extend(m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)));
        extend(-(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)));
        if (std::abs(c * d - 1) < 1e-15) break;
    }
    return fraction;
}

/// The chance that Student's t with the given degrees of freedom is further from 0 than t.
inline double student_p(double t, double freedom) {
    require(freedom > 0, "the degrees of freedom must be positive, but are ", freedom);
    const double odds = t * t / freedom;
    if (std::isinf(odds)) return 0;
    const double a = freedom / 2;
    const double x = 1 / (1 + odds);
    const double front =
        std::exp(-a * std::log1p(odds)) * std::sqrt(odds * x / std::numbers::pi) * half_step_gamma_ratio(a);
    if (x < (a + 1) / (a + 2.5)) return front * beta_fraction(a, 0.5, x) / a;
    return 1 - 2 * front * beta_fraction(0.5, a, odds * x);
}

}  // namespace nnc::detail
