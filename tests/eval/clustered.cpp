#include <nnc/core/random.hpp>
#include <nnc/eval/clustered.hpp>
#include <nnc/eval/compare.hpp>
#include "stats/oracle.hpp"

namespace clustered_tests {
using namespace nnc;

constexpr std::array measures{Measure::accuracy, Measure::weighted_f1, Measure::macro_f1};

Sample numbers(const std::string& name) { return oracle::numbers(name, "clustered.txt"); }
Labels labels(const std::string& name) { return oracle::labels(name, "clustered.txt"); }
void check(const std::string& name, const Sample& ours) { oracle::check(name, ours, 1e-7, "clustered.txt"); }
Sample figures(const Difference& found) { return {found.difference, found.low, found.high, found.p}; }

/// Every other row is in capitals.
Part recorded_part() {
    Part part{.labels = labels("gold")};
    const Labels modifiers = labels("modifier"), heads = labels("head");
    for (std::size_t i = 0; i < heads.size(); ++i) {
        part.compounds.push_back(
            {text(i % 2 == 0 ? "m" : "M", modifiers[i]), text(i % 2 == 0 ? "öl" : "ÖL", heads[i])});
    }
    return part;
}

/// Row i has the modifier i % modifiers and the head i % heads. Its gold label is 0.
Part cyclic_part(Index rows, Index modifiers, Index heads) {
    Part part{.labels = Labels(as_size(rows))};
    for (Index i = 0; i < rows; ++i) part.compounds.push_back({text('m', i % modifiers), text('h', i % heads)});
    return part;
}

TEST_CASE("the clustered tests agree with brute force on scikit-learn's scores, and with statsmodels") {
    const Part part = recorded_part();
    const ClusteredTest test;
    const Labels first = labels("first"), second = labels("second");
    check("accuracy", figures(test.test(part, first, second)));
    check("statsmodels", {test.test(part, first, second).p});
    check("weighted", figures(test.test(part, first, second, Measure::weighted_f1)));
    check("macro", figures(test.test(part, first, second, Measure::macro_f1)));
    check("ranks", figures(test.ranks(part.compounds, numbers("x"), numbers("y"))));
    const Correlation rho = test.spearman(part.compounds, numbers("x"), numbers("y"));
    check("spearman", {rho.r, rho.p});
    const Labels right = labels("right");
    const Estimate slope = test.slope(part.compounds, numbers("rating"), {right.begin(), right.end()});
    check("slope", {slope.value, slope.standard_error, slope.p});
}

TEST_CASE("with no word shared, the clustered test of accuracy is McNemar's") {
    const Part part = cyclic_part(20'000, 20'000, 20'000);
    Labels first = part.labels, second = part.labels;
    std::fill_n(first.begin(), 130, 1);
    std::fill_n(second.rbegin(), 100, 1);
    CHECK(std::abs(ClusteredTest{}.test(part, first, second).p - mcnemar(part.labels, first, second).p) < 1e-4);
}

TEST_CASE("repeating rows earns no star") {
    const Part once = cyclic_part(4, 4, 4), repeated = cyclic_part(20, 4, 4);
    for (const Labels& first : {Labels{1, 1, 1, 0}, Labels{1, 1, 1, 1}}) {
        const Labels second{0, 0, 0, 1 - first[3]};
        Labels firsts, seconds;
        for (std::size_t i = 0; i < 20; ++i) {
            firsts.push_back(first[i % 4]);
            seconds.push_back(second[i % 4]);
        }
        CHECK(mcnemar(repeated.labels, firsts, seconds).p < 0.05);
        for (const Measure measure : measures) {
            const double p = ClusteredTest{}.test(repeated, firsts, seconds, measure).p;
            CHECK(p > 0.1);
            CHECK(p == doctest::Approx(ClusteredTest{}.test(once, first, second, measure).p));
        }
    }
}

TEST_CASE("the clustered tests on too little evidence") {
    const ClusteredTest test;
    const Part many = cyclic_part(200, 200, 50);
    const Labels wrong(200, 1);
    Labels wrong_on_four = many.labels;
    std::fill_n(wrong_on_four.begin(), 4, 1);
    for (const Measure measure : measures) {
        const Difference same = test.test(many, wrong_on_four, wrong_on_four, measure);
        CHECK(same.difference == 0);
        CHECK(same.p == 1);
        CHECK(test.test(many, wrong_on_four, many.labels, measure).p >= 0.125);
        CHECK(test.test(many, wrong, many.labels, measure).p < 1e-6);
        CHECK(figures(test.test(cyclic_part(200, 200, 1), wrong, many.labels, measure)) == Sample{1, -1, 1, 1});
        CHECK(test.test(cyclic_part(200, 5, 200), wrong, many.labels, measure).p > 0.05);
        CHECK(test.test(cyclic_part(1, 1, 1), {1}, {0}, measure).p == 1);
    }
    const Compounds four = cyclic_part(4, 4, 2).compounds;
    CHECK(test.ranks(four, {0.3, 1, 1, 9}, {0.1 + 0.2, 1, 1, 2}).difference == -0.25);
    CHECK(std::isnan(test.spearman(four, {1, 2, 3, 4}, {5, 5, 5, 5}).p));
    CHECK(std::isnan(test.spearman({}, {}, {}).r));
    CHECK(std::isnan(test.slope({}, {}, {}).value));
    CHECK(std::isnan(test.slope(four, {1, 2, 3, 4}, {false, false, true, true}).p));
    const Estimate of_two_heads = test.slope(four, {1, 2, 1, 2}, {false, false, true, true});
    CHECK(std::isinf(of_two_heads.standard_error));
    CHECK(of_two_heads.p > 0.4);

    CHECK_ERROR(test.test({four, {0}}, {0}, {0}), "the compound of each row");
    CHECK_ERROR(test.test(many, wrong, {0}), "one prediction for each");
    CHECK_ERROR(test.ranks(four, {1, 2, 3, 4}, {1, 2, 3, std::nan("")}), "finite");
    CHECK_ERROR(ClusteredTest{95}.test(many, wrong, wrong), "between 0 and 1");
}

TEST_CASE("a clustered interval holds its estimate, agrees with p, and turns round with the systems") {
    for (Index run = 0; run < 300; ++run) {
        Random random(0, run);
        Part part;
        Labels first, second;
        const double heads = 1 + 60 * random.uniform(), skew = 1 + 4 * random.uniform(), skill = random.uniform();
        for (Index rows = 1 + random.below(150); rows > 0; --rows) {
            const auto head = static_cast<Index>(heads * std::pow(random.uniform(), skew));
            part.compounds.push_back({text(random.below(90)), text(head)});
            const Label gold = part.labels.emplace_back(random.below(3));
            first.push_back(head == 0 ? gold : random.below(4));
            second.push_back(random.uniform() < skill ? gold : random.below(4));
        }
        const ClusteredTest test{run % 2 == 0 ? 0.95 : 0.8};
        const Measure measure = at(measures, run % 3);
        const Difference found = test.test(part, first, second, measure);
        CHECK(found.low <= found.difference);
        CHECK(found.difference <= found.high);
        CHECK((found.low > 0 || found.high < 0) == (found.p < 1 - test.confidence));
        const Difference turned = test.test(part, second, first, measure);
        CHECK(turned.p == doctest::Approx(found.p));
        CHECK(turned.low == doctest::Approx(-found.high));
    }
}

}  // namespace clustered_tests
