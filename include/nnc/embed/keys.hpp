#pragma once

#include <algorithm>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// The spellings under which a word or phrase is sought in a store. The exact spelling always comes first.
struct KeyRules {
    bool join_phrases = true;  ///< "beach house" is also sought as beach_house, beach-house and beachhouse.
    bool fold_case = true;     ///< Failing all those, the same in lower case.

    std::vector<std::string> keys(std::string_view word) const {
        std::vector<std::string> keys{std::string(word)};
        if (join_phrases && word.find(' ') != std::string_view::npos) {
            for (const char joint : {'_', '-'}) {
                auto& key = keys.emplace_back(word);
                std::replace(key.begin(), key.end(), ' ', joint);
            }
            std::erase(keys.emplace_back(word), ' ');
        }
        for (Index i = 0, spellings = std::ssize(keys); fold_case && i < spellings; ++i) {
            auto lower = lower_case(at(keys, i));
            if (lower != at(keys, i)) keys.push_back(std::move(lower));
        }
        return keys;
    }
};

inline constexpr KeyRules exact_keys{.join_phrases = false, .fold_case = false};

/// Every key that the compounds or their constituents may be sought under: all that a reader need keep of a large file.
/// They are added to any `keys` given.
inline Vocabulary keys_for(const Compounds& compounds, const KeyRules& rules = {}, Vocabulary keys = {}) {
    for (const auto& compound : compounds) {
        for (const auto& word : {compound.modifier, compound.head, compound.phrase()}) {
            for (const auto& key : rules.keys(word)) keys.add(key);
        }
    }
    return keys;
}

}  // namespace nnc
