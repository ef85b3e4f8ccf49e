#include <algorithm>
#include <nnc/core/labels.hpp>
#include <nnc/core/random.hpp>
#include <nnc/core/vocabulary.hpp>
#include "support.hpp"

namespace basics_tests {
using namespace nnc;

TEST_CASE("distinct labels are ascending, even those that share their low bits") {
    CHECK(distinct({256, 0, 256, -256, 0, 3, 3, 512, 0}) == Labels{-256, 0, 3, 256, 512});
    CHECK(distinct({}).empty());
}

TEST_CASE("a vocabulary numbers distinct words in order of arrival") {
    Vocabulary words;
    CHECK_FALSE(words.contains(""));
    for (int round = 0; round < 2; ++round) {
        for (Index i = 0; i < 1000; ++i) REQUIRE(words.add(text("w", i)) == i);
    }
    CHECK(words.add("") == 1000);
    CHECK(words[737] == "w737");
    CHECK(words.find("w999") == 999);
    CHECK_FALSE(words.find("w1000").has_value());
}

TEST_CASE("random numbers are SplitMix64's, and have the right moments") {
    // Seed 0 leaves the state at 0, for which the reference generator's first output is known.
    CHECK(Random(0).bits() == 0xe220a8397b1dcdafU);
    CHECK(Random(0, 1).bits() != Random(1, 0).bits());
    const auto draws = Random(3).normal<double>(200, 200);
    CHECK(std::abs(draws.mean()) < 0.02);
    CHECK(draws.array().square().mean() == doctest::Approx(1).epsilon(0.02));
    auto order = Random(4).permutation(50);
    CHECK_FALSE(std::is_sorted(order.begin(), order.end()));
    std::sort(order.begin(), order.end());
    for (Index i = 0; i < 50; ++i) CHECK(at(order, i) == i);
}

}  // namespace basics_tests
