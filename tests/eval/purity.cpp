#include <nnc/eval/purity.hpp>
#include "support.hpp"

namespace purity_tests {
using namespace nnc;
using M = Matrix<double>;

double criterion(const M& rows, const Labels& clusters, Index count) {
    M sums = M::Zero(count, rows.cols());
    for (Index i = 0; i < rows.rows(); ++i) sums.row(at(clusters, i)) += rows.row(i).normalized();
    return sums.rowwise().norm().sum();
}

TEST_CASE("purity counts the commonest class of each cluster") {
    CHECK(purity({0, 0, 0, 5, 5, 2}, {1, 1, 3, 3, 1, 1}) == doctest::Approx(4.0 / 6));
    CHECK_ERROR(purity({0}, {0, 1}), "has 1 for 2");
}

TEST_CASE("a bisection is the best of all splits, and no single move improves a clustering") {
    const M rows = Random(1).normal<double>(11, 4);
    double best = 0;
    for (Index bits = 1; bits < 1024; ++bits) {
        Labels sides;
        for (Index i = 0; i < 11; ++i) sides.push_back((bits >> i) & 1);
        best = std::max(best, criterion(rows, sides, 2));
    }
    CHECK(RepeatedBisection{.trials = 30}.fit(rows).criterion == doctest::Approx(best));

    const auto found = RepeatedBisection{.clusters = 4}.fit(rows);
    CHECK(found.criterion == doctest::Approx(criterion(rows, found.clusters, 4)));
    for (Index move = 0; move < 44; ++move) {
        Labels moved = found.clusters;
        at(moved, move / 4) = move % 4;
        CHECK(criterion(rows, moved, 4) < found.criterion + 1e-8);
    }
}

TEST_CASE("no cluster is empty, even for equal or zero rows") {
    for (const double value : {0.0, 1.0}) {
        CHECK(distinct(RepeatedBisection{.clusters = 5}.fit(M(M::Constant(5, 3, value))).clusters).size() == 5);
    }
    CHECK_ERROR(RepeatedBisection{.clusters = 4}.fit(M(M::Ones(3, 3))), "4 clusters of 3 rows");
    CHECK_ERROR(RepeatedBisection{}.fit(M(M::Constant(3, 3, NAN))), "finite");
}

TEST_CASE("planted classes are found, and noise is not") {
    Labels classes;
    M noise = Random(2).normal<double>(40, 8), planted = noise;
    for (Index i = 0; i < 40; ++i) planted(i, classes.emplace_back(i % 4)) += 12;
    const PurityTest test{.resamples = 100};
    CHECK(test.test(planted, classes).resampled_low == 1);
    const Purity found = test.test(noise, classes);
    CHECK(found.value < 0.55);
    CHECK(found.resampled_low < found.resampled_high);
    const ThreadLimit limit(1);
    CHECK(test.test(noise, classes).resampled_high == found.resampled_high);
}

TEST_CASE("a purity's interval holds it, where the paper's does not") {
    Labels classes;
    for (Index i = 0; i < 20; ++i) classes.push_back(i % 4);
    const M rows = M::Identity(20, 20) + 0.01 * Random(0).normal<double>(20, 20);
    Index outside = 0;
    for (Seed seed = 0; seed < 10; ++seed) {
        const Purity found = PurityTest{100, seed}.test(M(rows + 0.1 * Random(seed).normal<double>(20, 20)), classes);
        CHECK(found.low < found.value);
        CHECK(found.value < found.high);
        outside += found.value < found.resampled_low ? 1 : 0;
    }
    CHECK(outside > 0);

    // From SciPy's binomtest(4, 4).proportion_ci(method="wilsoncc").
    const Purity perfect = PurityTest{1}.test(M{{1, 0}, {1, 0}, {0, 1}, {0, 1}}, {0, 0, 1, 1});
    CHECK(perfect.low == doctest::Approx(0.395773));
    CHECK(perfect.high == 1);
}

TEST_CASE("a purity's interval covers the mean purity of such samples") {
    constexpr Index samples = support::slow_build ? 20 : 400;
    for (const double separation : {0.0, 1.5, 2.5, 4.0}) {
        std::vector<Purity> found;
        double expected = 0, covered = 0;
        for (Index sample = 0; sample < samples; ++sample) {
            Labels classes;
            M rows = Random(3, sample).normal<double>(20, 8);
            for (Index i = 0; i < 20; ++i) rows(i, classes.emplace_back(i % 4)) += separation;
            expected += found.emplace_back(PurityTest{50}.test(rows, classes)).value / samples;
        }
        for (const Purity& one : found) covered += one.low <= expected && expected <= one.high ? 1.0 / samples : 0;
        MESSAGE(text("mean purity ", expected, ", covered ", covered));
        CHECK(covered >= (support::slow_build ? 0.75 : 0.93));
    }
}

TEST_CASE("the random baseline for the paper's classes is the paper's") {
    const Purity random = PurityTest{}.baseline({0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3});
    CHECK(std::abs(random.value - 0.459) < 0.003);
    CHECK(random.low == doctest::Approx(7.0 / 19));
    CHECK(random.high == doctest::Approx(11.0 / 19));
    CHECK(PurityTest{10}.baseline(Random(0).permutation(60)).low == 1);
}

}  // namespace purity_tests
