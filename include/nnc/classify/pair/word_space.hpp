#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/cholesky.hpp>
#include <nnc/detail/symmetric_eigen.hpp>
#include <nnc/linalg/pca.hpp>
#include <utility>

// How the pair kernel sees one store's words: by their main axes, and by the directions that tell relations apart.
namespace nnc {
namespace detail {

/// a b'. For a single row the blocked product would spend longer copying b than multiplying.
template <Real T>
Matrix<T> inner_products(const Matrix<T>& a, const Matrix<T>& b) {
    if (a.rows() != 1) return multiply(a, b.transpose());
    Matrix<T> products(1, b.rows());
    products.row(0).noalias() = view_row(a, 0) * b.transpose();
    return products;
}

template <Real T>
bool is_zero_row(const Matrix<T>& rows, Index i) {
    return (view_row(rows, i).array() == 0).all();
}

}  // namespace detail

/// A store's vectors at length 1, centred, on their principal axes, and at length 1 again.
template <Real T>
struct WordSpace {
    Vector<T> centre{};
    Matrix<T> axes{};  ///< One a row, as long as its weight. None, if the training words did not differ.

    /// A row of zeros is a word with no vector, and stays zero.
    Matrix<T> place(Matrix<T> vectors) const {
        vectors = unit_rows(std::move(vectors));
        for (Index i = 0; i < vectors.rows(); ++i) {
            if (!detail::is_zero_row(vectors, i)) vectors.row(i) -= centre;
        }
        return unit_rows(detail::inner_products(vectors, axes));
    }

    void serialize(auto& archive) { archive(centre, axes); }
};

namespace detail {

/// Axes are counted in effect, as (sum of variances)^2 / (sum of squared variances).
inline constexpr double wanted_axes = 50;

/// Weights for axes with these variances: their power from 0 to 1/2 that first narrows the space to `wanted_axes`.
/// Similarity that is spread evenly over hundreds of axes is mostly about topic, which says little of a relation.
template <Real T>
Vector<T> axis_weights(const Vector<T>& variances) {
    const Vector<T> relative = variances / variances[0];
    Vector<T> weights;
    for (int twentieths = 0; twentieths <= 10; ++twentieths) {
        weights = relative.unaryExpr([&](double variance) { return std::pow(variance, twentieths / 20.0); });
        const Vector<T> spread = relative.cwiseProduct(weights.cwiseAbs2());
        if (spread.sum() * spread.sum() <= wanted_axes * spread.squaredNorm()) break;
    }
    return weights;
}

template <Real T>
WordSpace<T> fit_word_space(const Matrix<T>& modifiers, const Matrix<T>& heads, Index dimension) {
    Matrix<T> words(modifiers.rows() + heads.rows(), heads.cols());
    Index count = 0;
    for (const Matrix<T>* side : {&modifiers, &heads}) {
        for (Index i = 0; i < side->rows(); ++i) {
            if (!is_zero_row(*side, i)) words.row(count++) = view_row(*side, i);
        }
    }
    words.conservativeResize(count, heads.cols());
    words = unit_rows(std::move(words));

    // Vectors that point one way differ only by rounding.
    Index alike = 1;
    while (alike < count && (view_row(words, alike) - view_row(words, 0)).norm() < 1e-5) ++alike;
    if (alike >= count) return {Vector<T>::Zero(words.cols()), Matrix<T>(0, words.cols())};

    auto pca = Pca{.dimension = dimension}.fit(words);
    const Vector<double> weights = axis_weights(pca.variances);
    for (Index k = 0; k < weights.size(); ++k) pca.components.row(k) *= static_cast<T>(weights[k]);
    return {std::move(pca.mean), std::move(pca.components)};
}

/// From 0 to 1. Cosines vary more in a space of few axes, and this weight makes them vary as in one of `wanted_axes`.
template <Real T>
double breadth(const Matrix<T>& placed) {
    const Matrix<T> scatter = gram(placed);
    const double trace = scatter.trace();
    return trace > 0 ? std::min(1.0, trace / scatter.norm() / std::sqrt(wanted_axes)) : 0;
}

/// The placed words along the learned directions, each drawn in to a length below 1.
template <Real T>
Matrix<T> along(const Matrix<T>& directions, const Matrix<T>& placed) {
    Matrix<T> seen = inner_products(placed, directions);
    for (Index i = 0; i < seen.rows(); ++i) seen.row(i) /= std::sqrt(1 + view_row(seen, i).squaredNorm());
    return seen;
}

/// The directions in which a word's place predicts its relations, one a row. `counts` has each word's training rows
/// in each class. They are the singular vectors of a ridge regression from places to shares of the classes.
template <Real T>
Matrix<T> relation_directions(const Matrix<T>& placed, Matrix<T> counts) {
    constexpr T penalty = 12;
    constexpr Index most = 48;
    constexpr double flattening = 0.35;  // The power of its singular value that a direction is weighted by.
    if (placed.cols() == 0) return {};

    // A word counts as the square root of its rows, so that a few frequent words do not decide.
    Vector<T> weights(placed.rows());
    for (Index i = 0; i < placed.rows(); ++i) weights[i] = std::sqrt(view_row(counts, i).sum());
    const Vector<T> mean = multiply(weights, placed) / weights.sum();
    Matrix<T> x(placed.rows(), placed.cols());
    for (Index i = 0; i < placed.rows(); ++i) {
        x.row(i) = std::sqrt(weights[i]) * (view_row(placed, i) - mean);
        counts.row(i) *= std::sqrt(weights[i]) / (weights[i] * weights[i]);
    }
    Matrix<T> normal = gram(x);
    normal.diagonal().array() += penalty;
    const Matrix<T> root = inverse_cholesky(std::move(normal)).value();
    const Matrix<T> map = multiply(root.transpose(), multiply(root, multiply(x.transpose(), counts)));

    const auto pairs = symmetric_eigen(gram(map), std::min({most, map.rows(), map.cols()}));
    const Index kept = (pairs.values.array() > std::max(T(1e-5) * pairs.values[0], T(1e-10))).count();
    Matrix<T> directions = multiply(pairs.vectors.topRows(kept), map.transpose());
    for (Index k = 0; k < kept; ++k)
        directions.row(k) *= static_cast<T>(std::pow(pairs.values[k], (flattening - 1) / 2));

    // A typical word lies 2 out, so `along` keeps little but its direction, and still has no step at zero.
    const T spread = inner_products(placed, directions).norm() / std::sqrt(static_cast<T>(placed.rows()));
    if (kept > 0) directions *= 2 / spread;
    return directions;
}

}  // namespace detail
}  // namespace nnc
