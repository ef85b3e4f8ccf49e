#include <limits>
#include <nnc/core/product.hpp>
#include <nnc/core/random.hpp>
#include <nnc/detail/symmetric_eigen.hpp>
#include "simd_widths.hpp"
#include "support.hpp"

namespace symmetric_eigen_tests {
using namespace nnc;

void check_defining_equation(const Matrix<double>& matrix) {
    const Index size = matrix.rows();
    const auto pairs = detail::symmetric_eigen(matrix);
    const Matrix<double> stretched = pairs.values.asDiagonal() * pairs.vectors;
    CHECK(support::distance(multiply(pairs.vectors, matrix), stretched) <= 1e-12 * matrix.cwiseAbs().maxCoeff());
    CHECK(support::distance(gram(pairs.vectors), Matrix<double>::Identity(size, size)) < 1e-13);
    CHECK(std::is_sorted(pairs.values.begin(), pairs.values.end(), std::greater<>()));
}

TEST_CASE("eigenpairs satisfy their equation at every size and scale") {
    Random random(1);
    for (const Index size : {1, 2, 3, 9, 33, 130}) {
        const auto draws = random.normal<double>(size, size);
        for (const double scale : {1.0, 1e-200, 1e200}) check_defining_equation(scale * (draws + draws.transpose()));
    }
}

TEST_CASE("eigenpairs satisfy their equation when threads share the reduction, at each width of kernel") {
    const Matrix<double> matrix = gram(Random(4).normal<double>(700, 650));
    support::at_each_simd_width([&] { check_defining_equation(matrix); });
}

TEST_CASE("eigenpairs of singular, repeated and graded matrices") {
    Random random(2);
    check_defining_equation(Matrix<double>::Zero(5, 5));
    check_defining_equation(Matrix<double>::Identity(40, 40));
    check_defining_equation(Matrix<double>::Ones(70, 70));
    check_defining_equation(gram(random.normal<double>(4, 60)));
    for (const double ratio : {1e-3, 1e3}) {
        auto graded = random.normal<double>(50, 40);
        for (Index j = 0; j < 40; ++j) graded.col(j) *= std::pow(ratio, j);
        check_defining_equation(gram(graded));
    }
}

TEST_CASE("eigenpairs of tridiagonal matrices with very close eigenvalues") {
    // Wilkinson's matrix has them in pairs, and weakly joined copies of it in clusters.
    for (const double glue : {0.0, 1e-14, 1e-8, 1e-3, 1.0}) {
        Matrix<double> matrix = Matrix<double>::Zero(210, 210);
        for (Index i = 0; i < 210; ++i) {
            matrix(i, i) = static_cast<double>(std::abs(i % 21 - 10));
            if (i > 0) matrix(i, i - 1) = matrix(i - 1, i) = i % 21 == 0 ? glue : -1;
        }
        check_defining_equation(matrix);
        matrix.diagonal().setConstant(2);
        check_defining_equation(matrix);
    }
}

TEST_CASE("the leading eigenpairs are those of the whole, on any number of threads") {
    Matrix<double> matrix = gram(Random(3).normal<double>(500, 450));
    const auto all = detail::symmetric_eigen(matrix);
    matrix(0, 1) = std::numeric_limits<double>::quiet_NaN();  // The upper triangle is not read.
    const ThreadLimit alone(1);
    const auto some = detail::symmetric_eigen(matrix, 37);
    CHECK(support::distance(some.values, all.values.head(37)) == 0);
    CHECK(support::distance(some.vectors, all.vectors.topRows(37)) == 0);
}

TEST_CASE("symmetric_eigen refuses what has no answer") {
    Matrix<double> matrix = Matrix<double>::Ones(2, 2);
    CHECK_ERROR(detail::symmetric_eigen(matrix, 3), "does not have 3 eigenvalues");
    matrix(1, 0) = std::numeric_limits<double>::infinity();
    CHECK_ERROR(detail::symmetric_eigen(matrix), "NaN or infinity");
    CHECK_ERROR(detail::symmetric_eigen(Matrix<double>(2, 3)), "must be square");
    CHECK(detail::symmetric_eigen(Matrix<double>()).values.size() == 0);
}

}  // namespace symmetric_eigen_tests
