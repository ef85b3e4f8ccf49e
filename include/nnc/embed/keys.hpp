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
        std::vector<std::string> keys;
        const auto spell = [&](std::string_view form) {
            keys.emplace_back(form);
            if (!join_phrases || form.find(' ') == std::string_view::npos) return;
            keys.reserve(keys.size() + 3);
            for (const char joint : {'_', '-'}) {
                auto& key = keys.emplace_back(form);
                std::replace(key.begin(), key.end(), ' ', joint);
            }
            std::erase(keys.emplace_back(form), ' ');
        };
        spell(word);
        if (!fold_case) return keys;
        if (const std::string lower = lower_case(word); lower != word) spell(lower);
        return keys;
    }
};

inline constexpr KeyRules exact_keys{.join_phrases = false, .fold_case = false};

/// Every key that the compounds or their constituents may be sought under: all that a reader need keep of a large file.
/// They are added to any `keys` given.
inline Vocabulary keys_for(const Compounds& compounds, const KeyRules& rules = {}, Vocabulary keys = {}) {
    keys.reserve(keys.size() + (rules.join_phrases ? 4 : 1) * std::ssize(compounds));
    const auto add_keys = [&](std::string_view word) {
        for (const auto& key : rules.keys(word)) keys.add(key);
    };
    Vocabulary seen;
    for (const auto& compound : compounds) {
        for (const std::string* word : {&compound.modifier, &compound.head}) {
            if (const Index known = seen.size(); seen.add(*word) == known) add_keys(*word);
        }
        add_keys(compound.phrase());
    }
    return keys;
}

}  // namespace nnc
