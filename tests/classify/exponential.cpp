#include <cmath>
#include <limits>
#include <nnc/detail/exponential.hpp>
#include "simd_widths.hpp"
#include "support.hpp"

namespace exponential_tests {
using namespace nnc;

TEST_CASE_TEMPLATE("the exponential is within two roundings, and stops falling at its floor", T, float, double) {
    support::at_each_simd_width([] {
        Vector<T> powers = Vector<T>::LinSpaced(1003, -70, 30);
        powers[1] = -std::numeric_limits<T>::infinity();
        Vector<T> cells = powers;
        detail::exponentiate(cells.data(), 1001, T{-2});
        T worst = 0;
        for (Index i = 0; i < 1001; ++i) {
            worst = std::max(worst, std::abs(cells[i] / std::exp(std::max(powers[i] - 2, T{-50})) - 1));
        }
        CHECK(all_finite(cells));
        CHECK(worst <= 2 * std::numeric_limits<T>::epsilon());
        CHECK(cells[1001] == powers[1001]);
    });
}

}  // namespace exponential_tests
