#pragma once

#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// The keys such as red_car of which `is_word` holds for both parts.
template <class IsWord>
Compounds joined_phrases(const Vocabulary& keys, const IsWord& is_word) {
    Compounds phrases;
    for (Index row = 0; row < keys.size(); ++row) {
        const std::string_view key = keys[row];
        const std::size_t joint = key.find('_');
        if (joint == std::string_view::npos) continue;
        const std::string_view modifier = key.substr(0, joint), head = key.substr(joint + 1);
        if (is_word(modifier) && is_word(head)) phrases.push_back({std::string(modifier), std::string(head)});
    }
    return phrases;
}

/// A set of phrases in which all spellings of one are equal: "Beach house", beach_house/n and beach-house. A phrase
/// that is held out of training must be so under every key that could find its vector.
class PhraseSet {
public:
    PhraseSet() = default;
    explicit PhraseSet(const Compounds& phrases) {
        for (const Compound& phrase : phrases) closed_.add(closed(phrase));
    }

    bool contains(const Compound& phrase) const { return closed_.contains(closed(phrase)); }
    Index size() const { return closed_.size(); }

    /// Where those of the phrases stand that are in the set.
    std::vector<Index> positions_in(const Compounds& phrases) const {
        std::vector<Index> positions;
        for (Index i = 0; i < std::ssize(phrases) && size() > 0; ++i) {
            if (contains(at(phrases, i))) positions.push_back(i);
        }
        return positions;
    }

    void serialize(auto& archive) { archive(closed_); }

private:
    static std::string closed(const Compound& phrase) {
        std::string letters;
        for (std::string_view word : {std::string_view(phrase.modifier), std::string_view(phrase.head)}) {
            if (word.size() > 2 && word[word.size() - 2] == '/') word.remove_suffix(2);  // A space's mark of class.
            letters += word;
        }
        std::erase_if(letters, [](char c) { return c == ' ' || c == '_' || c == '-'; });
        return case_folded(letters);
    }

    Vocabulary closed_;
};

}  // namespace nnc
