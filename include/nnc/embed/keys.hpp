#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

namespace detail {

/// The words that capitals may stand for, besides their lower case: SS is also the capital of ß, and Σ of a final ς.
/// A store can only be asked for a key, so folding the case of the word alone would not find those.
inline std::vector<std::string> with_small_letters(std::string_view word) {
    constexpr std::size_t most = 16;
    constexpr auto none = std::string_view::npos;
    const bool sigma = word.ends_with("Σ"), sharp = word.find("SS") != none;
    if (!sigma && !sharp) return {};
    const std::string lower = lower_case(word);
    std::vector<std::string> forms{lower};
    if (lower.ends_with("σ")) forms.push_back(lower.substr(0, lower.rfind("σ")) + "ς");
    // "ß" and "ss" are both two bytes, so a place in the word is the same in every form.
    for (auto place = lower.find("ss"); sharp && place != none; place = lower.find("ss", place + 1)) {
        for (std::size_t i = 0, known = forms.size(); i < known && forms.size() < most; ++i) {
            if (forms[i].compare(place, 2, "ss") == 0) forms.push_back(std::string(forms[i]).replace(place, 2, "ß"));
        }
    }
    return forms;
}

}  // namespace detail

/// Gives the base forms of a word in lower case, such as "knife" for "knives". See `base_forms_in`.
using BaseForms = std::function<std::vector<std::string>(std::string_view)>;

/// The spellings under which a word or phrase is sought in a store. The exact spelling always comes first.
struct KeyRules {
    bool join_phrases = true;  ///< "beach house" is also sought as beach_house, beach-house and beachhouse.
    bool fold_case = true;     ///< Failing all those, the same in lower case.
    /// Each spelling is also sought with its accents composed and decomposed, and under `fold_case` "WEISS" and "weiß"
    /// find each other's lower case. All but the search for "weiß" needs <nnc/io.hpp>.
    bool unicode_variants = true;
    /// If set, then failing all else the word is sought by its base forms, and a phrase by those of its last word.
    BaseForms base_forms{};
    bool skip_zeros = true;  ///< A vector of zeros is no vector. Models in version 1 files took it for one.

    /// The spellings, in the order in which they are tried.
    std::vector<std::string> keys(std::string_view word) const {
        std::vector<std::string> keys;
        add_cases(word, keys);
        if (!base_forms) return keys;
        const std::string_view start = word.substr(0, word.rfind(' ') + 1);
        for (const auto& base : base_forms(lower_case(word.substr(start.size()))))
            add_cases(std::string(start) + base, keys);
        return keys;
    }

private:
    void add_cases(std::string_view word, std::vector<std::string>& keys) const {
        add_forms(word, keys);
        if (!fold_case) return;
        add_forms(lower_case(word), keys);
        if (!unicode_variants) return;
        if (!detail::is_ascii(word)) add_forms(case_folded(word), keys);
        for (const auto& form : detail::with_small_letters(word)) add_forms(form, keys);
    }

    void add_forms(std::string_view spelling, std::vector<std::string>& keys) const {
        add_joined(spelling, keys);
        if (!unicode_variants || detail::is_ascii(spelling)) return;
        add_joined(normal_form(spelling), keys);
        add_joined(detail::in_form(spelling, detail::UnicodeForm::decomposed), keys);
    }

    void add_joined(std::string_view form, std::vector<std::string>& keys) const {
        if (std::find(keys.begin(), keys.end(), form) != keys.end()) return;
        keys.emplace_back(form);
        if (!join_phrases || form.find(' ') == std::string_view::npos) return;
        keys.reserve(keys.size() + 3);
        for (const char joint : {'_', '-'}) {
            auto& key = keys.emplace_back(form);
            std::replace(key.begin(), key.end(), ' ', joint);
        }
        std::erase(keys.emplace_back(form), ' ');
    }
};

/// A word is sought only as it is spelled, though with its accents in either form.
inline const KeyRules exact_keys{.join_phrases = false, .fold_case = false};

/// Every key that the compounds' constituents may be sought under. They are added to any `keys` given.
inline Vocabulary word_keys_for(const Compounds& compounds, const KeyRules& rules = {}, Vocabulary keys = {}) {
    Vocabulary words;
    for (const auto& compound : compounds) {
        words.add(compound.modifier);
        words.add(compound.head);
    }
    for (Index i = 0; i < words.size(); ++i) {
        for (const auto& key : rules.keys(words[i])) keys.add(key);
    }
    return keys;
}

/// The same with the keys of the whole compounds: all that a reader need keep of a large file.
inline Vocabulary keys_for(const Compounds& compounds, const KeyRules& rules = {}, Vocabulary keys = {}) {
    keys.reserve(keys.size() + (rules.join_phrases ? 4 : 1) * std::ssize(compounds));
    for (const auto& compound : compounds) {
        for (const auto& key : rules.keys(compound.phrase())) keys.add(key);
    }
    return word_keys_for(compounds, rules, std::move(keys));
}

}  // namespace nnc
