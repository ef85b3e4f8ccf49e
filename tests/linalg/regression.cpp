#include <nnc/core/random.hpp>
#include <nnc/linalg/pls.hpp>
#include <nnc/linalg/ridge.hpp>
#include "support.hpp"

namespace regression_tests {
using namespace nnc;
using M = Matrix<double>;
using support::distance;

M fixture(const std::string& name) {
    const std::string all = support::contents(support::fixture("regression.txt"));
    std::istringstream in(all.substr(all.find(name + ' ') + name.size()));
    Index rows = 0, cols = 0;
    in >> rows >> cols;
    M matrix(rows, cols);
    for (Index i = 0; i < matrix.size(); ++i) in >> matrix.data()[i];
    return matrix;
}

M without(const M& matrix, Index row) {
    M rest = matrix.topRows(matrix.rows() - 1);
    rest.bottomRows(rest.rows() - row) = matrix.bottomRows(rest.rows() - row);
    return rest;
}

template <class R>
double gap_from_refits(const R& regression, const M& x, const M& y) {
    M refitted = y;
    for (Index i = 0; i < x.rows(); ++i) refitted.row(i) = regression.fit(without(x, i), without(y, i)).apply(x.row(i));
    return distance(regression.leave_one_out(x, y), refitted);
}

TEST_CASE("regressions agree with NumPy and scikit-learn") {
    for (const std::string shape : {"tall.", "wide."}) {
        const M x = fixture(shape + "x"), y = fixture(shape + "y"), fresh = fixture(shape + "new");
        CHECK(distance(LeastSquares{}.fit(x, y).apply(fresh), fixture(shape + "lstsq")) < 1e-10);
        CHECK(distance(LeastSquares{true}.fit(x, y).apply(fresh), fixture(shape + "intercept")) < 1e-10);
        CHECK(distance(Ridge{2.5, true}.fit(x, y).apply(fresh), fixture(shape + "ridge")) < 1e-10);
        CHECK(distance(Pls{4}.fit(x, y).apply(fresh), fixture(shape + "pls")) < 1e-8);
        CHECK(Ridge{}.fit(x, y).penalty == doctest::Approx(fixture(shape + "gcv")(0, 0)));
    }
}

TEST_CASE("fast leave-one-out equals refitting") {
    Random random(3);
    for (const auto& shape : {std::pair<Index, Index>{60, 25}, {12, 30}, {12, 16}, {9, 8}, {2, 3}, {5, 1}}) {
        CAPTURE(shape.first);
        CAPTURE(shape.second);
        const M x = random.normal<double>(shape.first, shape.second).array() + 0.5;
        const M y = multiply(x, random.normal<double>(x.cols(), 7)) + 2 * random.normal<double>(x.rows(), 7);
        for (const bool intercept : {false, true}) {
            CHECK(gap_from_refits(LeastSquares{intercept}, x, y) < 1e-7);
            CHECK(gap_from_refits(Ridge{0.7, intercept}, x, y) < 1e-9);
            CHECK(gap_from_refits(Ridge{.intercept = intercept}, x, y) < 1e-7);
        }
        for (const Index components : {1, 6, 50}) CHECK(gap_from_refits(Pls{components}, x, y) < 1e-6);
    }
}

TEST_CASE("a ridge fit of floats loses no digits to their conditioning or scale") {
    Random random(8);
    for (const auto& shape : {std::pair<Index, Index>{400, 60}, {400, 8}, {61, 60}, {40, 90}}) {
        for (const double independence : {1.0, 0.2, 0.03, 1e-3}) {
            for (const double size : {1.0, 1e-20, 1e20}) {
                M exact = independence * random.normal<double>(shape.first, shape.second);
                exact.colwise() += random.normal<double>(shape.first, 1).col(0);
                const Matrix<float> x = (size * exact).cast<float>();
                const Matrix<float> y = x.leftCols(5) + (size * random.normal<double>(x.rows(), 5)).cast<float>();
                for (const Ridge& ridge :
                     {Ridge{0.0}, Ridge{0.0, true}, Ridge{0.01 * size * size}, Ridge{size * size, true}}) {
                    INFO(shape.first, " rows, ", independence, ", ", size, ", ", *ridge.penalty, ", ", ridge.intercept);
                    const M wide_x = x.cast<double>(), wide_y = y.cast<double>();
                    const auto gap = [](const Matrix<float>& own, const M& truth) {
                        return (own.cast<double>() - truth).norm() / truth.norm();
                    };
                    CHECK(gap(ridge.fit(x, y).weights(), ridge.fit(wide_x, wide_y).weights()) < 1e-4);
                    CHECK(gap(ridge.leave_one_out(x, y), ridge.leave_one_out(wide_x, wide_y)) < 1e-4);
                }
            }
        }
    }
}

TEST_CASE("leave-one-out holds for an outlier and for a row with a column to itself") {
    Random random(4);
    M x = random.normal<double>(30, 6), y = random.normal<double>(30, 3);
    x.col(5).setZero();
    x(7, 5) = 2;
    y.row(3) *= 1e4;
    CHECK(gap_from_refits(LeastSquares{}, x, y) < 1e-7);
    CHECK(gap_from_refits(Ridge{}, x, y) < 1e-7);
    CHECK(gap_from_refits(Pls{3}, x, y) < 1e-4);
    CHECK(gap_from_refits(Pls{6}, x, y) < 1e-4);
}

TEST_CASE("repeated and constant columns give the fit of least norm, and PLS stops at the rank") {
    Random random(5);
    M x = random.normal<double>(40, 6);
    x.col(4) = x.col(0);
    x.col(5).setConstant(0.1);
    const M y = random.normal<double>(40, 3);
    const auto least = LeastSquares{true}.fit(x, y), pls = Pls{}.fit(x, y);
    CHECK(least.rank == 4);
    CHECK(pls.rank == 4);
    CHECK(distance(least.weights().row(0), least.weights().row(4)) < 1e-12);
    CHECK(least.weights().row(5).norm() < 1e-12);
    CHECK(distance(pls.weights(), least.weights()) < 1e-9);

    const M flat = M::Constant(40, 100, 0.1), means = y.colwise().mean().replicate(40, 1);
    CHECK(distance(Pls{}.fit(flat, y).apply(flat), means) < 1e-12);
    CHECK(distance(Ridge{.intercept = true}.fit(flat, y).apply(flat), means) < 1e-12);
    CHECK(gap_from_refits(Pls{}, flat, y) < 1e-12);
    CHECK(gap_from_refits(Ridge{.intercept = true}, flat, y) < 1e-12);
    CHECK(Pls{}.fit(x, flat).rank == 0);
}

TEST_CASE("PLS and least squares find every component of columns on very different scales") {
    Random random(6);
    M x = random.normal<double>(50, 6);
    const M plain = x, y = random.normal<double>(50, 4);
    for (Index j = 0; j < 6; ++j) x.col(j) *= std::pow(10.0, static_cast<double>(j));
    const auto map = Pls{6}.fit(x, y);
    CHECK(map.rank == 6);
    CHECK(distance(map.apply(x), LeastSquares{true}.fit(plain, y).apply(plain)) < 1e-6);
    x.col(0) *= 1e-9;
    CHECK(distance(LeastSquares{}.fit(x, y).apply(x), LeastSquares{}.fit(plain, y).apply(plain)) < 1e-12);
    CHECK(distance(LeastSquares{}.leave_one_out(x, y), LeastSquares{}.leave_one_out(plain, y)) < 1e-12);
}

TEST_CASE("a map of few rows is kept as two thin factors") {
    Random random(7);
    const M x = random.normal<double>(3, 200), y = random.normal<double>(3, 200);
    for (const auto& map : {LeastSquares{}.fit(x, y), Pls{}.fit(x, y)}) {
        REQUIRE(map.factors.size() == 2);
        CHECK(map.factors[0].cols() <= 3);
        CHECK(distance(map.apply(x), y) < 1e-9);
    }
}

TEST_CASE("regressions refuse bad input") {
    const M x = M::Identity(3, 3);
    CHECK_ERROR(Ridge{}.fit(x, M(M::Ones(2, 3))), "has 2 for 3");
    CHECK_ERROR(Pls{}.fit(M(0, 3), M(0, 3)), "at least one row");
    CHECK_ERROR(LeastSquares{}.fit(x, M(x * NAN)), "finite numbers");
    const Matrix<float> single = x.cast<float>(), spoilt = single * NAN;
    CHECK_ERROR(Ridge{1.0}.fit(single, spoilt), "finite numbers");
    CHECK_ERROR(Ridge{1.0}.leave_one_out(spoilt, single), "finite numbers");
    CHECK_ERROR(Ridge{-1.0}.fit(x, x), "not negative");
    CHECK_ERROR(Pls{0}.fit(x, x), "at least 1 component");
    CHECK_ERROR(Pls{}.leave_one_out(M(x.row(0)), M(x.row(0))), "at least 2 rows");
    CHECK_ERROR(Ridge{}.fit(x, x).apply(M::Ones(1, 4)), "cannot take vectors of 4");
}

}  // namespace regression_tests
