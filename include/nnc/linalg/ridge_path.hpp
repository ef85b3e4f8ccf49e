#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/linalg/regression.hpp>
#include <nnc/linalg/row_space.hpp>
#include <vector>

// One decomposition x = U S V' gives the ridge fit for every penalty, with or without any one row.
namespace nnc::detail {

/// Penalties to try: whole powers of the square root of 10, so that data which differ by a row try the same ones.
struct PenaltyGrid {
    int first, last;

    /// From `below` steps under `scale` to `above` steps over it.
    static PenaltyGrid around(double scale, int below, int above) {
        const int step = scale > 0 ? static_cast<int>(std::ceil(2 * std::log10(scale) - 1e-6)) : 0;
        return {step - below, step + above};
    }

    /// For inputs with this sum of squares.
    static PenaltyGrid for_ridge(double squares) { return around(squares, 18, 2); }

    static double penalty(int step) { return std::pow(10.0, step / 2.0); }

    /// A later score must win by more than rounding.
    static bool improves(double score, double best) { return score < best * (1 - 1e-9); }
};

/// Each row of the matrix times the weights, cell by cell.
template <class Rows>
Matrix<double> scale_columns(const Rows& rows, const Vector<double>& weights) {
    return rows.array().rowwise() * weights.array();
}

template <Real T>
class RidgePath {
public:
    explicit RidgePath(const RegressionData<T>& data)
        : space_(data.x), residual_rank_(data.rows() - (data.centred ? 1 : 0) - space_.rank()) {
        if (data.wide()) {
            projected_ = multiply(space_.scores(data.x).transpose(), data.y);
        } else {
            projected_ = multiply(space_.axes, multiply(data.x.transpose(), data.y));
            for (Index k = 0; k < space_.rank(); ++k) projected_.row(k) /= std::sqrt(space_.squares[k]);
        }
        explained_ = projected_.rowwise().squaredNorm().transpose();
        unexplained_ = residual_rank_ > 0 ? std::max(0.0, precise_dot(data.y, data.y) - explained_.sum()) : 0;
    }

    const RowSpace<double>& space() const { return space_; }
    const Matrix<double>& projected() const { return projected_; }  ///< U' y.
    bool interpolates() const { return residual_rank_ <= 0; }

    /// The share of each direction that the fit leaves in the residuals. Least squares is the limit of small penalties.
    Vector<double> leftover(double penalty) const {
        penalty = std::max(penalty, 1e-40 * space_.squares.sum());
        return penalty / (space_.squares.array() + penalty);
    }

    double residual_squares(const Vector<double>& leftover) const {
        return unexplained_ + leftover.cwiseAbs2().dot(explained_);
    }
    double residual_freedom(const Vector<double>& leftover) const {
        return static_cast<double>(residual_rank_) + leftover.sum();
    }

    /// Generalised cross-validation (Golub, Heath and Wahba, 1979).
    double penalty_by_gcv() const {
        const auto grid = PenaltyGrid::for_ridge(space_.squares.sum());
        double best = std::numeric_limits<double>::infinity();
        int chosen = grid.first;
        for (int step = grid.first; step <= grid.last; ++step) {
            const Vector<double> left = leftover(PenaltyGrid::penalty(step));
            const double score = residual_squares(left) / std::pow(residual_freedom(left), 2);
            if (PenaltyGrid::improves(score, best)) {
                best = score;
                chosen = step;
            }
        }
        return PenaltyGrid::penalty(chosen);
    }

