#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/embed/neighbours.hpp>
#include <span>
#include <vector>

namespace nnc {

/// Baroni and Zamparelli count any worse rank as this.
inline constexpr Index paper_rank_cap = 1000;

namespace detail {

/// Cosines this close count as equal, so that a multiple of the observed vector ties with it.
inline constexpr double cosine_tie = 1e-12;

inline void require_targets(std::span<const Index> targets, Index queries, Index items, Index cap) {
    require(cap > 0, "the cap on ranks must be positive, but is ", cap);
    require(std::ssize(targets) == queries, queries, " predictions need as many observed rows, but have ",
            targets.size());
    for (const Index row : targets) require(row >= 0 && row < items, "a table of ", items, " items has no row ", row);
}

}  // namespace detail

/// Orders the index's items by cosine with each predicted row, and gives the place of that row's observed item, from 1
/// up to `cap`. The observed item loses every tie, and gets `cap` if it or the prediction is zero.
template <Real T>
std::vector<Index> ranks(const CosineIndex<T>& index, const Matrix<T>& predicted, std::span<const Index> observed_rows,
                         Index cap = paper_rank_cap) {
    index.require_queries(predicted);
    detail::require_targets(observed_rows, predicted.rows(), index.table().size(), cap);
    const Matrix<T>& items = index.table().vectors();
    const auto& screen = index.screen();
    const float slack = screen.slack();
    std::vector<Index> places(observed_rows.size(), 1);
    const Index batch =
        std::clamp<Index>(detail::block_count(predicted.rows(), ThreadLimit::current()), 1, index.batch);
    detail::parallel_blocks(predicted.rows(), batch, [&](Index first, Index count) {
        const auto exact = [&](Index i, Index item) {
            return cosine(view_row(predicted, first + i), view_row(items, item));
        };
        std::vector<double> observed;
        std::vector<float> floors;
        for (Index i = 0; i < count; ++i) {
            const Index row = at(observed_rows, first + i);
            if (predicted.row(first + i).isZero(0) || items.row(row).isZero(0)) at(places, first + i) = cap;
            observed.push_back(exact(i, row));
            floors.push_back(at(places, first + i) == cap ? screen.finished
                                                          : static_cast<float>(observed.back()) - slack);
        }
        screen.scan(predicted, first, floors, [&](Index i, Index item, float score) {
            if (item == at(observed_rows, first + i)) return;
            if (score < at(observed, i) + slack && exact(i, item) < at(observed, i) - detail::cosine_tie) return;
            if (++at(places, first + i) == cap) at(floors, i) = screen.finished;
        });
    });
    return places;
}

/// The same, with each phrase's observed item found by the key rules.
template <Real T>
std::vector<Index> ranks(const CosineIndex<T>& index, const Matrix<T>& predicted, const Compounds& compounds,
                         Index cap = paper_rank_cap) {
    std::vector<Index> rows;
    for (const auto& compound : compounds) {
        const auto row = find_row(index.table(), compound.phrase());
        if (!row) fail("no observed vector for ", in_quotes(compound.phrase()));
        rows.push_back(*row);
    }
    return ranks(index, predicted, rows, cap);
}

}  // namespace nnc
