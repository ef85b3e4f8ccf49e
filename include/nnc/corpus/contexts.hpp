#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/corpus/terms.hpp>
#include <nnc/corpus/token_spool.hpp>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc::detail {

inline constexpr std::int32_t unnumbered = -1;

/// For each term, its row or column, or `unnumbered`.
using Numbering = std::vector<std::int32_t>;

/// Numbers the chosen lemmas in order. A listed form gets its lemma's number.
inline Numbering numbering(const std::vector<Index>& chosen, const Terms& terms) {
    Numbering numbers(as_size(terms.size()), unnumbered);
    for (Index i = 0; i < std::ssize(chosen); ++i) at(numbers, at(chosen, i)) = static_cast<std::int32_t>(i);
    for (const auto& [term, of_lemma] : terms.inflections()) at(numbers, term) = at(numbers, of_lemma);
    return numbers;
}

/// Rows are dealt into piles, so that a pile can be counted with no lock and in little cache. Cell (row, column) is
/// number (row / pile_count) * width + column of pile row % pile_count.
inline constexpr Index pile_count = 256;
using Cells = std::span<const std::uint32_t>;

/// The cells in each pile of a table.
inline Index pile_size(Index rows, Index width) {
    const Index size = block_count(rows, pile_count) * width;
    require(size <= Index{1} << 31U, "cannot count ", rows, " rows by ", width, " columns; ask for fewer");
    return size;
}

/// What a pass over the corpus looks for.
struct ContextPass {
    Index window;
    Index width;
    const Numbering& row_of;
    const Numbering& column_of;
    /// The second row of a term that is a listed form of another lemma. Empty if there is no such term.
    const Numbering& form_row_of;
    /// Hears each two adjacent terms, perhaps on several threads, and appends the rows of the phrases that they make.
    std::function<void(Index first, Index second, Numbering& rows)> phrase_rows;
    /// Whether a term can open a phrase, which spares most calls of `phrase_rows`.
    const std::vector<bool>& opens_phrase;
};

/// The contexts in one chunk, by pile.
class ChunkContexts {
public:
    Tokens tokens;

    void find(const ContextPass& pass) {
        for (auto& pile : piles_) pile.clear();
        const Index size = std::ssize(tokens);
        columns_.resize(tokens.size() + stride);
        before_.resize(tokens.size() + 1);
        std::uint32_t filled = 0;
        for (Index i = 0; i < size; ++i) {
            const std::int32_t column = pass.column_of[at(tokens, i).term];
            columns_[filled] = static_cast<std::uint32_t>(column);
            at(before_, i + 1) = filled += column != unnumbered ? 1 : 0;
        }
        for (Index start = 0, end = 0; start < size; start = end) {
            for (++end; end < size && at(tokens, end).step != 0;) ++end;
            // Notes the context of the tokens from `first` up to `last`. What has no row goes to a pile that is never
            // counted, which is quicker than a branch.
            const auto deal = [&](std::int32_t row, Index first, Index last) __attribute__((always_inline)) {
                const auto [left, right] = pass.window > 0 ? reach(first, last, pass.window) : std::pair(start, end);
                const auto place = static_cast<std::uint32_t>(row);
                at(piles_, place % pile_count + (row == unnumbered ? 1 : 0))
                    .push_back({static_cast<std::uint32_t>(place / pile_count * pass.width), at(before_, left),
                                at(before_, first), at(before_, last), at(before_, right)});
            };
            for (Index i = start; i < end; ++i) {
                const Index term = at(tokens, i).term;
                deal(at(pass.row_of, term), i, i + 1);
                if (!pass.form_row_of.empty()) deal(at(pass.form_row_of, term), i, i + 1);
                if (at(pass.opens_phrase, term) && i + 1 < end && at(tokens, i + 1).step == 1) {
                    phrase_rows_.clear();
                    pass.phrase_rows(term, at(tokens, i + 1).term, phrase_rows_);
                    for (const std::int32_t row : phrase_rows_) deal(row, i, i + 2);
                }
            }
        }
    }

    /// Calls table.add(pile, cells) on long runs of cells: with no branch between them, their cache misses overlap.
    template <class Table>
    void count(Index pile, Table& table) const {
        constexpr std::size_t run = 2048;
        std::array<std::uint32_t, run + TokenSpool::max_sentence + stride> cells;
        std::size_t filled = 0;
        const auto append = [&](std::uint32_t row_start, std::uint32_t from, std::uint32_t to) {
            std::uint32_t done = 0;
            do {
                std::array<std::uint32_t, stride> piece;
                std::memcpy(piece.data(), &columns_[from + done], sizeof piece);
                for (std::uint32_t& cell : piece) cell += row_start;
                std::memcpy(&cells[filled + done], piece.data(), sizeof piece);
            } while ((done += stride) < to - from);
            filled += to - from;
        };
        for (const Context& context : at(piles_, pile)) __builtin_prefetch(&columns_[context.first]);
        for (const Context& context : at(piles_, pile)) {
            append(context.row_start, context.left, context.first);
            append(context.row_start, context.last, context.right);
            if (filled >= run) table.add(pile, {cells.data(), std::exchange(filled, 0)});
        }
        table.add(pile, {cells.data(), filled});
    }

private:
    static constexpr std::uint32_t stride = 16;

    /// The columns from `left` to `right`, less the item's own, from `first` to `last`.
    struct Context {
        std::uint32_t row_start, left, first, last, right;
    };

    /// The tokens within the window round those from `first` up to `last`, and in their sentence.
    std::pair<Index, Index> reach(Index first, Index last, Index window) const {
        const auto within = [&](Index i, Index& away) {
            return i < std::ssize(tokens) && at(tokens, i).step != 0 && (away += at(tokens, i).step) <= window;
        };
        for (Index away = 0; within(first, away);) --first;
        for (Index away = 0; within(last, away);) ++last;
        return {first, last};
    }

    std::vector<std::uint32_t> columns_;  // Of the tokens that are columns.
    std::vector<std::uint32_t> before_;   // For each token, how many of those come before it.
    Numbering phrase_rows_;
    std::array<std::vector<Context>, pile_count + 1> piles_;
};

/// Calls table.add(pile, cells) with a cell for each co-occurrence, never for one pile on two threads at once.
template <class Table>
void add_contexts(Table& table, TokenSpool& spool, const ContextPass& pass, const Progress& progress,
                  std::string_view stage) {
    const Index count = spool.rewind();
    std::vector<ChunkContexts> chunks(as_size(std::min<Index>(count, std::clamp(2 * ThreadLimit::current(), 16, 256))));
    for (Index done = 0; done < count; done += std::ssize(chunks)) {
        progress(stage, static_cast<double>(done) / static_cast<double>(count));
        chunks.resize(std::min(chunks.size(), as_size(count - done)));
        for (auto& chunk : chunks) spool.read(chunk.tokens);
        parallel_for(std::ssize(chunks), [&](Index c) { at(chunks, c).find(pass); });
        parallel_for(pile_count, [&](Index pile) {
            for (const auto& chunk : chunks) chunk.count(pile, table);
        });
    }
    progress(stage, 1);
}

}  // namespace nnc::detail
