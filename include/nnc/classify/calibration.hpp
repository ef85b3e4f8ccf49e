#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/matrix.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace nnc {
namespace detail {

/// Replaces each row of logits by its softmax, and returns the sum of the rows' log-sum-exps.
template <Real T>
T softmax_rows(Matrix<T>& logits) {
    Vector<T> largest(logits.rows()), sums(logits.rows());
    for (Index i = 0; i < logits.rows(); ++i) {
        largest[i] = view_row(logits, i).maxCoeff();
        logits.row(i).array() -= largest[i];
    }
    logits.array() = logits.array().exp();
    for (Index i = 0; i < logits.rows(); ++i) {
        sums[i] = view_row(logits, i).sum();
        logits.row(i) *= 1 / sums[i];
    }
    return largest.sum() + sums.array().log().sum();
}

}  // namespace detail

/// Turns decision values into probabilities: the softmax of one rising, piecewise linear function of each value. The
/// classes therefore keep their order, and the most probable is the predicted one.
struct CalibrationModel {
    std::vector<double> knots{};    ///< Ascending.
    std::vector<double> slopes{1};  ///< Below the first knot, between each two, and above the last.

    /// A row that sums to 1 for each row of the decision values.
    template <Real T>
    Matrix<double> probabilities(const Matrix<T>& scores) const {
        require(slopes.size() == knots.size() + 1, "a calibration needs one more slope than knots");
        require(all_finite(scores), "decision values must be finite");
        using Wide = std::common_type_t<T, double>;  // Depends on T, so that only a caller pays to compile this.
        Matrix<Wide> result;
        result.setZero(scores.rows(), scores.cols());
        for (Index p = 0; p < std::ssize(slopes); ++p) {
            result += at(slopes, p) * scores.unaryExpr([&](T score) { return within(p, score); });
        }
        if (result.size() > 0) detail::softmax_rows(result);
        return result;
    }

    /// How far the value reaches into a piece. The first piece is measured back from its upper end.
    double within(Index piece, double value) const {
        if (knots.empty()) return value;
        if (piece < std::ssize(knots)) value = std::min(value, at(knots, piece));
        return piece == 0 ? value - knots.front() : std::max(value - at(knots, piece - 1), 0.0);
    }

    void serialize(auto& archive) {
        archive(knots, slopes);
        for (const auto* values : {&knots, &slopes}) {
            for (const double value : *values) archive.check(std::isfinite(value), "calibration");
        }
    }
};

namespace detail {

inline void require_scored_rows(Index rows, Index columns, const Labels& labels, const Labels& classes) {
    require(rows == std::ssize(labels) && columns == std::ssize(classes), "got ", rows, " x ", columns, " values for ",
            labels.size(), " labels and ", classes.size(), " classes");
    require(rows > 0 && columns > 0, "there are no rows or no classes to score");
    require(classes == distinct(classes), "the classes must be distinct and ascending");
}

/// Finds the slopes of least log loss by Newton's method with backtracking. The loss is convex in them.
template <Real T>
class SlopeFit {
public:
    SlopeFit(const Matrix<T>& scores, const std::vector<Index>& gold, CalibrationModel& model)
        : slopes_(model.slopes.data(), std::ssize(model.slopes)), target_sums_(slopes_.size()) {
        // As in Platt (1999), the targets stop short of 0 and 1, so that rows which are all right give finite slopes.
        const auto rows = static_cast<double>(scores.rows()), classes = static_cast<double>(scores.cols());
        const double wrong = 1 / (rows + 2) / (classes - 1), right = (rows + 1) / (rows + 2);
        for (Index p = 0; p < slopes_.size(); ++p) {
            const auto& basis = basis_.emplace_back(scores.unaryExpr([&](double x) { return model.within(p, x); }));
            target_sums_[p] = wrong * basis.sum();
            for (Index i = 0; i < scores.rows(); ++i) target_sums_[p] += (right - wrong) * basis(i, at(gold, i));
        }
    }

    /// The scores must have a spread of about 1.
    void run() {
        double loss = evaluate();
        for (int iteration = 0; iteration < 100; ++iteration) {
            const Vector<T> from = slopes_;
            Vector<T> step = newton_step();
            double new_loss = loss;
            for (int halvings = 0; halvings < 30 && new_loss >= loss; ++halvings, step /= 2) {
                slopes_ = from + step;
                new_loss = evaluate();
            }
            if (loss - new_loss <= tolerance * new_loss) return;
            loss = new_loss;
        }
    }

private:
    static constexpr double tolerance = 1e-7;
    static constexpr double least_slope = 1e-3;  // Above zero, so that unequal values never tie.
    static constexpr double smoothing = 0.1;     // Draws neighbouring slopes together where rows are few.

