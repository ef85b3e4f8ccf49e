#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/corpus/token_spool.hpp>
#include <span>
#include <vector>

namespace nnc::detail {

inline constexpr std::int32_t unnumbered = -1;

/// For each term, its row or column, or `unnumbered`.
using Numbering = std::vector<std::int32_t>;

using ColumnSpan = std::span<const std::uint32_t>;

/// What a pass over the corpus looks for.
struct ContextPass {
    Index window = 0;
    const Numbering& row_of;
    const Numbering& column_of;
    /// Hears each two adjacent terms, perhaps on several threads, and gives their phrase's row or `unnumbered`.
    std::function<std::int32_t(Index first, Index second)> phrase_row;
    /// Whether a term can open a phrase, which spares most calls of `phrase_row`.
    const std::vector<bool>& opens_phrase;
};

/// The contexts in one chunk, dealt into piles by row, so that a pile can be counted with no lock and in little cache.
class ChunkContexts {
public:
    static constexpr Index pile_count = 128;

    Tokens tokens;

    void find(const ContextPass& pass) {
        for (auto& pile : piles_) pile.clear();
        const Index size = std::ssize(tokens);
        columns_.resize(tokens.size() + 1);
        before_.assign(tokens.size() + 1, 0);
        for (Index i = 0; i < size; ++i) {
            const std::int32_t column = pass.column_of[at(tokens, i).term];
            columns_[at(before_, i)] = static_cast<std::uint32_t>(column);
            at(before_, i + 1) = at(before_, i) + (column != unnumbered ? 1 : 0);
        }
        for (Index start = 0, end = 0; start < size; start = end) {
            for (++end; end < size && at(tokens, end).step != 0;) ++end;
            for (Index i = start; i < end; ++i) {
                const Index term = at(tokens, i).term;
                deal(at(pass.row_of, term), start, i, i + 1, end, pass.window);
                if (at(pass.opens_phrase, term) && i + 1 < end && at(tokens, i + 1).step == 1) {
                    deal(pass.phrase_row(term, at(tokens, i + 1).term), start, i, i + 2, end, pass.window);
                }
            }
        }
    }

    template <class Add>
    void count(Index pile, const Add& add) const {
        const std::uint32_t* columns = columns_.data();
        for (const Context& context : at(piles_, pile)) {
            add(context.row, ColumnSpan(columns + context.left, columns + context.first));
            add(context.row, ColumnSpan(columns + context.last, columns + context.right));
        }
    }

private:
    /// The columns from `left` to `right`, less the item's own, from `first` to `last`.
    struct Context {
        std::int32_t row;
        std::uint32_t left, first, last, right;
    };

    /// Notes the context of the tokens from `first` up to `last`, in the sentence from `start` up to `end`.
    void deal(std::int32_t row, Index start, Index first, Index last, Index end, Index window) {
        if (row == unnumbered) return;
        Index left = start, right = end;
        if (window > 0) {
            left = first;
            for (Index away = 0; left > start && (away += at(tokens, left).step) <= window;) --left;
            right = last;
            for (Index away = 0; right < end && (away += at(tokens, right).step) <= window;) ++right;
        }
        at(piles_, row % pile_count)
            .push_back({row, at(before_, left), at(before_, first), at(before_, last), at(before_, right)});
    }

    std::vector<std::uint32_t> columns_;  // Of the tokens that are columns.
    std::vector<std::uint32_t> before_;   // For each token, how many of those come before it.
    std::array<std::vector<Context>, pile_count> piles_;
};

/// Calls add(row, columns) for the two sides of every occurrence of a row, never for one row on two threads at once.
template <class Add>
void for_each_context(TokenSpool& spool, const ContextPass& pass, const Add& add,
                      const std::function<void(double)>& report) {
    const Index count = spool.rewind();
    std::vector<ChunkContexts> chunks(as_size(std::min<Index>(count, std::clamp(2 * ThreadLimit::current(), 16, 256))));
    for (Index done = 0; done < count; done += std::ssize(chunks)) {
        report(static_cast<double>(done) / static_cast<double>(count));
        chunks.resize(std::min(chunks.size(), as_size(count - done)));
        for (auto& chunk : chunks) spool.read(chunk.tokens);
        parallel_for(std::ssize(chunks), [&](Index c) { at(chunks, c).find(pass); });
        parallel_for(ChunkContexts::pile_count, [&](Index pile) {
            for (const auto& chunk : chunks) chunk.count(pile, add);
        });
    }
    report(1);
}

}  // namespace nnc::detail
