#include <nnc/eval/bootstrap.hpp>
#include <nnc/eval/compare.hpp>
#include "stats/oracle.hpp"

namespace scores_tests {
using namespace nnc;

TEST_CASE("scores agree with scikit-learn, with one label never predicted and another never gold") {
    const Scores scores = score(oracle::labels("labels.gold"), oracle::labels("labels.first"));
    oracle::check("score.accuracy", {scores.accuracy});
    oracle::check("score.weighted", {scores.weighted.precision, scores.weighted.recall, scores.weighted.f1});
    oracle::check("score.macro", {scores.macro.precision, scores.macro.recall, scores.macro.f1});
    oracle::check("score.confusion", as_sample(std::span(scores.confusion.data(), as_size(scores.confusion.size()))));
    Sample classes;
    for (const auto& one : scores.classes) {
        classes.insert(classes.end(), {one.precision, one.recall, one.f1, static_cast<double>(one.support)});
    }
    oracle::check("score.classes", classes);
    CHECK_ERROR(score({}, {}), "no rows");
    CHECK_ERROR(score({1, 2}, {1}), "one prediction for each");
}

TEST_CASE("McNemar's test counts the rows that only one system gets right") {
    const McNemar test = mcnemar({0, 0, 1, 1, 2, 2}, {0, 0, 1, 0, 0, 2}, {0, 1, 0, 1, 1, 0});
    CHECK(test.only_first == 3);
    CHECK(test.only_second == 1);
}

TEST_CASE("the paired bootstrap agrees with SciPy's on scikit-learn's F1, at any thread count") {
    const Labels gold = oracle::labels("labels.gold");
    const Labels first = oracle::labels("labels.first");
    const Labels second = oracle::labels("labels.second");
    for (const auto& [name, average] : {std::pair{"weighted", Average::weighted}, {"macro", Average::macro}}) {
        const PairedBootstrap bootstrap{.average = average};
        const F1Difference ours = bootstrap.test(gold, first, second);
        const Sample theirs = oracle::numbers(text("bootstrap.", name));
        CHECK(ours.difference == doctest::Approx(theirs[0]).epsilon(1e-12));
        // About four standard errors of the two simulations.
        const double width = theirs[2] - theirs[1];
        CHECK(std::abs(ours.low - theirs[1]) < 0.05 * width);
        CHECK(std::abs(ours.high - theirs[2]) < 0.05 * width);
        CHECK(std::abs(ours.p - theirs[3]) < 4 * std::sqrt(theirs[3] / 2800));
        const ThreadLimit alone(1);
        CHECK(bootstrap.test(gold, first, second).low == ours.low);
    }
    const F1Difference none = PairedBootstrap{.draws = 100}.test(gold, first, first);
    CHECK(none.p == 1);
    CHECK(none.high == 0);
    CHECK(PairedBootstrap{.draws = 99}.test(gold, first, gold).p == 0.01);
    CHECK_ERROR(PairedBootstrap{}.test(gold, first, {1}), "one prediction for each");
}

}  // namespace scores_tests
