#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/corpus/contexts.hpp>
#include <nnc/corpus/cooccurrences.hpp>
#include <nnc/corpus/items.hpp>
#include <nnc/corpus/terms.hpp>
#include <nnc/data/compound.hpp>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace nnc {

/// Which words and phrases get a row. The sizes of the core are those of Baroni and Zamparelli (2010).
struct RowChoice {
    Index nouns = 8000;
    Index adjectives = 4000;
    Index skip = 50;  ///< The most frequent nouns and adjectives, passed over before those are chosen.
    std::vector<std::string> targets = paper_adjectives();  ///< Adjectives that are in the core however frequent.

    // At most so many phrases of each sort, the most frequent first. Both words must be in the core.
    Index target_phrases = 30000;  ///< A target adjective and a noun.
    Index adjective_phrases = 0;   ///< Another adjective and a noun.
    Index noun_phrases = 0;        ///< Two nouns.
    Index min_phrase_count = 10;

    /// Further words and phrases, of any class. A phrase brings its words.
    std::vector<std::string> words{};
    Compounds phrases{};
    Index min_listed_count = 1;  ///< For these phrases.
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
    /// The rows of a phrase's two words.
    using Pair = std::uint64_t;
    using PairCounts = std::unordered_map<Pair, Index>;

    Cooccurrences table;
    Numbering row_of;
    std::vector<bool> opens_phrase;

    template <class = void>
    RowSelection(const RowChoice& choice, const Terms& terms, const std::vector<Index>& by_frequency)
        : row_of(as_size(terms.size()), unnumbered),
          opens_phrase(row_of.size()),
          choice_(choice),
          listed_row_of_(row_of) {
        const Vocabulary targets = normal_spellings(choice.targets);
        choose_words(terms, by_frequency, targets);
        for (Index i = 0; i < terms.listed().size(); ++i) {
            if (!table.keys.contains(terms.listed()[i])) table.missing.emplace_back(terms.listed()[i]);
        }
        for (const auto& phrase : choice.phrases) {
            if (const auto pair = pair_of(phrase)) listed_pairs_.insert(*pair);
        }
        for (const Index term : by_frequency) {
            if (!listed_pairs_.empty() && terms.listed().contains(terms.lemma(term))) {
                at(listed_row_of_, term) = static_cast<std::int32_t>(table.keys.find(terms.lemma(term)).value_or(0));
                at(opens_phrase, term) = true;
            }
            if (at(row_of, term) != unnumbered && quota(at(sorts_, at(row_of, term))) > 0)
                at(opens_phrase, term) = true;
        }
    }

    /// The candidate phrase that two adjacent terms make. A listed phrase takes in its words' every class.
    std::optional<Pair> candidate(Index first, Index second) const {
        if (at(listed_row_of_, first) != unnumbered && at(listed_row_of_, second) != unnumbered) {
            const Pair listed = pair(at(listed_row_of_, first), at(listed_row_of_, second));
            if (listed_pairs_.contains(listed)) return listed;
        }
        const Index modifier = at(row_of, first), head = at(row_of, second);
        if (modifier == unnumbered || head == unnumbered || at(sorts_, head) != Sort::noun) return std::nullopt;
        return quota(at(sorts_, modifier)) > 0 ? std::optional(pair(modifier, head)) : std::nullopt;
    }

    /// Adds the chosen phrases to the table, and returns the row of each.
    template <class = void>
    PairCounts choose_phrases(const PairCounts& frequencies) {
        std::vector<std::pair<Index, Pair>> ranked;
        for (const auto& [key, count] : frequencies) {
            const Index least = listed_pairs_.contains(key) ? choice_.min_listed_count : choice_.min_phrase_count;
            if (count >= least) ranked.emplace_back(-count, key);
        }
        std::sort(ranked.begin(), ranked.end());
        PairCounts rows;
        std::array<Index, 4> taken{};
        for (const auto& [minus_count, key] : ranked) {
            const auto modifier = static_cast<Index>(key >> 32U), head = static_cast<Index>(key & 0xffffffffU);
            const Sort sort = at(sorts_, modifier);
            if (!listed_pairs_.contains(key) && ++taken[static_cast<std::size_t>(sort)] > quota(sort)) continue;
            rows[key] = table.keys.size();
            add_phrase(table, modifier, head, -minus_count);
        }
        for (const auto& phrase : choice_.phrases) {
            const auto key = pair_of(phrase);
            if (!key || !rows.contains(*key)) table.missing.push_back(phrase.phrase());
        }
        return rows;
    }

private:
    enum class Sort { target, adjective, noun, other };

    static Pair pair(Index modifier, Index head) {
        return static_cast<Pair>(modifier) << 32U | static_cast<Pair>(head);
    }

    std::optional<Pair> pair_of(const Compound& phrase) const {
        const auto modifier = table.keys.find(normal_spelling(phrase.modifier));
        const auto head = table.keys.find(normal_spelling(phrase.head));
        return modifier && head ? std::optional(pair(*modifier, *head)) : std::nullopt;
    }

    Index quota(Sort sort) const {
        const std::array quotas{choice_.target_phrases, choice_.adjective_phrases, choice_.noun_phrases, Index{0}};
        return quotas[static_cast<std::size_t>(sort)];
    }

    template <class = void>
    void choose_words(const Terms& terms, const std::vector<Index>& by_frequency, const Vocabulary& targets) {
        std::vector<CoreWord> words;
        Vocabulary met;
        Index skipped = 0, nouns = 0, adjectives = 0;
        for (const Index term : by_frequency) {
            const std::string_view lemma = terms.lemma(term);
            const ItemKind kind = terms.kind(term);
            const bool is_noun = kind == ItemKind::noun, is_adjective = kind == ItemKind::adjective;
            const bool frequent = (is_noun || is_adjective) && ++skipped > choice_.skip &&
                                  (is_noun ? ++nouns <= choice_.nouns : ++adjectives <= choice_.adjectives);
            const bool target = is_adjective && targets.contains(lemma);
            const bool listed = terms.listed().contains(lemma) && !met.contains(lemma);
            if (listed) met.add(lemma);
            if (!frequent && !target && !listed) continue;
            at(row_of, term) = static_cast<std::int32_t>(words.size());
            words.push_back({{std::string(lemma), kind}, terms.frequency(term)});
            sorts_.push_back(target         ? Sort::target
                             : is_adjective ? Sort::adjective
                             : is_noun      ? Sort::noun
                                            : Sort::other);
        }
        require(skipped > 0 || met.size() > 0, "the corpus has no nouns or adjectives; check the lexicon, or that the ",
                "fields of vertical text are word, tag and lemma, in that order");
        require(nouns > 0 || choice_.nouns == 0 || met.size() > 0, "no noun is left after skipping the ", choice_.skip,
                " most frequent of the corpus's ", skipped, " nouns and adjectives");
        table = with_words(words, targets);
    }

    const RowChoice& choice_;
    Numbering listed_row_of_;  // For a term whose lemma is listed, the row that has the lemma as its key.
    std::vector<Sort> sorts_;  // Of each word's row.
    std::unordered_set<Pair> listed_pairs_;
};

}  // namespace detail
}  // namespace nnc
