#pragma once

#include <cmath>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/packets.hpp>
#include <nnc/detail/vector_product.hpp>
#include <utility>

namespace nnc {

namespace detail {

/// For each column, the sum of its cells' distances from the centre to the power 1 or 2, in double precision.
template <int Power, Real T>
Vector<double> column_moments(const Matrix<T>& rows, const Vector<double>& centre) {
    Vector<double> sums = Vector<double>::Zero(rows.cols());
    for (Index i = 0; i < rows.rows(); ++i) {
        const T* const row = view_row(rows, i).data();
        with_packets<double>(rows.cols(), [&]<class S>(S, Index first, Index end) NNC_INLINE {
            for (Index j = first; j < end; j += S::lanes) {
                typename S::Packet term;
                S::load(term, row + j);
                S::add(term, -1.0, centre.data() + j);
                if constexpr (Power == 2) term *= term;
                S::add(term, 1.0, sums.data() + j);
                S::store(term, sums.data() + j);
            }
        });
    }
    return sums;
}

/// Measured from the first row, so that the mean of a constant column is exact.
template <Real T>
Vector<double> column_means(const Matrix<T>& rows) {
    require(rows.rows() > 0, "a mean needs at least one row");
    const Vector<double> first = view_row(rows, 0).template cast<double>();
    return first + column_moments<1>(rows, first) / static_cast<double>(rows.rows());
}

/// For each column, the sum of the squared distances from its mean.
template <Real T>
Vector<double> column_squares(const Matrix<T>& rows, const Vector<double>& means) {
    require(means.size() == rows.cols(), rows.cols(), " columns need as many means, but have ", means.size());
    return column_moments<2>(rows, means);
}

}  // namespace detail

/// The mean length of the rows, or 0 if there are none.
template <Real T>
double mean_length(const Matrix<T>& rows) {
    double sum = 0;
    for (Index i = 0; i < rows.rows(); ++i) sum += detail::precise_length(view_row(rows, i));
    return rows.rows() > 0 ? sum / static_cast<double>(rows.rows()) : 0;
}

/// A fitted Scaling: x becomes (x - centre) * factor, cell by cell, and then has length 1 if `unit`.
template <Real T>
struct ScalingModel {
    Vector<T> centre{};
    Vector<T> factor{};
    bool unit = false;

    Matrix<T> transform(const Matrix<T>& rows) const {
        require(rows.cols() == centre.size(), "the scaling was fitted on ", centre.size(), " dimensions, but got ",
                rows.cols());
        Matrix<T> scaled = (rows.rowwise() - centre) * factor.asDiagonal();
        if (unit) return unit_rows(std::move(scaled));
        return scaled;
    }

    void serialize(auto& archive) {
        archive(centre, factor, unit);
        archive.check(centre.size() == factor.size(), "scaling");
    }
};

/// Puts vectors on a common scale: `Scaling{.to = Scaling::range}.fit(rows).transform(other_rows)`.
/// Under `range` and `standard`, a column that was constant is only centred.
struct Scaling {
    enum Target {
        none,
        range,       ///< Each column spans [-1, 1]. New rows may fall outside.
        unit,        ///< Each row has length 1. A zero row stays zero.
        standard,    ///< Each column has mean 0 and variance 1.
        mean_length  ///< One factor for all cells, so that the rows' mean length is `length`.
    };

    Target to = unit;
    double length = 1;

    template <Real T>
    ScalingModel<T> fit(const Matrix<T>& rows) const {
        require(rows.size() > 0, "a scaling needs at least one vector");
        const Vector<double> means = detail::column_means(rows);
        require(means.allFinite(), "cannot scale vectors that hold NaN or infinity");
        ScalingModel<T> model{Vector<T>::Zero(rows.cols()), Vector<T>::Ones(rows.cols()), to == unit};
        const auto divide_by = [&](Index j, double spread) {
            if (spread >= std::numeric_limits<T>::min()) model.factor[j] = static_cast<T>(1 / spread);
        };
        if (to == mean_length) {
            require(length > 0 && std::isfinite(length), "the mean length must be positive, but is ", length);
            const double ratio = nnc::mean_length(rows) / length;
            for (Index j = 0; j < rows.cols(); ++j) divide_by(j, ratio);
        } else if (to == range || to == standard) {
            Vector<T> low = rows.row(0), high = low;
            for (Index i = 1; i < rows.rows(); ++i) {
                low = low.cwiseMin(view_row(rows, i));
                high = high.cwiseMax(view_row(rows, i));
            }
            const Vector<double> squares = to == standard ? detail::column_squares(rows, means) : Vector<double>();
            for (Index j = 0; j < rows.cols(); ++j) {
                const double half = high[j] / 2.0 - low[j] / 2.0;
                const bool by_range = to == range || half == 0;
                model.centre[j] = static_cast<T>(by_range ? low[j] + half : means[j]);
                divide_by(j, by_range ? half : std::sqrt(squares[j] / static_cast<double>(rows.rows())));
            }
        }
        return model;
    }
};

}  // namespace nnc
