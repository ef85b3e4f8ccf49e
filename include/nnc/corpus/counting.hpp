#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <mutex>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/corpus/contexts.hpp>
#include <nnc/corpus/cooccurrences.hpp>
#include <nnc/corpus/corpus.hpp>
#include <nnc/corpus/selection.hpp>
#include <nnc/corpus/terms.hpp>
#include <nnc/linalg/sparse.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace nnc {

namespace detail {

/// One row's counts in 16 bits a cell, with a note of each time that a cell ran over.
class CountRow {
public:
    void add(ColumnSpan columns, Index width) {
        if (cells_.empty()) cells_.resize(as_size(width));
        std::uint16_t* cells = cells_.data();
        for (const std::uint32_t column : columns) {
            if (++cells[column] == 0) [[unlikely]]
                carries_.push_back(column);
        }
    }

    Index entries() {
        std::sort(carries_.begin(), carries_.end());
        Index filled = 0;
        for (const std::uint16_t cell : cells_) filled += cell != 0 ? 1 : 0;
        for (std::size_t i = 0; i < carries_.size(); ++i) {
            if (cells_[carries_[i]] == 0 && (i == 0 || carries_[i] != carries_[i - 1])) ++filled;
        }
        return filled;
    }

    /// Writes as many entries as `entries` has counted.
    void write(std::uint32_t* columns, double* values, Index count) const {
        auto carry = carries_.begin();
        for (std::uint32_t column = 0, filled = 0; filled < count; ++column) {
            Index total = cells_[column];
            for (; carry != carries_.end() && *carry == column; ++carry) total += 1 << 16;
            columns[filled] = column;
            values[filled] = static_cast<double>(total);
            filled += total != 0 ? 1 : 0;
        }
    }

private:
    std::vector<std::uint16_t> cells_;
    std::vector<std::uint32_t> carries_;
};

inline SparseRows<double> compress(std::vector<CountRow>& rows, Index cols) {
    SparseRows<double> counts{.cols = cols, .starts = std::vector<Index>(rows.size() + 1)};
    parallel_for(std::ssize(rows), [&](Index i) { at(counts.starts, i + 1) = at(rows, i).entries(); });
    std::partial_sum(counts.starts.begin(), counts.starts.end(), counts.starts.begin());
    counts.columns.resize(as_size(counts.entries()));
    counts.values.resize(as_size(counts.entries()));
    parallel_for(std::ssize(rows), [&](Index i) {
        const Index start = at(counts.starts, i);
        at(rows, i).write(counts.columns.data() + start, counts.values.data() + start,
                          at(counts.starts, i + 1) - start);
    });
    return counts;
}

inline Numbering numbering(const std::vector<Index>& chosen, Index terms) {
    Numbering numbers(as_size(terms), unnumbered);
    for (Index i = 0; i < std::ssize(chosen); ++i) at(numbers, at(chosen, i)) = static_cast<std::int32_t>(i);
    return numbers;
}

/// The frequencies of phrases, which any thread may add to.
class PhraseTally {
public:
    void add(RowSelection::Pair pair) {
        Shard& shard = shards_[pair % shards_.size()];
        const std::lock_guard lock(shard.guard);
        ++shard.counts[pair];
    }

    RowSelection::PairCounts take() {
        RowSelection::PairCounts all;
        for (Shard& shard : shards_) all.merge(shard.counts);
        return all;
    }

private:
    struct Shard {
        std::mutex guard;
        RowSelection::PairCounts counts;
    };
    std::array<Shard, 251> shards_;
};

}  // namespace detail

/// Counts the contexts of words and phrases: `Counting{.rows = {.nouns = 5000}}.count(corpus)`. The text is parsed
/// once into a temporary file, and memory depends on these sizes and the vocabulary, not on the corpus's length.
struct Counting {
    RowChoice rows{};
    Index columns = 10000;      ///< The noun, adjective and verb lemmas that occur with the most core words,
    Index candidates = 100000;  ///< sought among this many of the most frequent.
    Index window = 0;           ///< Tokens on each side, within the sentence; 0 for the whole sentence.

    static constexpr Index max_window = 100;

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
        contexts = survey(spool, selection, contexts, tally, progress);
        require(!contexts.empty(), "no core word shares a context with a noun, an adjective or a verb");
        const auto phrase_rows = selection.choose_phrases(tally.take());
        const auto phrase_row = [&](Index first, Index second) {
            const auto pair = selection.candidate(first, second);
            const auto hit = pair ? phrase_rows.find(*pair) : phrase_rows.end();
            return hit == phrase_rows.end() ? unnumbered : static_cast<std::int32_t>(hit->second);
        };
        const Index width = std::ssize(contexts);
        std::vector<CountRow> cells(selection.table.items.size());
        for_each_context(
            spool, {window, selection.row_of, numbering(contexts, terms.size()), phrase_row, selection.opens_phrase},
            [&](Index row, ColumnSpan seen) { at(cells, row).add(seen, width); },
            [&](double done) { progress("counting", done); });

        Cooccurrences table = std::move(selection.table);
        table.counts = compress(cells, width);
        for (const Index term : contexts) table.columns.add(with_class(terms.lemma(term), terms.kind(term)));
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
    std::vector<Index> survey(detail::TokenSpool& spool, const detail::RowSelection& selection,
                              const std::vector<Index>& terms, detail::PhraseTally& tally,
                              const Progress& progress) const {
        using namespace detail;
        const auto note_phrase = [&](Index first, Index second) {
            if (const auto pair = selection.candidate(first, second)) tally.add(*pair);
            return unnumbered;
        };
        // A bit for each core word and candidate, with each row on cache lines of its own.
        Matrix<std::uint64_t> met =
            Matrix<std::uint64_t>::Zero(selection.table.keys.size(), 8 * block_count(std::ssize(terms) + 1, 512));
        for_each_context(
            spool,
            {window, selection.row_of, numbering(terms, std::ssize(selection.row_of)), note_phrase,
             selection.opens_phrase},
            [&](Index row, ColumnSpan seen) {
                std::uint64_t* bits = &met(row, 0);
                for (const std::uint32_t column : seen) bits[column / 64] |= std::uint64_t{1} << (column % 64);
            },
            [&](double done) { progress("choosing columns and phrases", done); });

        std::vector<std::pair<Index, Index>> ranked(terms.size());  // Minus the words met, and the rank by frequency.
        for (Index c = 0; c < std::ssize(ranked); ++c) at(ranked, c).second = c;
        parallel_blocks(met.cols(), 8, [&](Index first, Index count) {
            for (Index row = 0; row < met.rows(); ++row) {
                for (Index j = first; j < first + count; ++j) {
                    for (std::uint64_t bits = met(row, j); bits != 0; bits &= bits - 1) {
                        --at(ranked, 64 * j + std::countr_zero(bits)).first;
                    }
                }
            }
        });
        std::sort(ranked.begin(), ranked.end());
        std::vector<Index> chosen;
        for (const auto& [minus_words, c] : ranked) {
            if (minus_words < 0 && std::ssize(chosen) < columns) chosen.push_back(at(terms, c));
        }
        return chosen;
    }
};

}  // namespace nnc
