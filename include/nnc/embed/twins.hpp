#pragma once

#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/embed/lookup.hpp>
#include <string>
#include <vector>

namespace nnc {

/// Two words that share a vector.
struct VectorTwin {
    std::string test_word;
    std::string training_word;

    bool operator==(const VectorTwin&) const = default;
};

/// The test words that training never shows but whose vector is a training word's, as when a store gives "dogs" the
/// vector of "dog". To a classifier they are seen words, so they make a lexical split easier than it looks.
template <Store S>
std::vector<VectorTwin> vector_twins(const S& store, const Compounds& train, const Compounds& test,
                                     const KeyRules& rules = {}) {
    using T = typename S::Scalar;
    Vocabulary seen;
    const auto new_words = [&](const Compounds& compounds) {
        std::vector<std::string> words;
        for (const auto& compound : compounds) {
            for (const auto& word : {compound.modifier, compound.head}) {
                const Index known = seen.size();
                if (seen.add(case_folded(word)) == known) words.push_back(word);
            }
        }
        return words;
    };
    const auto for_each_vector = [&](const std::vector<std::string>& words, const auto& visit) {
        auto found = look_up(store, words, rules);
        found.vectors.array() += T{0};  // Makes -0 into 0, so that equal vectors have equal bytes.
        for (Index i = 0; i < found.size(); ++i) {
            if (!found.has(i)) continue;
            const auto* bytes = reinterpret_cast<const char*>(found.vectors.row(at(found.rows, i)).data());
            visit(at(words, i), std::string_view(bytes, as_size(found.vectors.cols()) * sizeof(T)));
        }
    };

    Vocabulary vectors;
    std::vector<std::string> first_holder;
    for_each_vector(new_words(train), [&](const std::string& word, std::string_view bytes) {
        if (vectors.add(bytes) == std::ssize(first_holder)) first_holder.push_back(word);
    });
    std::vector<VectorTwin> twins;
    for_each_vector(new_words(test), [&](const std::string& word, std::string_view bytes) {
        if (const auto same = vectors.find(bytes)) twins.push_back({word, at(first_holder, *same)});
    });
    return twins;
}

}  // namespace nnc
