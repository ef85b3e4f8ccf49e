#pragma once

#include <algorithm>
#include <cstdint>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/corpus/contexts.hpp>
#include <nnc/corpus/cooccurrences.hpp>
#include <nnc/corpus/corpus.hpp>
#include <nnc/corpus/selection.hpp>
#include <nnc/corpus/tallies.hpp>
#include <nnc/corpus/terms.hpp>
#include <nnc/corpus/tokenise.hpp>
#include <utility>
#include <vector>

namespace nnc {

/// Counts the contexts of words and phrases: `Counting{.rows = {.nouns = 5000}}.count(corpus)`. The text is parsed
/// once into a temporary file, and memory depends on these sizes and the vocabulary, not on the corpus's length.
struct Counting {
    RowChoice rows{};           ///< Which items to count.
    Index columns = 10000;      ///< The noun, adjective and verb lemmas that occur with the most core words.
    Index candidates = 100000;  ///< The most frequent lemmas, among which the columns are sought.
    Index window = 0;           ///< Tokens on each side, within the sentence; 0 for the whole sentence.

    static constexpr Index max_window = 100;  ///< The widest window.

    /// Reads each file once. The result does not depend on the number of threads.
    template <class = void>
    Cooccurrences count(const Corpus& corpus, const Progress& progress = {}) const {
        using namespace detail;
        check();
        Terms terms(corpus.lexicon, normal_spellings(rows.targets), listed_words(rows));
        TokenSpool spool;
        const Index corpus_words = tokenise(corpus, terms, spool, progress);
        std::vector<Index> contexts = terms.by_frequency();
        RowSelection selection(rows, terms, contexts);
        std::erase_if(contexts, [&](Index term) { return terms.kind(term) == ItemKind::other_word; });
        contexts.resize(std::min(contexts.size(), as_size(std::max(candidates, columns))));

        PhraseTally tally;
        contexts = survey(spool, terms, selection, contexts, tally, progress);
        require(!contexts.empty(), "no core word shares a context with a noun, an adjective or a verb");
        const auto phrase_rows = selection.choose_phrases(tally.take());
        const auto find_phrases = [&](Index first, Index second, Numbering& found) {
            selection.for_each_candidate(first, second, [&](RowSelection::Pair pair) {
                const auto hit = phrase_rows.find(pair);
                if (hit != phrase_rows.end()) found.push_back(static_cast<std::int32_t>(hit->second));
            });
        };
        const Index width = std::ssize(contexts);
        CountTable counts(selection.table.keys.size(), width);
        const Numbering column_of = numbering(contexts, terms);
        const ContextPass pass{
            window, width, selection.row_of, column_of, selection.form_row_of, find_phrases, selection.opens_phrase};
        add_contexts(counts, spool, pass, progress, "counting");

        Cooccurrences table = std::move(selection.table);
        table.counts = counts.compress();
        for (const Index term : contexts) table.columns.add(with_class(terms.spelling(term), terms.kind(term)));
        table.corpus_words = corpus_words;
        return table;
    }

private:
    void check() const {
        require(std::min({rows.nouns, rows.adjectives, rows.skip, rows.target_phrases, rows.adjective_phrases,
                          rows.noun_phrases, rows.min_phrase_count, rows.min_listed_count, candidates}) >= 0,
                "the sizes of a space must not be negative");
        require(columns >= 1, "a space needs at least 1 column, but got ", columns);
        require(window >= 0 && window <= max_window, "the window must be from 0 to the limit of ", max_window,
                ", but is ", window);
    }

    /// The pass that tallies the phrases, and returns those of the candidates that become columns.
    template <class = void>
    std::vector<Index> survey(detail::TokenSpool& spool, const detail::Terms& terms,
                              const detail::RowSelection& selection, const std::vector<Index>& lemmas,
                              detail::PhraseTally& tally, const Progress& progress) const {
        using namespace detail;
        const auto note_phrases = [&](Index first, Index second, Numbering&) {
            selection.for_each_candidate(first, second, [&](RowSelection::Pair pair) { tally.add(pair); });
        };
        MeetingTable meetings(selection.table.keys.size(), std::ssize(lemmas));
        const Numbering column_of = numbering(lemmas, terms);
        const ContextPass pass{window,       meetings.width(),      selection.row_of, column_of, selection.form_row_of,
                               note_phrases, selection.opens_phrase};
        add_contexts(meetings, spool, pass, progress, "choosing columns and phrases");

        // Words that are only listed have no vote, so they can add columns at the end but displace none.
        const auto votes = meetings.rows_met(0, selection.first_listed);
        const auto listed = meetings.rows_met(selection.first_listed, selection.table.keys.size());
        std::vector<std::pair<Index, Index>> ranked;  // Minus the words met, and the rank by frequency.
        for (Index c = 0; c < std::ssize(lemmas); ++c) {
            if (at(votes, c) + at(listed, c) > 0) ranked.emplace_back(-at(votes, c), c);
        }
        std::sort(ranked.begin(), ranked.end());
        ranked.resize(std::min(ranked.size(), as_size(columns)));
        std::vector<Index> chosen;
        chosen.reserve(ranked.size());
        for (const auto& column : ranked) chosen.push_back(at(lemmas, column.second));
        return chosen;
    }
};

}  // namespace nnc
