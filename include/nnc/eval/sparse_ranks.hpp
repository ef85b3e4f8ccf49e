#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/eval/ranks.hpp>
#include <nnc/linalg/sparse.hpp>
#include <nnc/linalg/sparse_product.hpp>
#include <span>
#include <vector>

namespace nnc {

/// The rows of a phrase and of its constituents in one space.
struct PhraseRows {
    Index modifier = 0, head = 0, phrase = 0;
};

/// As `ranks`, for the multiplicative model in a space that is not reduced, where no negative cell flips a sign.
template <Real T>
std::vector<Index> multiplicative_ranks(const SparseRows<T>& items, std::span<const PhraseRows> phrases,
                                        Index cap = paper_rank_cap) {
    for (const PhraseRows& rows : phrases) {
        detail::require_targets(std::array{rows.modifier, rows.head, rows.phrase}, 3, items.rows(), cap);
    }
    Vector<double> scales(items.rows());
    for (Index row = 0; row < items.rows(); ++row) {
        double squares = 0;
        for (const double value : items.values_of(row)) squares += value * value;
        require(std::isfinite(squares), "a cosine needs finite vectors, but row ", row, " is not");
        scales[row] = squares > 0 ? 1 / std::sqrt(squares) : 0;
    }
    const auto dense = [&](Index row) -> Vector<double> { return items.dense_row(row).template cast<double>(); };
    std::vector<Index> places(phrases.size());
    // A few products at a time, side by side, so that one pass over the sparse items serves them all.
    detail::parallel_blocks(std::ssize(phrases), detail::sparse_strip<T>, [&](Index first, Index count) {
        Matrix<double> products(count, items.cols);
        const auto exact = [&](Index i, Index item) {
            const auto values = items.values_of(item);
            const auto columns = items.columns_of(item);
            double dot = 0;
            for (std::size_t e = 0; e < values.size(); ++e) dot += values[e] * products(i, columns[e]);
            return dot * scales[item];
        };
        std::vector<double> observed;
        for (Index i = 0; i < count; ++i) {
            const PhraseRows& rows = at(phrases, first + i);
            products.row(i) = dense(rows.modifier).cwiseProduct(dense(rows.head)).normalized();
            observed.push_back(exact(i, rows.phrase));
            at(places, first + i) = products.row(i).isZero(0) || scales[rows.phrase] == 0 ? cap : 1;
        }
        const auto dots = detail::multiply_top(items, items.rows(), Matrix<T>(products.transpose().template cast<T>()));
        for (Index item = 0; item < items.rows(); ++item) {
            const auto terms = static_cast<double>(items.values_of(item).size() + 4);
            const double slack = terms * std::numeric_limits<T>::epsilon() + detail::cosine_tie;
            for (Index i = 0; i < count; ++i) {
                Index& place = at(places, first + i);
                const double lead = dots(item, i) * scales[item] - at(observed, i);
                if (lead < -slack || place == cap || item == at(phrases, first + i).phrase) continue;
                if (lead > slack || exact(i, item) >= at(observed, i) - detail::cosine_tie) ++place;
            }
        }
    });
    return places;
}

}  // namespace nnc
