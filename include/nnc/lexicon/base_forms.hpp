#pragma once

#include <memory>
#include <nnc/corpus/lexicon.hpp>
#include <nnc/embed/keys.hpp>
#include <nnc/lexicon/wordnet.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// A noun's base forms by WordNet's morphology, for `KeyRules::base_forms`.
template <Real T>
BaseForms base_forms_in(WordNet<T> wordnet) {
    return [nouns = std::move(wordnet)](std::string_view word) { return nouns.base_forms(word); };
}

/// A word's lemma in a lexicon, for `KeyRules::base_forms`.
inline BaseForms base_forms_in(Lexicon lexicon) {
    return [shared = std::make_shared<const Lexicon>(std::move(lexicon))](std::string_view word) {
        std::vector<std::string> lemmas;
        if (const auto form = shared->forms.find(detail::normal_spelling(word))) {
            lemmas.push_back(at(shared->lemmas, *form).spelling);
        }
        return lemmas;
    };
}

}  // namespace nnc
