#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/corpus/contexts.hpp>
#include <nnc/corpus/cooccurrences.hpp>
#include <nnc/corpus/items.hpp>
#include <nnc/corpus/listed_items.hpp>
#include <nnc/corpus/terms.hpp>
#include <nnc/data/compound.hpp>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace nnc {

/// Which words and phrases get a row. The sizes of the core are those of Baroni and Zamparelli (2010).
struct RowChoice {
    Index nouns = 8000;       ///< The most frequent nouns, for the core.
    Index adjectives = 4000;  ///< The most frequent adjectives, for the core.
    Index skip = 50;          ///< The most frequent nouns and adjectives, passed over before those are chosen.
    std::vector<std::string> targets = paper_adjectives();  ///< Adjectives that are in the core however frequent.

    // At most so many phrases of each sort, the most frequent first. Both words must be in the core.
    Index target_phrases = 30000;  ///< A target adjective and a noun.
    Index adjective_phrases = 0;   ///< Another adjective and a noun.
    Index noun_phrases = 0;        ///< Two nouns.
    Index min_phrase_count = 10;   ///< How often any of those must occur.

    /// Further words, of any class. Each matches the tokens that have it as their lemma or their form, and changes no
    /// other item's counts.
    std::vector<std::string> words{};
    Compounds phrases{};         ///< Further phrases, which match in the same way and bring their words.
    Index min_listed_count = 1;  ///< How often one of those must occur.
};

namespace detail {

inline Vocabulary listed_words(const RowChoice& choice) {
    std::vector<std::string> words = choice.words;
    for (const auto& phrase : choice.phrases) words.insert(words.end(), {phrase.modifier, phrase.head});
    return normal_spellings(words);
}

/// Applies a RowChoice: the words at once, and the phrases when their frequencies are known.
class RowSelection {
public:
    /// A candidate phrase: the rows of its two words, and whether it is a listed one.
    using Pair = std::uint64_t;
    using PairCounts = std::unordered_map<Pair, Index>;

    Cooccurrences table;
    Index first_listed = 0;  // From this row on, the words are there only because they are listed.
    Numbering row_of, form_row_of;
    std::vector<bool> opens_phrase;

    template <class = void>
    RowSelection(const RowChoice& choice, const Terms& terms, const std::vector<Index>& by_frequency)
        : opens_phrase(as_size(terms.size())), choice_(choice), listed_(terms, choice.phrases) {
        const Vocabulary targets = normal_spellings(choice.targets);
        std::vector<Index> lemmas = frequent_words(terms, by_frequency, targets);
        std::vector<CoreWord> words;
        words.reserve(lemmas.size());
        for (const Index term : lemmas)
            words.push_back({{std::string(terms.spelling(term)), terms.kind(term)}, terms.frequency(term)});
        first_listed = std::ssize(words);
        row_of = numbering(lemmas, terms);
        listed_.add_words(words, row_of, form_row_of);
        table = with_words(words, targets);
        listed_.note_missing(table.missing);

        for (const CoreWord& word : words) sorts_.push_back(sort_of(word.lemma, targets));
        for (Index term = 0; term < terms.size(); ++term) {
            const Index row = at(row_of, term);
            at(opens_phrase, term) = listed_.opens_phrase(term) || (row != unnumbered && quota(at(sorts_, row)) > 0);
        }
    }

    /// Calls `visit` on each candidate phrase that two adjacent terms make.
    template <class Visit>
    void for_each_candidate(Index first, Index second, const Visit& visit) const {
        listed_.for_each_phrase(first, second,
                                [&](Index modifier, Index head) { visit(pair(modifier, head) | listed_bit); });
        const Index modifier = at(row_of, first), head = at(row_of, second);
        if (modifier == unnumbered || head == unnumbered || at(sorts_, head) != Sort::noun) return;
        if (quota(at(sorts_, modifier)) > 0) visit(pair(modifier, head));
    }

