#pragma once

#include <array>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <string>
#include <vector>

namespace nnc {

/// What a test part has in common with a training part, whatever the case. Each is listed once, as the test part
/// first spells it. For words that differ but share a vector, see `vector_twins`.
struct Leakage {
    Compounds compounds{};                 ///< Compounds in both.
    std::vector<std::string> modifiers{};  ///< Modifiers in both.
    std::vector<std::string> heads{};      ///< Heads in both.
    std::vector<std::string> words{};      ///< In both, in either role.
};

/// Compares words by `case_folded`.
inline Leakage leakage(const Compounds& train, const Compounds& test) {
    std::array<Vocabulary, 2> spelled, folded;  // The training words of each role.
    Vocabulary compounds;
    for (const Compound& compound : train) {
        compounds.add(case_folded(compound.key()));
        spelled[0].add(compound.modifier);
        spelled[1].add(compound.head);
    }
    for (const std::size_t role : {0U, 1U}) {
        for (Index i = 0; i < spelled[role].size(); ++i) folded[role].add(case_folded(spelled[role][i]));
    }
    Leakage both;
    std::array<Vocabulary, 4> listed;
    const auto list = [](bool shared, const std::string& key, Vocabulary& keys, auto& items, const auto& item) {
        if (shared && keys.add(key) == std::ssize(items)) items.push_back(item);
    };
    for (const Compound& compound : test) {
        const std::string key = case_folded(compound.key());
        list(compounds.contains(key), key, listed[2], both.compounds, compound);
        for (const std::size_t role : {0U, 1U}) {
            const std::string& word = role == 0 ? compound.modifier : compound.head;
            const std::string form = case_folded(word);
            list(folded[role].contains(form), form, listed[role], role == 0 ? both.modifiers : both.heads, word);
            list(folded[0].contains(form) || folded[1].contains(form), form, listed[3], both.words, word);
        }
    }
    return both;
}

}  // namespace nnc