    double evaluate() {
        probabilities_ = slopes_[0] * basis_.front();
        for (Index p = 1; p < slopes_.size(); ++p) probabilities_ += slopes_[p] * at(basis_, p);
        const Index bends = slopes_.size() - 1;
        return softmax_rows(probabilities_) - slopes_.dot(target_sums_) +
               smoothing / 2 * (slopes_.tail(bends) - slopes_.head(bends)).squaredNorm();
    }

    Vector<T> newton_step() const {
        const Index pieces = slopes_.size();
        Vector<T> gradient = -target_sums_, means(pieces), weighted;
        Matrix<T> hessian = Matrix<T>::Zero(pieces, pieces);
        for (Index i = 0; i < probabilities_.rows(); ++i) {
            for (Index p = 0; p < pieces; ++p) {
                weighted = view_row(probabilities_, i).cwiseProduct(view_row(at(basis_, p), i));
                means[p] = weighted.sum();
                gradient[p] += means[p];
                for (Index q = 0; q <= p; ++q) {
                    hessian(p, q) += weighted.dot(view_row(at(basis_, q), i)) - means[p] * means[q];
                    hessian(q, p) = hessian(p, q);
                }
            }
        }
        for (Index p = 1; p < pieces; ++p) {
            for (const auto& [a, b] : {std::pair(p - 1, p), std::pair(p, p - 1)}) {
                gradient[a] += smoothing * (slopes_[a] - slopes_[b]);
                hessian(a, a) += smoothing;
                hessian(a, b) -= smoothing;
            }
        }
        // Projected Gauss-Seidel, which keeps each slope above its bound.
        Vector<T> step = Vector<T>::Zero(pieces);
        for (int sweep = 0; sweep < 200; ++sweep) {
            for (Index p = 0; p < pieces; ++p) {
                const double move = (gradient[p] + view_row(hessian, p).dot(step)) / (hessian(p, p) + 1e-9);
                step[p] = std::max(step[p] - move, least_slope - slopes_[p]);
            }
        }
        return step;
    }

    Eigen::Map<Vector<T>> slopes_;
    std::vector<Matrix<T>> basis_;  // Each piece's basis function at each score.
    Vector<T> target_sums_;         // Each basis function, summed with the targets as weights.
    Matrix<T> probabilities_;
};

}  // namespace detail

/// Fits a CalibrationModel by log loss, on decision values of rows that the classifier was not trained on.
///
///     const auto calibration = nnc::Calibration{}.fit(model.decision_values(val), val_labels, model.classes);
///     const auto probabilities = calibration.probabilities(model.decision_values(test));
struct Calibration {
    Index pieces = 4;  ///< 1 is temperature scaling.

    /// `classes` are ascending and name the columns. A row whose label is not among them can teach nothing.
    template <Real T>
    CalibrationModel fit(const Matrix<T>& scores, const Labels& labels, const Labels& classes) const {
        require(pieces >= 1 && pieces <= 32, "a calibration has from 1 to 32 pieces, but got ", pieces);
        detail::require_scored_rows(scores.rows(), scores.cols(), labels, classes);
        require(classes.size() > 1, "calibration needs at least two classes");
        require(all_finite(scores), "decision values must be finite");

        using Wide = std::common_type_t<T, double>;  // Depends on T, so that only a caller pays to compile this.
        Matrix<Wide> known(scores.rows(), scores.cols());
        std::vector<Index> gold;
        double squares = 0;
        for (Index i = 0; i < scores.rows(); ++i) {
            if (!std::binary_search(classes.begin(), classes.end(), at(labels, i))) continue;
            auto row = known.row(std::ssize(gold));
            row = view_row(scores, i).template cast<double>();
            squares += (row.array() - row.mean()).square().mean();
            gold.push_back(position_of(at(labels, i), classes));
        }
        require(!gold.empty(), "calibration needs a held-out row whose label occurs in training");
        const Index rows = std::ssize(gold);
        const double spread = squares > 0 ? std::sqrt(squares / static_cast<double>(rows)) : 1;
        known.conservativeResize(rows, scores.cols());
        known /= spread;

        // The knots share out the values of the gold class, and of its strongest rival.
        std::vector<double> values;
        for (Index i = 0; i < rows; ++i) {
            Vector<Wide> rivals = view_row(known, i);
            values.push_back(rivals[at(gold, i)]);
            rivals[at(gold, i)] = rivals.minCoeff();
            values.push_back(rivals.maxCoeff());
        }
        if (pieces > 1) std::sort(values.begin(), values.end());
        CalibrationModel model{.slopes = std::vector<double>(as_size(pieces), 1)};
        for (Index p = 1; p < pieces; ++p) model.knots.push_back(at(values, p * 2 * rows / pieces));

        detail::SlopeFit<Wide>(known, gold, model).run();
        for (double& knot : model.knots) knot *= spread;
        for (double& slope : model.slopes) slope /= spread;
        return model;
    }
};

}  // namespace nnc
