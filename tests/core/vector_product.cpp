#include <nnc/core/product.hpp>
#include <nnc/core/random.hpp>
#include <nnc/detail/vector_product.hpp>
#include "simd_widths.hpp"
#include "support.hpp"

namespace vector_product_tests {
using namespace nnc;

TEST_CASE_TEMPLATE("products with a vector equal Eigen's at every length and width", T, float, double) {
    support::at_each_simd_width([] {
        Random random(1);
        for (const Index size : {1, 7, 8, 33, 96, 215}) {
            const Matrix<T> rows = random.normal<T>(5, size), weights = random.normal<T>(1, 5);
            const Matrix<double>& wide = rows.template cast<double>();
            CHECK(std::abs(detail::precise_dot(view_row(rows, 0), view_row(rows, 1)) - wide.row(0).dot(wide.row(1))) <
                  1e-12);
            CHECK(std::abs(detail::precise_dot(rows, rows) - wide.squaredNorm()) < 1e-10);

            Vector<T> sum = Vector<T>::Ones(size);
            detail::add_rows(sum.data(), size, weights.data(), 5, rows.data(), size);
            CHECK(((sum - weights.lazyProduct(rows)).array() - 1).abs().maxCoeff() < 1e-5);
        }
    });
}

TEST_CASE("rows reach unit length although their squares overflow or vanish, and a zero row stays zero") {
    const Matrix<float> rows{{3e30F, 4e30F}, {3e-30F, 4e-30F}, {0, 0}};
    CHECK(unit_rows(rows).isApprox(Matrix<float>{{0.6F, 0.8F}, {0.6F, 0.8F}, {0, 0}}));
}

}  // namespace vector_product_tests
