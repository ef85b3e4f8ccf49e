#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/detail/top_eigen.hpp>
#include <nnc/linalg/centred.hpp>
#include <nnc/linalg/scaling.hpp>
#include <nnc/linalg/singular_vectors.hpp>
#include <utility>

namespace nnc {

/// What Pca learns.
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
        return detail::Centred<T, T>{rows, mean}.times(components.transpose());
    }
};

/// Principal component analysis: `Pca{.dimension = 300}.fit(rows).transform(other_rows)`. It makes no copy of the rows,
/// and with more columns than rows it never forms their covariance.
struct Pca {
    Index dimension = 300;  ///< At most: the model stops at the rank, which is less than the number of rows.
    detail::EigenSearch search{};

    template <Real T>
    PcaModel<T> fit(const Matrix<T>& rows) const {
        require(dimension >= 1, "PCA needs at least 1 dimension, but got ", dimension);
        require(rows.rows() >= 2 && rows.cols() >= 1, "PCA needs at least 2 vectors, but got ", rows.rows(), " x ",
                rows.cols());
        const Vector<double> mean = detail::column_means(rows);
        require(mean.allFinite(), "PCA got NaN or infinity");
        const Vector<double> squares = detail::column_squares(rows, mean);
        Index same = 1;
        while (same < rows.rows() && view_row(rows, same) == view_row(rows, 0)) ++same;
        require(same < rows.rows(), "PCA needs vectors that differ, but all are the same");
        require(std::isnormal(squares.sum()), "PCA got numbers too large or too small to square");

        const Index count = std::min({dimension, rows.rows() - 1, rows.cols()});
        const auto scale = static_cast<T>(detail::unit_scale(std::sqrt(squares.maxCoeff())));
        const auto side_in = [&]<class Work>(Work) {
            detail::Centred<T, Work> centred{rows, mean.template cast<Work>(), scale};
            // Beyond this size, forming the Gram matrix costs more than all the search's products with the rows.
            if (centred.size <= 20 * (count + 50)) centred.form_gram(search.progress);
            return centred;
        };
        auto pairs = detail::singular_vectors<T>(side_in, count, search);
        const auto freedom = static_cast<double>(rows.rows() - 1);
        return {mean.template cast<T>(), std::move(pairs.vectors),
                pairs.values.template cast<double>().cwiseAbs2() / freedom, squares.sum() / freedom};
    }
};

}  // namespace nnc
