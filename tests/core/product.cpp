#include <array>
#include <nnc/core/product.hpp>
#include <nnc/core/random.hpp>
#include "simd_widths.hpp"
#include "support.hpp"

namespace product_tests {
using namespace nnc;

template <Real T>
void check_products() {
    Random random(1);
    const double tolerance = sizeof(T) == 4 ? 1e-3 : 1e-11;
    for (const auto& [m, k, n] :
         {std::array<Index, 3>{1, 1, 1}, {9, 5, 1}, {1, 7, 50}, {17, 333, 49}, {3, 0, 2}, {0, 4, 2}, {20, 30, 401}}) {
        const Matrix<T> a = random.normal<T>(m, k);
        const Matrix<T> b = random.normal<T>(k, n);
        const Matrix<T> a_turned = a.transpose();
        const Matrix<T> b_turned = b.transpose();
        Matrix<double> expected = Matrix<double>::Zero(m, n);
        for (Index cell = 0; cell < m * n; ++cell) {
            for (Index l = 0; l < k; ++l) expected(cell / n, cell % n) += a(cell / n, l) * b(l, cell % n);
        }
        CHECK(support::distance(multiply(a, b).template cast<double>(), expected) < tolerance);
        CHECK(multiply(a_turned.transpose(), b_turned.transpose()) == multiply(a, b));

        Matrix<T> framed = Matrix<T>::Ones(m + 2, n + 2);
        Matrix<double> expected_framed = framed.template cast<double>();
        detail::multiply_add(framed.block(1, 1, m, n), a, b, -2);
        expected_framed.block(1, 1, m, n) -= 2 * expected;
        CHECK(support::distance(framed.template cast<double>(), expected_framed) < tolerance);
    }
}

TEST_CASE("products equal the plain sums for every shape, storage order and register width") {
    support::at_each_simd_width([] {
        check_products<float>();
        check_products<double>();
    });
}

TEST_CASE("a symmetric product equals the general one") {
    Random random(3);
    support::at_each_simd_width([&] {
        for (const Index size : {1, 9, 50, 131, 401}) {
            const auto a = random.normal<float>(330, size);
            const Matrix<float> turned = a.transpose(), expected = multiply(turned, a);
            CHECK(gram(a) == expected);
            CHECK(gram(turned.transpose()) == expected);
        }
    });
}

TEST_CASE("a product has the same bits at any thread count") {
    Random random(2);
    const auto a = random.normal<float>(301, 400);
    const auto b = random.normal<float>(400, 130);
    const auto at_threads = [&](int threads) {
        const ThreadLimit limit(threads);
        return std::array{multiply(a, b), multiply(b.transpose(), a.transpose()), gram(b)};
    };
    const auto alone = at_threads(1);
    CHECK(alone == at_threads(3));
    CHECK(alone[2] == multiply(b.transpose(), b));
}

TEST_CASE("factors that do not fit are refused") {
    CHECK_ERROR(multiply(Matrix<float>(2, 3), Matrix<float>(2, 3)), "cannot multiply 2 x 3 by 2 x 3");
}

}  // namespace product_tests
