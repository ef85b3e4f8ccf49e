#include <algorithm>
#include <nnc/core/random.hpp>
#include <nnc/stats/correlation.hpp>
#include <nnc/stats/wilcoxon.hpp>
#include "stats/oracle.hpp"

namespace samples_tests {
using namespace nnc;

TEST_CASE("normal quantiles and Student's p agree with SciPy") {
    Sample z;
    for (const double chance : oracle::numbers("normal.chance")) z.push_back(detail::normal_quantile(chance));
    oracle::check("normal.z", z);

    Sample p = oracle::numbers("student.t");
    const Sample freedom = oracle::numbers("student.freedom");
    for (std::size_t i = 0; i < p.size(); ++i) p[i] = detail::student_p(p[i], freedom[i]);
    oracle::check("student.p", p, 1e-8);
}

TEST_CASE("quantiles, correlations and the Wilcoxon test agree with NumPy and SciPy") {
    for (const std::string name : {"small", "small_tied", "large", "large_tied"}) {
        const Sample x = oracle::numbers(name + ".x");
        const Sample y = oracle::numbers(name + ".y");
        oracle::check(name + ".moments", {mean(x), standard_deviation(x)});
        oracle::check(name + ".quantiles", quantiles(x, oracle::numbers("shares")));
        oracle::check(name + ".pearson", {pearson(x, y).r, pearson(x, y).p});
        oracle::check(name + ".spearman", {spearman(x, y).r, spearman(x, y).p});
        oracle::check(name + ".wilcoxon", {wilcoxon(x, y).statistic, wilcoxon(x, y).p});
    }
}

TEST_CASE("midranks and quantiles follow their definitions, in any order of input") {
    Random random(1);
    for (int pattern = 0; pattern < 5; ++pattern) {
        Sample values(1025);
        for (int i = 0; i < 1025; ++i) {
            const Sample choices{random.normal(), 1.0 * i, -1.0 * i, std::abs(i - 512.0), std::floor(random.normal())};
            at(values, i) = at(choices, pattern);
        }
        Sample sorted = values;
        std::sort(sorted.begin(), sorted.end());
        Sample expected;
        for (const double value : values) {
            const auto below = std::count_if(values.begin(), values.end(), [&](double x) { return x < value; });
            const auto equal = std::count(values.begin(), values.end(), value);
            expected.push_back(static_cast<double>(2 * below + equal + 1) / 2);
        }
        CHECK(midranks(values) == expected);
        CHECK(quantiles(values, {0.5, 0.25, 0.75, 1}) == Sample{sorted[512], sorted[256], sorted[768], sorted[1024]});
    }
}

TEST_CASE("a correlation is free of scale, and undefined for a constant") {
    CHECK(pearson({1e200, 2e200, 4e200}, {1e-200, 3e-200, 2e-200}).r ==
          doctest::Approx(pearson({1, 2, 4}, {1, 3, 2}).r));
    CHECK(spearman({1, 2, 3}, {9, 4, 1}).r == -1);
    CHECK(spearman({1, 2, 3}, {9, 4, 1}).p == 0);
    CHECK(std::isnan(pearson({0.1, 0.1, 0.1}, {1, 2, 3}).r));
    CHECK(std::isnan(spearman({1, 2, 3}, {5, 5, 5}).p));
}

TEST_CASE("the Wilcoxon test tells which side is ahead, and finds nothing in equal samples") {
    const Wilcoxon test = wilcoxon({5, 6, 7, 1}, {1, 1, 8, 1});
    CHECK(test.pairs == 3);
    CHECK(test.first_above == 5);
    CHECK(test.second_above == 1);
    CHECK(wilcoxon({1, 2}, {1, 2}).p == 1);
}

TEST_CASE("what is equal but for rounding is a tie") {
    CHECK(midranks({0.1 + 0.2, 0.3, 0}) == Sample{2.5, 2.5, 1});
    CHECK(std::isnan(pearson({0.1 + 0.2, 0.3, 0.3}, {1, 2, 3}).r));
    CHECK(wilcoxon({81, 58, 68, 55, 54, 64, 53}, {82, 55, 65, 53, 53, 63, 50}).p == 0.0625);
    CHECK(wilcoxon({.81, .58, .68, .55, .54, .64, .53}, {.82, .55, .65, .53, .53, .63, .50}).p == 0.0625);
    CHECK(wilcoxon({0.1 + 0.2, 1}, {0.3, 2}).pairs == 1);
    CHECK(wilcoxon({1e-30, 0, 1e9 + 1}, {0, 2e-30, 1e9}).second_above == 2);
}

TEST_CASE("bad samples are refused") {
    CHECK(quantile(as_sample(std::vector<Index>{7}), 0.3) == 7);
    CHECK_ERROR(quantile({}, 0.5), "at least 1 value");
    CHECK_ERROR(quantile({1, 2}, 50), "from 0 to 1");
    CHECK_ERROR(pearson({1, 2}, {1, 2}), "at least 3");
    CHECK_ERROR(pearson({1, 2, 3}, {1, 2}), "paired");
    CHECK_ERROR(spearman({1, 2, std::nan("")}, {1, 2, 3}), "finite");
    CHECK_ERROR(wilcoxon({1, HUGE_VAL}, {1, 2}), "finite");
}

}  // namespace samples_tests
