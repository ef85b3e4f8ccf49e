#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/classify/pair/word_space.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/detail/exponential.hpp>
#include <vector>

namespace nnc {

/// The kernel on modifiers or on heads. A word's coordinates are, for each store in turn, its place in the store's
/// space and then that place along the directions. Its kernel with training word w is
/// exp(coordinates . words[w] - sharpness).
template <Real T>
struct KernelSide {
    std::vector<Matrix<T>> directions{};  ///< For each store, one a row.
    Matrix<T> words{};                    ///< The distinct training words' coordinates, times the coordinates' weights.
    std::vector<Index> rows{};            ///< Each training row's word.
    double sharpness = 0;

    Matrix<T> exponential(Matrix<T> products) const {
        constexpr Index run = 8192;
        detail::parallel_each(detail::block_count(products.size(), run), run, [&](Index r) {
            const Index count = std::min(run, products.size() - r * run);
            detail::exponentiate(products.data() + r * run, count, static_cast<T>(-sharpness));
        });
        return products;
    }

    void serialize(auto& archive) { archive(directions, words, rows, sharpness); }
};

namespace detail {

/// One factor of the kernel between some target rows and the training rows.
template <Real T>
struct KernelFactor {
    const KernelSide<T>& side;
    Matrix<T> coordinates;    ///< Of the targets' distinct words.
    std::vector<Index> rows;  ///< Each target row's word.

    /// A row for each target word, and a column for each training word.
    Matrix<T> table() const { return side.exponential(inner_products(coordinates, side.words)); }

    /// The same with a column for each of the given training rows.
    Matrix<T> towards(const std::vector<Index>& sources) const {
        Matrix<T> words(std::ssize(sources), side.words.cols());
        for (Index l = 0; l < words.rows(); ++l) words.row(l) = view_row(side.words, at(side.rows, at(sources, l)));
        return side.exponential(inner_products(coordinates, words));
    }

    double between(Index target, Index source) const {
        return std::exp(view_row(coordinates, at(rows, target)).dot(view_row(side.words, at(side.rows, source))) -
                        side.sharpness);
    }
};

}  // namespace detail
}  // namespace nnc
