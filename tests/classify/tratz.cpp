#include <array>
#include <nnc/classify/linear/svm.hpp>
#include <nnc/classify/majority.hpp>
#include <nnc/compose/modality.hpp>
#include <nnc/data/paper_filter.hpp>
#include <nnc/data/read.hpp>
#include <nnc/embed/word2vec.hpp>
#include <nnc/eval/metrics.hpp>
#include "support.hpp"

namespace tratz_tests {
using namespace nnc;

struct Known {
    const char* name;
    std::array<Index, 3> table1;
    std::array<double, 3> table3;  ///< Where the paper has a dash, it says that the score is the overall majority's.
    double f1, objective;          ///< Of scikit-learn's LinearSVC.
};

constexpr std::array<Known, 8> known{{
    {"coarse_grained_random", {13835, 928, 3701}, {7.5, 40.0, 59.3}, 74.7, 9794.51},
    {"coarse_grained_lexical_full", {4650, 1593, 766}, {6.7, 6.7, 6.7}, 51.5, 2881.20},
    {"coarse_grained_lexical_mod", {9555, 5316, 3593}, {7.8, 7.8, 58.8}, 66.2, 6458.66},
    {"coarse_grained_lexical_head", {9048, 5516, 3900}, {7.0, 38.6, 7.0}, 58.1, 5835.97},
    {"fine_grained_random", {13968, 934, 3725}, {5.3, 34.5, 54.1}, 73.7, 9940.90},
    {"fine_grained_lexical_full", {4614, 1574, 843}, {5.6, 5.6, 5.6}, 42.0, 2939.55},
    {"fine_grained_lexical_mod", {9511, 5270, 3846}, {6.3, 6.3, 52.6}, 65.2, 6425.76},
    {"fine_grained_lexical_head", {8938, 5640, 4049}, {5.2, 34.8, 5.2}, 52.7, 5868.57},
}};

TEST_CASE("Tables 1 and 3 of Lang et al. and LinearSVC's optimum are reproduced" * support::needs_real_data()) {
    const auto read = [](const char* name) { return read_dataset(support::real_data(text("tratz/tratz2011_", name))); };
    const auto fine = read("fine_grained_random");
    const Modality words{read_word2vec(support::real_data("vectors/tratz_words_300d.bin"))};
    for (const Known& expected : known) {
        CAPTURE(std::string(expected.name));
        const auto data = paper_filter(read(expected.name), fine);
        CHECK(std::array{data.train.size(), data.val.size(), data.test.size()} == expected.table1);

        const auto f1 = [&](const Labels& predicted) { return 100 * score(data.test.labels, predicted).weighted.f1; };
        const std::array baselines{overall_majority, modifier_majority, head_majority};
        for (Index b = 0; b < 3; ++b) {
            const auto baseline = at(baselines, b).fit(data.train.compounds, data.train.labels);
            CHECK(std::abs(f1(baseline.predict(data.test.compounds)) - at(expected.table3, b)) <= 0.05);
        }

        const auto model = LinearSvm{}.fit(words.features(data.train.compounds), data.train.labels);
        CHECK(model.status.converged);
        CHECK(std::abs(model.status.objective / expected.objective - 1) < 1e-4);
        CHECK(std::abs(f1(model.predict(words.features(data.test.compounds))) - expected.f1) < 0.3);
    }
}

}  // namespace tratz_tests
