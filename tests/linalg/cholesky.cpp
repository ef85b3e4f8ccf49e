#include <nnc/core/random.hpp>
#include <nnc/detail/cholesky.hpp>
#include "support.hpp"

namespace cholesky_tests {
using namespace nnc;

TEST_CASE("the inverse Cholesky factor is lower triangular and whitens its matrix") {
    for (const Index size : {0, 1, 24, 25, 131}) {
        const auto a = gram(Random(1).normal<double>(size + 5, size));
        const auto w = detail::inverse_cholesky(a).value();
        CHECK(w.isLowerTriangular());
        CHECK(support::distance(multiply(multiply(w, a), w.transpose()), Matrix<double>::Identity(size, size)) < 1e-10);
    }
}

TEST_CASE("an indefinite matrix has no Cholesky factor") {
    Matrix<double> a = Matrix<double>::Identity(60, 60);
    a(3, 50) = a(50, 3) = 2;
    CHECK_FALSE(detail::inverse_cholesky(a).has_value());
}

}  // namespace cholesky_tests