    /// Adds the chosen phrases to the table, and returns the row of each candidate that counts for one.
    template <class = void>
    PairCounts choose_phrases(const PairCounts& frequencies) {
        std::map<Pair, Phrase> chosen;
        for (auto& phrase : frequent_phrases(frequencies)) chosen[phrase.candidates.front()] = std::move(phrase);
        for (const Compound& compound : choice_.phrases) {
            Phrase phrase = listed_phrase(compound, frequencies);
            if (phrase.frequency < std::max<Index>(choice_.min_listed_count, 1)) {
                table.missing.push_back(compound.phrase());
            } else {
                chosen[phrase.candidates.front() & ~listed_bit] = std::move(phrase);
            }
        }
        std::vector<std::pair<Index, Pair>> ranked;
        ranked.reserve(chosen.size());
        for (const auto& [key, phrase] : chosen) ranked.emplace_back(-phrase.frequency, key);
        std::sort(ranked.begin(), ranked.end());
        PairCounts rows;
        for (const auto& [minus_count, key] : ranked) {
            for (const Pair candidate : chosen[key].candidates) rows[candidate] = table.keys.size();
            add_phrase(table, word_in(table, modifier_of(key)), word_in(table, head_of(key)), -minus_count);
        }
        return rows;
    }

private:
    enum class Sort { target, adjective, noun, other };

    struct Phrase {
        Index frequency = 0;
        std::vector<Pair> candidates{};  // The first names it.
    };

    static constexpr Pair listed_bit = Pair{1} << 63U;

    static Pair pair(Index modifier, Index head) {
        return static_cast<Pair>(modifier) << 32U | static_cast<Pair>(head);
    }
    static Index modifier_of(Pair key) { return static_cast<Index>(key >> 32U); }
    static Index head_of(Pair key) { return static_cast<Index>(key & 0xffffffffU); }

    static Sort sort_of(const Lemma& word, const Vocabulary& targets) {
        if (word.kind == ItemKind::adjective) return targets.contains(word.spelling) ? Sort::target : Sort::adjective;
        return word.kind == ItemKind::noun ? Sort::noun : Sort::other;
    }

    Index quota(Sort sort) const {
        const std::array quotas{choice_.target_phrases, choice_.adjective_phrases, choice_.noun_phrases, Index{0}};
        return quotas[static_cast<std::size_t>(sort)];
    }

    /// The lemmas that get rows whatever is listed.
    std::vector<Index> frequent_words(const Terms& terms, const std::vector<Index>& by_frequency,
                                      const Vocabulary& targets) const {
        std::vector<Index> chosen;
        Index skipped = 0, nouns = 0, adjectives = 0;
        for (const Index term : by_frequency) {
            const bool is_noun = terms.kind(term) == ItemKind::noun,
                       is_adjective = terms.kind(term) == ItemKind::adjective;
            const bool frequent = (is_noun || is_adjective) && ++skipped > choice_.skip &&
                                  (is_noun ? ++nouns <= choice_.nouns : ++adjectives <= choice_.adjectives);
            if (frequent || (is_adjective && targets.contains(terms.spelling(term)))) chosen.push_back(term);
        }
        require(nouns > 0 || choice_.nouns == 0 || listed_.any_occurs(), "no noun is left after skipping the ",
                choice_.skip, " most frequent of the corpus's ", skipped, " nouns and adjectives");
        return chosen;
    }

    /// The most frequent phrases of each sort, up to its quota.
    template <class = void>
    std::vector<Phrase> frequent_phrases(const PairCounts& frequencies) const {
        std::vector<std::pair<Index, Pair>> ranked;
        for (const auto& [key, count] : frequencies) {
            if ((key & listed_bit) == 0 && count >= choice_.min_phrase_count) ranked.emplace_back(-count, key);
        }
        std::sort(ranked.begin(), ranked.end());
        std::vector<Phrase> phrases;
        std::array<Index, 4> taken{};
        for (const auto& [minus_count, key] : ranked) {
            const Sort sort = at(sorts_, modifier_of(key));
            if (++taken[static_cast<std::size_t>(sort)] <= quota(sort)) phrases.push_back({-minus_count, {key}});
        }
        return phrases;
    }

    /// A listed phrase takes in its modifier's every class, and is named for the commonest.
    Phrase listed_phrase(const Compound& compound, const PairCounts& frequencies) const {
        Phrase phrase;
        Index most = 0;
        listed_.for_each_reading(compound, [&](Index modifier, Index head) {
            const auto hit = frequencies.find(pair(modifier, head) | listed_bit);
            if (hit == frequencies.end()) return;
            phrase.frequency += hit->second;
            phrase.candidates.insert(hit->second > most ? phrase.candidates.begin() : phrase.candidates.end(),
                                     hit->first);
            most = std::max(most, hit->second);
        });
        return phrase;
    }

    const RowChoice& choice_;
    ListedItems listed_;
    std::vector<Sort> sorts_;  // Of each word's row.
};

}  // namespace detail
}  // namespace nnc
