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

namespace detail {

/// Ranks a few products of rows at a time, side by side, so that one pass over the sparse items serves them all.
template <Real T>
class ProductRanker {
public:
    static constexpr Index batch = sparse_strip<T>;

    ProductRanker(const SparseRows<T>& items, Index cap) : items_(items), cap_(cap), scales_(items.rows()) {
        for (Index row = 0; row < items.rows(); ++row) {
            double squares = 0;
            for (const double value : items.values_of(row)) squares += value * value;
            require(std::isfinite(squares), "a cosine needs finite vectors, but row ", row, " is not");
            scales_[row] = squares > 0 ? 1 / std::sqrt(squares) : 0;
        }
    }

    void rank(std::span<const PhraseRows> phrases, std::span<Index> places) const {
        const Index count = std::ssize(phrases);
        Matrix<double> products(count, items_.cols);
        std::vector<double> observed;
        for (Index i = 0; i < count; ++i) {
            const PhraseRows& rows = at(phrases, i);
            const auto dense = [&](Index row) -> Vector<double> {
                return items_.dense_row(row).template cast<double>();
            };
            products.row(i) = dense(rows.modifier).cwiseProduct(dense(rows.head)).normalized();
            observed.push_back(exact(products, i, rows.phrase));
            at(places, i) = products.row(i).isZero(0) || scales_[rows.phrase] == 0 ? cap_ : 1;
        }
        const Matrix<T> dots = multiply_top(items_, items_.rows(), Matrix<T>(products.transpose().template cast<T>()));
        for (Index item = 0; item < items_.rows(); ++item) {
            const double slack =
                static_cast<double>(items_.values_of(item).size() + 4) * std::numeric_limits<T>::epsilon() + cosine_tie;
            for (Index i = 0; i < count; ++i) {
                const double lead = dots(item, i) * scales_[item] - at(observed, i);
                if (lead < -slack || at(places, i) == cap_ || item == at(phrases, i).phrase) continue;
                if (lead > slack || exact(products, i, item) >= at(observed, i) - cosine_tie) ++at(places, i);
            }
        }
    }

private:
    double exact(const Matrix<double>& products, Index i, Index item) const {
        const auto values = items_.values_of(item);
        const auto columns = items_.columns_of(item);
        double dot = 0;
        for (std::size_t e = 0; e < values.size(); ++e) dot += values[e] * products(i, columns[e]);
        return dot * scales_[item];
    }

    const SparseRows<T>& items_;
    Index cap_;
    Vector<double> scales_;
};

}  // namespace detail

/// As `ranks`, for the multiplicative model in a space that is not reduced, where no negative cell flips a sign.
template <Real T>
std::vector<Index> multiplicative_ranks(const SparseRows<T>& items, std::span<const PhraseRows> phrases,
                                        Index cap = paper_rank_cap) {
    for (const PhraseRows& rows : phrases) {
        detail::require_targets(std::array{rows.modifier, rows.head, rows.phrase}, 3, items.rows(), cap);
    }
    const detail::ProductRanker<T> ranker(items, cap);
    std::vector<Index> places(phrases.size());
    detail::parallel_blocks(std::ssize(phrases), ranker.batch, [&](Index first, Index count) {
        ranker.rank(phrases.subspan(as_size(first), as_size(count)), {places.data() + first, as_size(count)});
    });
    return places;
}

}  // namespace nnc
