#include <cmath>
#include <nnc/core/random.hpp>
#include <nnc/detail/top_eigen.hpp>
#include <nnc/io/npy.hpp>
#include <nnc/linalg/pca.hpp>
#include <nnc/linalg/truncated_svd.hpp>
#include <string>
#include "simd_widths.hpp"
#include "support.hpp"

namespace pca_tests {
using namespace nnc;
using M = Matrix<double>;
using support::distance;

detail::Eigenpairs<double> top_of_diagonal(const Vector<double>& diagonal, Index count) {
    const auto times = [&](const M& block) -> M { return diagonal.asDiagonal() * block; };
    return detail::top_eigen<double>(diagonal.size(), count, times, {.tolerance = 1e-8});
}

SparseRows<float> sparse(const M& dense) {
    SparseRows<float> rows{.cols = dense.cols()};
    for (Index i = 0; i < dense.rows(); ++i, rows.end_row()) {
        for (Index j = 0; j < dense.cols(); ++j) {
            if (dense(i, j) != 0) rows.push(j, static_cast<float>(dense(i, j)));
        }
    }
    return rows;
}

/// The largest of |a / b - 1|.
double relative_gap(const M& a, const M& b) { return distance(a.cwiseQuotient(b), M::Ones(b.rows(), b.cols())); }

TEST_CASE("top_eigen finds distinct, repeated and zero eigenvalues") {
    Vector<double> diagonal(600);
    for (Index i = 0; i < 600; ++i) diagonal[i] = 1 / (1.0 + static_cast<double>(i));
    SUBCASE("distinct") {}
    SUBCASE("repeated") { diagonal.head(7).setOnes(); }
    SUBCASE("all equal") { diagonal.setOnes(); }
    SUBCASE("rank 1") { diagonal.tail(599).setZero(); }
    SUBCASE("zero") { diagonal.setZero(); }
    SUBCASE("too close to converge early") { diagonal.setLinSpaced(1.001, 1); }
    const auto pairs = top_of_diagonal(diagonal, 10);
    CHECK(distance(pairs.values, diagonal.head(10)) < 1e-10);
    CHECK(distance(pairs.vectors * diagonal.asDiagonal(), pairs.values.asDiagonal() * pairs.vectors) < 1e-8);
    CHECK(distance(gram(pairs.vectors.transpose()), M::Identity(10, 10)) < 1e-12);
}

TEST_CASE("a sparse product equals the dense one across bands and strips, at each width of kernel") {
    Random random(5);
    const M left = (random.normal<float>(40, 5000).array() - 1).max(0).cast<double>(),
            right = random.normal<double>(5000, 53);
    support::at_each_simd_width([&] {
        CHECK(distance(detail::multiply_top(sparse(left), 40, right), multiply(left, right)) < 1e-11);
        const Matrix<float> single = detail::multiply_top(sparse(left), 40, Matrix<float>(right.cast<float>()));
        CHECK(distance(single.cast<double>(), multiply(left, right)) < 1e-3);
    });
}

TEST_CASE("the truncated SVD equals the dense solution, for tall and wide matrices") {
    Random random(1);
    M dense = random.normal<double>(520, 450).cwiseMax(1).array() - 1;
    for (Index j = 0; j < dense.cols(); ++j) dense.col(j) /= std::sqrt(1.0 + static_cast<double>(j));
    for (const Index rows : {500, 400, 30}) {
        const auto exact = detail::symmetric_eigen(gram(dense.topRows(rows)), 20);
        const auto model = TruncatedSvd{.dimension = 20, .search = {.tolerance = 1e-5}}.fit(sparse(dense), rows);
        CHECK(relative_gap(model.singular_values.cast<double>(), exact.values.cwiseSqrt()) < 1e-5);
        CHECK(distance(model.transform(sparse(dense)).cast<double>(), multiply(dense, exact.vectors.transpose())) <
              1e-3);
    }
    const TruncatedSvd svd{.dimension = 20};
    const auto shared = svd.fit(sparse(dense));
    for (const double scale : {0x1p100, 0x1p-100})
        CHECK(svd.fit(sparse(scale * dense)).components == shared.components);
    const ThreadLimit alone(1);
    CHECK(svd.fit(sparse(dense)).components == shared.components);
}

TEST_CASE("the truncated SVD stops at the rank, and refuses bad input") {
    const auto rows = sparse(M{{1, 2, 0}, {2, 4, 0}, {0, 0, 3}});
    CHECK(distance(TruncatedSvd{}.fit(rows).singular_values.cast<double>(), M{{5, 3}}) < 1e-6);
    CHECK_ERROR(TruncatedSvd{.dimension = 0}.fit(rows), "at least 1 dimension");
    CHECK_ERROR(TruncatedSvd{}.fit(rows, 4), "4 of 3 rows");
    CHECK_ERROR(TruncatedSvd{}.fit(sparse(M::Zero(2, 2))), "zeros");
    CHECK_ERROR(TruncatedSvd{}.fit(sparse(M{{1, std::nan("")}})), "NaN");
}

TEST_CASE("PCA agrees with scikit-learn") {
    for (const std::string shape : {"tall", "wide"}) {
        const auto fixture = [&](const char* part) {
            return read_npy<double>(support::fixture("pca/" + shape + '_' + part + ".npy")).rows;
        };
        const auto model = Pca{.dimension = 4}.fit(fixture("x"));
        CHECK(distance(model.components, fixture("components")) < 1e-12);
        CHECK(distance(model.transform(fixture("new")), fixture("scores")) < 1e-11);
        CHECK(distance(model.variances, fixture("variances").leftCols(4)) < 1e-11);
        CHECK(model.explained() == doctest::Approx(fixture("variances")(0, 4)).epsilon(1e-12));
        const auto single = Pca{.dimension = 4}.fit(Matrix<float>(fixture("x").cast<float>()));
        CHECK(distance(single.transform(fixture("new").cast<float>()).cast<double>(), fixture("scores")) < 1e-3);
    }
}

TEST_CASE("PCA finds planted components across panels, with and without the Gram matrix") {
    Random random(2);
    for (const auto& [rows, cols] : {std::pair(60, 45'000), {45'000, 60}, {1100, 1200}, {1200, 1100}}) {
        const M scores = random.normal<double>(rows, 3), axes = random.normal<double>(3, cols);
        const M centred = scores.rowwise() - detail::column_means(scores);
        const Matrix<float> x = (multiply(scores, axes).array() + 50).cast<float>();
        const auto model = Pca{.dimension = 3}.fit(x);
        const M rebuilt = multiply(model.transform(x), model.components).cast<double>();
        CHECK(distance(rebuilt, multiply(centred, axes)) < 1e-3);
        CHECK(model.explained() == doctest::Approx(1).epsilon(1e-5));
    }
}

TEST_CASE("PCA in single precision keeps small components beside a huge one") {
    M x = Random(3).normal<double>(12, 40);
    x.col(0) *= 1e5;
    const auto model = Pca{}.fit(Matrix<float>(x.cast<float>()));
    REQUIRE(model.components.rows() == 11);
    CHECK(relative_gap(model.variances, Pca{}.fit(x).variances) < 1e-4);
}

TEST_CASE("PCA stops at the rank, and refuses bad input") {
    const M line{{1, 1, 7}, {2, 2, 7}, {4, 4, 7}, {4, 4, 7}};
    CHECK(distance(Pca{}.fit(line).components, M{{std::sqrt(0.5), std::sqrt(0.5), 0}}) < 1e-15);
    CHECK_ERROR(Pca{}.fit(M{{1, 2}}), "at least 2 vectors");
    CHECK_ERROR(Pca{}.fit(M{{0.1, 2}, {0.1, 2}, {0.1, 2}}), "all are the same");
    CHECK_ERROR(Pca{}.fit(M{{1, 2}, {3, std::nan("")}}), "NaN");
    CHECK_ERROR(Pca{.dimension = 0}.fit(line), "at least 1 dimension");
    CHECK_ERROR(Pca{}.fit(line).transform(M{{1, 2}}), "fitted on 3 dimensions");
}

}  // namespace pca_tests
