#include <bit>
#include <nnc/stats/corrections.hpp>
#include <nnc/stats/logistic.hpp>
#include <nnc/stats/mcnemar.hpp>
#include <nnc/stats/stochastic_order.hpp>
#include "stats/oracle.hpp"

namespace significance_tests {
using namespace nnc;

TEST_CASE("each variant of McNemar's test agrees with statsmodels or SciPy, and gives p = 1 for equal counts") {
    const Labels counts = oracle::labels("mcnemar.counts");
    for (const auto& [name, variant] : {std::pair{"chi_square", McNemarVariant::chi_square},
                                        {"corrected", McNemarVariant::corrected},
                                        {"exact", McNemarVariant::exact},
                                        {"mid_p", McNemarVariant::mid_p}}) {
        Sample ours;
        for (std::size_t i = 0; i < counts.size(); i += 2) {
            const McNemar test = mcnemar(counts[i], counts[i + 1], variant);
            ours.insert(ours.end(), {test.statistic, test.p});
        }
        oracle::check(text("mcnemar.", name), ours);
        CHECK(mcnemar(0, 0, variant).p == 1);
        CHECK(mcnemar(7, 7, variant).p == 1);
    }
    CHECK_ERROR(mcnemar(-1, 3), "negative");
}

TEST_CASE("Bonferroni and Holm agree with statsmodels") {
    const Sample p = oracle::numbers("corrections.p");
    oracle::check("corrections.bonferroni", bonferroni(p));
    oracle::check("corrections.holm", holm(p));
    oracle::check("corrections.bonferroni_of_12", bonferroni(p, 12));
    oracle::check("corrections.holm_of_12", holm(p, 12));
    CHECK_ERROR(holm(p, 3), "cannot hold");
    CHECK_ERROR(bonferroni({1.5}), "from 0 to 1");
    CHECK_ERROR(holm({0.5, std::nan("")}), "from 0 to 1");
}

TEST_CASE("Holm's correction meets its definition, however many values stay below 1") {
    Random random(0);
    for (const double power : {0.0, 1.0, 4.0, 40.0}) {
        for (const std::size_t size : {0U, 1U, 2U, 7U, 300U}) {
            Sample p(size);
            for (double& value : p) value = std::pow(static_cast<double>(random.below(200)) / 200, power);
            Sample expected(size);
            for (const double lower : p) {
                const auto left = std::count_if(p.begin(), p.end(), [&](double other) { return other >= lower; });
                const double bound = std::min(1.0, lower * static_cast<double>(left));
                for (std::size_t i = 0; i < size; ++i) expected[i] = std::max(expected[i], p[i] >= lower ? bound : 0);
            }
            CHECK(holm(p) == expected);
        }
    }
}

Matrix<double> columns(const Sample& values, Index count = 1) {
    return Eigen::Map<const Matrix<double>>(values.data(), std::ssize(values) / count, count);
}

TEST_CASE("logistic regression agrees with statsmodels on unscaled predictors") {
    const Labels y = oracle::labels("logistic.y");
    const auto fit = logistic_regression(columns(oracle::numbers("logistic.x"), 3), {y.begin(), y.end()});
    REQUIRE(fit.status == LogisticStatus::converged);
    Sample ours{fit.intercept.value, fit.intercept.standard_error, fit.intercept.p};
    for (const Estimate& slope : fit.slopes) ours.insert(ours.end(), {slope.value, slope.standard_error, slope.p});
    oracle::check("logistic.fit", ours, 1e-7);
}

TEST_CASE("logistic regression on many copies of the rows has the same slopes at any thread count") {
    constexpr Index copies = 100;
    const Matrix<double> x = columns(oracle::numbers("logistic.x"), 3);
    const Labels y = oracle::labels("logistic.y");
    std::vector<bool> outcomes;
    for (Index copy = 0; copy < copies; ++copy) outcomes.insert(outcomes.end(), y.begin(), y.end());
    const auto slope = [&](int threads) {
        const ThreadLimit limit(threads);
        return logistic_regression<double>(x.replicate(copies, 1), outcomes).slopes[0];
    };
    const Estimate once = logistic_regression(x, {y.begin(), y.end()}).slopes[0];
    const Estimate many = slope(1);
    CHECK(many.value / once.value == doctest::Approx(1));
    CHECK(once.standard_error / many.standard_error == doctest::Approx(10));
    CHECK(slope(3).value == many.value);
}

TEST_CASE("logistic regression flags data that have no estimate, and gives no p-value") {
    const std::vector<bool> y{false, false, false, true, true, true};
    const auto status = [&](const Sample& x, Index count = 1) {
        const LogisticFit fit = logistic_regression(columns(x, count), y);
        CHECK(std::isnan(fit.slopes.front().p) == (fit.status != LogisticStatus::converged));
        return fit.status;
    };
    CHECK(status({1, 2, 3, 4, 5, 6}) == LogisticStatus::separable);
    CHECK(status({1, 2, 3, 3, 5, 6}) == LogisticStatus::separable);
    CHECK(status({0, 0, 0, 0, 0, 1}) == LogisticStatus::separable);
    CHECK(status({1, 2, 3.001, 3, 5, 6}) == LogisticStatus::converged);
    CHECK(status({2, 2, 2, 2, 2, 2}) == LogisticStatus::collinear);
    CHECK(status({1, 3, 5, 11, 2, 5, 4, 9, 1, 3, 7, 15}, 2) == LogisticStatus::collinear);
    CHECK(logistic_regression(columns({1, 2, 3}), {true, true, true}).status == LogisticStatus::separable);
    CHECK_ERROR(status({1, 2}), "one outcome a row");
    CHECK_ERROR(status({1, 2, 3, 4, 5, HUGE_VAL}), "finite");
}

TEST_CASE("Almost Stochastic Order agrees with an exact integral in NumPy, and roughly with deepsig") {
    const Sample a = oracle::numbers("order.a");
    const Sample b = oracle::numbers("order.b");
    const AlmostStochasticOrder order{.draws = 20'000};
    const auto result = order.test(a, b);
    oracle::check("order.violation", {result.violation});
    oracle::check("order.deepsig", {result.violation}, 0.02);
    oracle::check("order.bound", {result.bound}, 0.02);
    CHECK(order.test(b, a).violation == doctest::Approx(1 - result.violation));
    CHECK(AlmostStochasticOrder{.comparisons = 8}.test(a, b).bound > result.bound);
    const ThreadLimit alone(1);
    CHECK(order.test(a, b).bound == result.bound);
}

TEST_CASE("the rank-sum test behind Almost Stochastic Order meets its definition, ties included") {
    Random random(0);
    for (Index size = 2; size <= 9; ++size) {
        Sample pooled(11);
        for (double& value : pooled) value = static_cast<double>(random.below(7));
        const Sample ranks = midranks(pooled);
        const double observed = std::accumulate(ranks.begin(), ranks.begin() + size, 0.0);
        double below = 0, above = 0, all = 0;
        for (unsigned subset = 0; subset < 2048; ++subset) {
            if (std::popcount(subset) != size) continue;
            double sum = 0;
            for (unsigned i = 0; i < 11; ++i) sum += ((subset >> i) & 1U) * ranks[i];
            below += sum <= observed ? 1 : 0;
            above += sum >= observed ? 1 : 0;
            ++all;
        }
        const auto middle = pooled.begin() + size;
        CHECK(AlmostStochasticOrder{}.test({pooled.begin(), middle}, {middle, pooled.end()}).p ==
              doctest::Approx(std::min(1.0, 2 * std::min(below, above) / all)));
    }
}

TEST_CASE("Almost Stochastic Order keeps its confidence for any number of runs, and finds a real gain") {
    constexpr Index trials = support::slow_build ? 40 : 1000;
    for (const Index size : {2, 3, 4, 5, 6, 8, 10, 30, 80}) {
        double by_bound = 0, either = 0, in_family = 0, found = 0;
        for (Index trial = 0; trial < trials; ++trial) {
            Random random(static_cast<Seed>(size), trial);
            Sample first, second, ahead;
            for (Index i = 0; i < size; ++i) {
                first.push_back(random.normal());
                second.push_back(random.normal());
                ahead.push_back(first.back() + 2);
            }
            const AlmostStochasticOrder order{.draws = 50}, of_five{.comparisons = 5, .draws = 50};
            const StochasticOrder same = order.test(first, second);
            by_bound += same.bound < 0.5 ? 1 : 0;
            either += same.better || order.test(second, first).better ? 1 : 0;
            in_family += of_five.test(first, second).better ? 1 : 0;
            found += order.test(ahead, second).better ? 1 : 0;
        }
        MESSAGE(text(size, " runs, of ", trials, " trials: the bound alone ", by_bound, ", either better ", either,
                     ", a gain of 2 deviations found ", found));
        CHECK(either <= (support::slow_build ? 0.15 : 0.07) * trials);
        CHECK(in_family <= (support::slow_build ? 0.05 : 0.014) * trials);
        if (size >= 10) CHECK(found >= 0.9 * trials);
    }
}

TEST_CASE("Almost Stochastic Order at its ends") {
    CHECK(!AlmostStochasticOrder{}.test({4, 5, 6}, {1, 2, 3}).better);
    CHECK(AlmostStochasticOrder{}.test({5, 6, 7, 8}, {1, 2, 3, 4}).better);
    CHECK(!AlmostStochasticOrder{}.test({1, 2, 3, 4}, {5, 6, 7, 8}).better);
    CHECK(!AlmostStochasticOrder{.comparisons = 2}.test({5, 6, 7, 8}, {1, 2, 3, 4}).better);
    CHECK(AlmostStochasticOrder{}.test(Sample(9, 0.1 + 0.2), Sample(9, 0.3)).violation == 0.5);
    const AlmostStochasticOrder order;
    CHECK(order.test({3, 4, 5}, {1, 2}).bound == 0);
    CHECK(order.test({1, 2}, {3, 4, 5}).bound == 1);
    CHECK(order.test({1, 2, 3}, {3, 2, 1}).violation == 0.5);
    CHECK(order.test({2, 2}, {2, 2}).bound == 0.5);
    CHECK_ERROR(order.test({1}, {1, 2}), "at least 2 values");
    CHECK_ERROR(AlmostStochasticOrder{.confidence = 95}.test({1, 2}, {1, 2}), "between 0 and 1");
}

}  // namespace significance_tests