    LinearMap<T> map(const RegressionData<T>& data, double penalty) const {
        Matrix<double> right = projected_;
        for (Index k = 0; k < space_.rank(); ++k) {
            right.row(k) *= std::sqrt(space_.squares[k]) / (space_.squares[k] + penalty);
        }
        return data.map(space_.axes, right, penalty);
    }

private:
    RowSpace<double> space_;
    Index residual_rank_;  // The degrees of freedom that least squares leaves.
    Matrix<double> projected_;
    Vector<double> explained_;
    double unexplained_ = 0;
};

/// The residuals are G y, where G = I - U U' + U diag(leftover) U', less the mean if there is an intercept. A fit
/// without row i misses it by (G y)_i / G_ii.
template <Real T>
class RidgeResiduals {
public:
    explicit RidgeResiduals(const RegressionData<T>& data) : path_(data), scores_(path_.space().scores(data.x)) {
        const auto rows = static_cast<double>(data.rows());
        row_squares_.resize(data.rows());
        for (Index i = 0; i < data.rows(); ++i) {
            row_squares_[i] =
                view_row(scores_, i).cwiseAbs2().dot(path_.space().squares) * (data.centred ? rows / (rows - 1) : 1);
        }
        least_squares_diagonal_ =
            (data.centred ? 1 - 1 / rows : 1) - scores_.rowwise().squaredNorm().transpose().array();
        unexplained_ = data.y;
        multiply_add(unexplained_, scores_, path_.projected(), -1);
        for (Index i = 0; i < least_squares_diagonal_.size(); ++i) {
            if (!path_.interpolates() && least_squares_diagonal_[i] > 1e-9) continue;
            // Least squares fits this row exactly, and what was computed is rounding.
            least_squares_diagonal_[i] = 0;
            unexplained_.row(i).setZero();
        }
    }

    const RidgePath<T>& path() const { return path_; }
    const Matrix<double>& scores() const { return scores_; }

    /// Some rows of G y and of G's diagonal.
    struct Rows {
        Matrix<double> residuals;
        Vector<double> diagonal;
    };

    Rows rows(const Vector<double>& leftover, Index first, Index count) const {
        const Matrix<double> scaled = scale_columns(scores_.middleRows(first, count), leftover);
        Rows result{unexplained_.middleRows(first, count), least_squares_diagonal_.segment(first, count)};
        multiply_add(result.residuals, scaled, path_.projected());
        for (Index i = 0; i < count; ++i) result.diagonal[i] += scaled.row(i).dot(scores_.row(first + i));
        return result;
    }

    Matrix<double> held_out_errors(double penalty, Index first, Index count) const {
        auto result = rows(path_.leftover(penalty), first, count);
        for (Index i = 0; i < count; ++i) result.residuals.row(i) /= result.diagonal[i];
        return std::move(result.residuals);
    }

    /// As above, with each row's penalty chosen by generalised cross-validation on the other rows alone.
    Matrix<double> held_out_errors_by_gcv(Index first, Index count) const {
        std::vector<PenaltyGrid> grids;
        const double squares = path_.space().squares.sum();
        auto all = PenaltyGrid::for_ridge(squares);
        for (Index i = 0; i < count; ++i) {
            grids.push_back(PenaltyGrid::for_ridge(std::max(squares - row_squares_[first + i], 1e-12 * squares)));
            all.first = std::min(all.first, grids.back().first);
        }
        Matrix<double> errors(count, unexplained_.cols());
        Vector<double> best(count);
        for (int step = all.first; step <= all.last; ++step) {
            const Vector<double> left = path_.leftover(PenaltyGrid::penalty(step));
            const double total = path_.residual_squares(left), freedom = path_.residual_freedom(left);
            const Rows once = rows(left, first, count), twice = rows(left.cwiseAbs2(), first, count);
            for (Index i = 0; i < count; ++i) {
                // Without row i, G becomes G - g g' / G_ii, where g is its column i.
                const auto residual = once.residuals.row(i);
                const double g = once.diagonal[i], gg = twice.diagonal[i];
                const double others =
                    total - (2 * twice.residuals.row(i).dot(residual) - gg * residual.squaredNorm() / g) / g;
                const double score = std::max(others, 0.0) / std::pow(freedom - gg / g, 2);
                const auto& grid = at(grids, i);
                if (step < grid.first || step > grid.last) continue;
                if (step == grid.first || PenaltyGrid::improves(score, best[i])) {
                    best[i] = score;
                    errors.row(i) = residual / g;
                }
            }
        }
        return errors;
    }

private:
    RidgePath<T> path_;
    Matrix<double> scores_;                  // U
    Matrix<double> unexplained_;             // The residuals of least squares,
    Vector<double> least_squares_diagonal_;  // and its G's diagonal.
    Vector<double> row_squares_;             // What each row adds to the inputs' sum of squares.
};

}  // namespace nnc::detail
