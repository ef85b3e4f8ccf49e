#include <map>
#include <nnc/compose/modality.hpp>
#include <nnc/embed/table.hpp>
#include "support.hpp"

namespace features_tests {
using namespace nnc;

EmbeddingTable<double> store() {
    return {{"beach", "house", "öl", "real_estate", "beach_house"},
            Matrix<double>{{1, 2}, {3, 4}, {5, 6}, {7, 8}, {9, 0}}};
}

Compounds compounds() { return {{"beach", "house"}, {"Beach", "hut"}, {"real estate", "Öl"}, {"beach", "hut"}}; }

TEST_CASE("Concat features find words by the key rules, give zeros to the rest, and count both") {
    const auto x = Modality{store()}.features(compounds());
    CHECK(x.dense() == Matrix<double>{{1, 2, 3, 4}, {1, 2, 0, 0}, {7, 8, 5, 6}, {1, 2, 0, 0}});
    const Coverage &modifiers = x.coverage()[0].coverage, &heads = x.coverage()[1].coverage;
    CHECK(modifiers.exact == 1);
    CHECK(modifiers.by_rule == 2);
    CHECK(heads.by_rule == 1);
    CHECK(heads.missing == std::vector<std::string>{"hut"});
    CHECK(x.blocks()[1].vectors.rows() == 2);
}

TEST_CASE("the key rules and the rule for missing words are the caller's") {
    const auto exact = Modality{store(), Concat{}, {.keys = exact_keys}}.features(compounds());
    CHECK(exact.coverage()[0].coverage.missing == std::vector<std::string>{"Beach", "real estate"});
    const Modality strict{store(), Concat{}, {.missing = Missing::error}};
    CHECK_ERROR(strict.features(compounds()), "no vector for \"hut\"");
    CHECK(KeyRules{}.keys("A b") == std::vector<std::string>{"A b", "A_b", "A-b", "Ab", "a b", "a_b", "a-b", "ab"});
    CHECK(keys_for(compounds()).contains("beach_hut"));
}

struct MapStore {
    using Scalar = double;
    std::map<std::string, std::vector<double>, std::less<>> entries;

    static Index dimension() { return 1; }
    const std::vector<double>* find(std::string_view word) const {
        const auto entry = entries.find(word);
        return entry == entries.end() ? nullptr : &entry->second;
    }
};

struct Difference {
    static Index dimension(Index constituent) { return constituent; }
    static Vector<double> compose(const Constituent<double>& m, const Constituent<double>& h) {
        return h.vector - m.vector;
    }
};

TEST_CASE("modalities of any store and composer stand side by side") {
    const auto x = features({{"beach", "house"}, {"house", "beach"}}, Modality{store(), Difference{}},
                            Modality{MapStore{{{"house", {-1}}}}}, Contextual{store()});
    CHECK(x.dense() == Matrix<double>{{2, 2, 0, -1, 9, 0}, {-2, -2, -1, 0, 0, 0}});
    CHECK(x.coverage().back().role == "compounds");
}

TEST_CASE("a store's bad vector and features of unequal height are refused") {
    CHECK_ERROR(look_up(MapStore{{{"a", {1, 2}}}}, {"a"}), "must be 1 finite numbers");
    CHECK_ERROR(look_up(MapStore{{{"a", {std::nan("")}}}}, {"a"}), "must be 1 finite numbers");
    Features<double> two(Matrix<double>::Zero(2, 1));
    CHECK_ERROR(two.append(Features<double>(Matrix<double>::Zero(3, 1))), "equal row counts");
}

}  // namespace features_tests
