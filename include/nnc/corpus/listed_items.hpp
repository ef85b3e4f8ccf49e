#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <nnc/core/matrix.hpp>
#include <nnc/corpus/contexts.hpp>
#include <nnc/corpus/cooccurrences.hpp>
#include <nnc/corpus/terms.hpp>
#include <nnc/data/compound.hpp>
#include <string>
#include <tuple>
#include <unordered_set>
#include <vector>

namespace nnc::detail {

/// The listed words and phrases, and the terms that they match. A token matches by its lemma or by its form, so the
/// one "night owls" counts for the listed "night owl" and "night owls" alike.
class ListedItems {
public:
    ListedItems(const Terms& terms, const Compounds& phrases) : terms_(terms), words_(as_size(terms.listed().size())) {
        if (words_.empty()) return;
        matches_.resize(as_size(terms.size()), {none, none});
        for (Index term = 0; term < terms.size(); ++term) {
            const Index word = terms.listed().find(terms.spelling(term)).value_or(none);
            if (word != none) at(words_, word).frequency[class_of(term)] += terms.frequency(term);
            at(matches_, term).by_lemma = word;
        }
        for (const auto& [term, of_lemma] : terms.inflections()) {
            at(matches_, term) = {at(matches_, of_lemma).by_lemma, at(matches_, term).by_lemma};
        }
        for (const Compound& phrase : phrases) {
            at(words_, number_of(phrase.modifier)).opens_phrase = true;
            phrases_.insert(pair(number_of(phrase.modifier), number_of(phrase.head)));
        }
    }

    bool any_occurs() const {
        return std::any_of(words_.begin(), words_.end(), [](const Word& word) { return word.occurs(); });
    }

    /// Gives each word a row in its commonest class, and as a noun if it is ever one, unless `core` has that row.
    template <class = void>
    void add_words(std::vector<CoreWord>& core, Numbering& row_of, Numbering& form_row_of) {
        if (words_.empty()) return;
        const Index first_listed = std::ssize(core);
        for (Index row = 0; row < first_listed; ++row) note_row(at(core, row).lemma, row);
        for (Index number = 0; number < std::ssize(words_); ++number) {
            const Word& word = at(words_, number);
            for (std::size_t kind = 0; kind < classes; ++kind) {
                if ((kind != noun && kind != word.commonest()) || word.frequency[kind] == 0 ||
                    word.row[kind] != unnumbered)
                    continue;
                core.push_back(
                    {{std::string(terms_.listed()[number]), static_cast<ItemKind>(kind)}, word.frequency[kind], true});
            }
        }
        std::sort(core.begin() + first_listed, core.end(), [](const CoreWord& a, const CoreWord& b) {
            return std::tie(b.frequency, a.lemma.spelling, a.lemma.kind) <
                   std::tie(a.frequency, b.lemma.spelling, b.lemma.kind);
        });
        for (Index row = first_listed; row < std::ssize(core); ++row) note_row(at(core, row).lemma, row);

        if (!terms_.inflections().empty()) form_row_of.assign(row_of.size(), unnumbered);
        for (Index term = 0; term < terms_.size(); ++term) {
            const auto [by_lemma, by_form] = at(matches_, term);
            if (by_lemma != none) at(row_of, term) = at(words_, by_lemma).row[class_of(term)];
            // A row that the core has anyway stays that of its lemma alone.
            const std::int32_t own = by_form != none ? at(words_, by_form).row[class_of(term)] : unnumbered;
            if (own >= first_listed) at(form_row_of, term) = own;
        }
    }

    void note_missing(std::vector<std::string>& missing) const {
        for (Index number = 0; number < std::ssize(words_); ++number) {
            if (!at(words_, number).occurs()) missing.emplace_back(terms_.listed()[number]);
        }
    }

    bool opens_phrase(Index term) const {
        const auto opens = [&](Index word) { return word != none && at(words_, word).opens_phrase; };
        return !phrases_.empty() && (opens(at(matches_, term).by_lemma) || opens(at(matches_, term).by_form));
    }

    /// Calls visit(modifier's row, head's row) for each listed phrase that two adjacent terms match.
    template <class Visit>
    void for_each_phrase(Index first, Index second, const Visit& visit) const {
        if (phrases_.empty()) return;
        for (const Index modifier : {at(matches_, first).by_lemma, at(matches_, first).by_form}) {
            for (const Index head : {at(matches_, second).by_lemma, at(matches_, second).by_form}) {
                if (modifier == none || head == none || !phrases_.contains(pair(modifier, head))) continue;
                visit(at(words_, modifier).row_as(class_of(first)), at(words_, head).row_as(noun));
            }
        }
    }

    /// Calls `visit` on each pair of rows that `for_each_phrase` may give for the phrase.
    template <class Visit>
    void for_each_reading(const Compound& phrase, const Visit& visit) const {
        const Index head = at(words_, number_of(phrase.head)).row_as(noun);
        for (const Index modifier : at(words_, number_of(phrase.modifier)).row) {
            if (modifier != unnumbered && head != unnumbered) visit(modifier, head);
        }
    }

private:
    static constexpr Index none = -1;
    static constexpr auto noun = static_cast<std::size_t>(ItemKind::noun);
    static constexpr auto classes = static_cast<std::size_t>(ItemKind::other_word) + 1;

    struct Word {
        std::array<Index, classes> frequency{};
        std::array<std::int32_t, classes> row{unnumbered, unnumbered, unnumbered, unnumbered};
        bool opens_phrase = false;

        std::size_t commonest() const {
            return as_size(std::max_element(frequency.begin(), frequency.end()) - frequency.begin());
        }
        bool occurs() const { return frequency[commonest()] > 0; }
        Index row_as(std::size_t kind) const { return row[row[kind] != unnumbered ? kind : commonest()]; }
    };

    /// The listed words that a term stands for.
    struct Match {
        Index by_lemma, by_form;
    };

    std::size_t class_of(Index term) const { return static_cast<std::size_t>(terms_.kind(term)); }
    Index number_of(const std::string& word) const { return terms_.listed().find(normal_spelling(word)).value(); }
    Index pair(Index modifier, Index head) const { return modifier * std::ssize(words_) + head; }

    void note_row(const Lemma& lemma, Index row) {
        if (const auto word = terms_.listed().find(lemma.spelling)) {
            at(words_, *word).row[static_cast<std::size_t>(lemma.kind)] = static_cast<std::int32_t>(row);
        }
    }

    const Terms& terms_;
    std::vector<Word> words_;
    std::vector<Match> matches_;  // For each term.
    std::unordered_set<Index> phrases_;
};

}  // namespace nnc::detail
