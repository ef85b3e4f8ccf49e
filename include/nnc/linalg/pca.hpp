#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/linalg/scaling.hpp>
#include <nnc/linalg/singular_vectors.hpp>
#include <nnc/linalg/top_eigen.hpp>
#include <utility>

namespace nnc {
namespace detail {

/// Calls visit(first row, first column, panel) on panels of scale (X - mean) that cut the longer side of X, so that
/// the centred matrix is never held whole.
template <Real Work, Real T, class Visit>
void for_centred_panels(const Matrix<T>& x, const Vector<Work>& mean, Work scale, const Visit& visit) {
    const bool wide = x.rows() < x.cols();
    const Index shorter = std::min(x.rows(), x.cols()), longer = std::max(x.rows(), x.cols());
    const Index step = std::clamp<Index>(8'000 / (shorter + 1), 1, 12) * 320;
    Matrix<Work> panel;
    for (Index first = 0; first < longer; first += step) {
        const Index length = std::min(step, longer - first), row = wide ? 0 : first, col = wide ? first : 0;
        panel.resize(wide ? shorter : length, wide ? length : shorter);
        parallel_blocks(panel.rows(), 1 + 100'000 / (panel.cols() + 1), [&](Index top, Index height) {
            for (Index i = top; i < top + height; ++i) {
                const VectorView<T> cells(x.data() + (row + i) * x.cols() + col, panel.cols());
                panel.row(i) = scale * (cells.template cast<Work>() - mean.segment(col, panel.cols()));
            }
        });
        visit(row, col, std::as_const(panel));
    }
}

template <Real T, Real Work>
class CentredSide {
public:
    Work scale;
    bool wide;
    Index size;

    CentredSide(const Matrix<T>& x, const Vector<double>& mean, T factor, Index count, const Progress& progress)
        : scale(factor),
          wide(x.rows() < x.cols()),
          size(std::min(x.rows(), x.cols())),
          x_(x),
          mean_(mean.template cast<Work>()) {
        // Beyond this size, forming the Gram matrix costs more than all the search's products with X.
        if (size <= 20 * (count + 50)) form_gram(progress);
    }

    Matrix<Work> square(const Matrix<Work>& block) const {
        if (gram_.size() > 0) return multiply(gram_, block);
        Matrix<Work> out = Matrix<Work>::Zero(size, block.cols());
        for_slices([&](Index, const Slice& slice) { multiply_add(out, slice, multiply(slice.transpose(), block)); });
        return out;
    }

    Matrix<Work> combine(const Matrix<Work>& weights) const {
        Matrix<Work> out(weights.rows(), x_.cols());
        for_slices(
            [&](Index j, const Slice& slice) { multiply_into(out.middleCols(j, slice.cols()), weights, slice); });
        return out;
    }

private:
    /// A panel, turned if need be to have `size` rows.
    using Slice = Eigen::Map<const Matrix<Work>, 0, Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>>;

    template <class Visit>
    void for_slices(const Visit& visit) const {
        for_centred_panels(x_, mean_, scale, [&](Index row, Index col, const Matrix<Work>& panel) {
            visit(row + col, wide ? Slice(panel.data(), size, panel.cols(), {panel.cols(), 1})
                                  : Slice(panel.data(), size, panel.rows(), {1, size}));
        });
    }

    void form_gram(const Progress& progress) {
        gram_.setZero(size, size);
        const auto longer = static_cast<double>(std::max(x_.rows(), x_.cols()));
        for_slices([&](Index first, const Slice& slice) {
            progress("comparing the vectors", static_cast<double>(first) / longer);
            parallel_blocks(size, size > 1500 ? 192 : 96, [&](Index j, Index n) {
                multiply_add(gram_.block(j, j, size - j, n), slice.bottomRows(size - j),
                             slice.middleRows(j, n).transpose());
            });
        });
        for (Index i = 0; i < size; ++i) {
            for (Index j = 0; j < i; ++j) gram_(j, i) = gram_(i, j);
        }
    }

    const Matrix<T>& x_;
    Vector<Work> mean_;
    Matrix<Work> gram_;
};

}  // namespace detail

template <Real T>
struct PcaModel {
    Vector<T> mean{};
    Matrix<T> components{};      ///< One a row, of length 1, with its largest cell positive.
    Vector<double> variances{};  ///< Along each component, descending.
    double total_variance = 0;

    double explained() const { return variances.sum() / total_variance; }

    Matrix<T> transform(const Matrix<T>& rows) const {
        require(rows.cols() == mean.size(), "the PCA was fitted on ", mean.size(), " dimensions, but got ",
                rows.cols());
        Matrix<T> out = Matrix<T>::Zero(rows.rows(), components.rows());
        detail::for_centred_panels(rows, mean, T{1}, [&](Index row, Index col, const Matrix<T>& panel) {
            multiply_add(out.middleRows(row, panel.rows()), panel,
                         components.middleCols(col, panel.cols()).transpose());
        });
        return out;
    }
};

/// Principal component analysis: `Pca{.dimension = 300}.fit(rows).transform(other_rows)`. It makes no copy of the rows,
/// and with more columns than rows it never forms their covariance.
struct Pca {
    Index dimension = 300;  ///< At most: the model stops at the rank, which is less than the number of rows.
    EigenSearch search{};

    template <Real T>
    PcaModel<T> fit(const Matrix<T>& rows) const {
        require(dimension >= 1, "PCA needs at least 1 dimension, but got ", dimension);
        require(rows.rows() >= 2 && rows.cols() >= 1, "PCA needs at least 2 vectors, but got ", rows.rows(), " x ",
                rows.cols());
        const Vector<double> mean = column_means(rows);
        require(mean.allFinite(), "PCA got NaN or infinity");
        const Vector<double> squares = column_squares(rows, mean);
        Index same = 1;
        while (same < rows.rows() && view_row(rows, same) == view_row(rows, 0)) ++same;
        require(same < rows.rows(), "PCA needs vectors that differ, but all are the same");
        require(std::isnormal(squares.sum()), "PCA got numbers too large or too small to square");

        const Index count = std::min({dimension, rows.rows() - 1, rows.cols()});
        const auto scale = static_cast<T>(detail::unit_scale(std::sqrt(squares.maxCoeff())));
        const auto side_in = [&]<class Work>(Work) {
            return detail::CentredSide<T, Work>(rows, mean, scale, count, search.progress);
        };
        auto pairs = detail::singular_vectors<T>(side_in, count, search);
        const auto freedom = static_cast<double>(rows.rows() - 1);
        return {mean.template cast<T>(), std::move(pairs.vectors),
                pairs.values.template cast<double>().cwiseAbs2() / freedom, squares.sum() / freedom};
    }
};

}  // namespace nnc
