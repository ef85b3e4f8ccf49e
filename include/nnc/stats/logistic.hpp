#pragma once

#include <cmath>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/cholesky.hpp>
#include <nnc/stats/distributions.hpp>
#include <type_traits>
#include <vector>

namespace nnc {

/// A coefficient with its test. All NaN if it has no estimate.
struct Estimate {
    double value = std::numeric_limits<double>::quiet_NaN();           ///< In log odds.
    double standard_error = std::numeric_limits<double>::quiet_NaN();  ///< Of the value.
    double p = std::numeric_limits<double>::quiet_NaN();               ///< Two-sided, for a value of 0.
};

/// Whether a logistic regression has estimates.
enum class LogisticStatus {
    converged,  ///< It has.
    separable,  ///< The predictors settle some outcomes for certain, so the likelihood has no maximum.
    collinear,  ///< A predictor is constant, or a combination of others.
};

/// The outcome of `logistic_regression`, with Wald's tests, which take the rows as independent.
struct LogisticFit {
    LogisticStatus status = LogisticStatus::converged;  ///< Unless it is `converged`, every figure is NaN.
    Estimate intercept{};                               ///< The log odds where every predictor is 0.
    std::vector<Estimate> slopes{};                     ///< One for each predictor.
};

/// Unpenalised logistic regression with an intercept, by Newton's method in double precision: the model for asking
/// whether a predictor matters. To classify, use Softmax.
template <Real T>
LogisticFit logistic_regression(const Matrix<T>& predictors, const std::vector<bool>& outcomes) {
    using Wide = std::common_type_t<T, double>;  // Dependent on T, so that only a caller pays to compile the solver.
    using Row = Eigen::Array<Wide, 1, Eigen::Dynamic>;
    const Index rows = predictors.rows();
    const Index slopes = predictors.cols();
    require(rows == std::ssize(outcomes), "logistic regression needs one outcome a row, but got ", rows, " rows and ",
            outcomes.size(), " outcomes");
    require(rows > 0, "logistic regression has no rows to fit");
    require(all_finite(predictors), "logistic regression needs finite predictors, but got NaN or infinity");
    LogisticFit fit{.status = LogisticStatus::collinear, .slopes = std::vector<Estimate>(as_size(slopes))};

    // A row of `terms` is a standardised predictor, or last the constant. `unscale` takes their coefficients back.
    // With each failure's terms negated, every row wants a large margin.
    Matrix<Wide> terms(slopes + 1, rows);
    Matrix<Wide> unscale = Matrix<Wide>::Identity(slopes + 1, slopes + 1);
    terms.topRows(slopes) = predictors.transpose().template cast<Wide>();
    auto signs = terms.row(slopes).array();
    for (Index i = 0; i < rows; ++i) signs[i] = at(outcomes, i) ? 1 : -1;
    for (Index j = 0; j < slopes; ++j) {
        auto term = terms.row(j).array();
        const Wide range = term.maxCoeff() - term.minCoeff();
        const Wide centre = term.mean();
        const Wide scale = range == 0 ? 0 : 1 / (range * std::sqrt(((term - centre) * (1 / range)).square().mean()));
        term = (term - centre) * scale * signs;
        unscale(j, j) = scale;
        unscale(slopes, j) = -centre * scale;
    }

    const auto loss_at = [](const Row& margins) { return ((1 + (-margins.abs()).exp()).log() - margins.min(0)).sum(); };
    Vector<Wide> weights = Vector<Wide>::Zero(slopes + 1);
    // The start is the best fit with no predictors, as nearly as is finite.
    const Wide lead = signs.sum() / static_cast<Wide>(rows + 1);
    weights[slopes] = std::log((1 + lead) / (1 - lead));
    Row margins = weights[slopes] * signs;
    for (int iteration = 0; iteration < 200; ++iteration) {
        const Row misses = 1 / (1 + margins.min(700).exp());
        const Vector<Wide> gradient = multiply(misses, terms.transpose());
        const Matrix<Wide> weighted = terms.array().rowwise() * (misses * (1 - misses));
        const auto root = detail::inverse_cholesky(detail::multiply_symmetric(terms, weighted.transpose()));
        // Flat from the start, the terms are dependent. Flat later, some rows' probabilities have run off to 0 or 1.
        if (!root || root->diagonal().squaredNorm() * static_cast<Wide>(rows) > 1e12) break;
        fit.status = LogisticStatus::separable;

        const Matrix<Wide> covariance = gram(*root);
        Vector<Wide> step = multiply(gradient, covariance);
        if (step.cwiseAbs().maxCoeff() < 1e-9 * (1 + weights.cwiseAbs().maxCoeff())) {
            weights += step;
            for (Index j = 0; j <= slopes; ++j) {
                const Wide value = unscale.row(j).dot(weights);
                const Wide error = std::sqrt(unscale.row(j).lazyProduct(covariance).dot(unscale.row(j)));
                (j < slopes ? at(fit.slopes, j) : fit.intercept) =
                    Estimate{value, error, detail::normal_p(value / error)};
            }
            fit.status = LogisticStatus::converged;
            break;
        }
        Row change = multiply(step, terms);
        // A step can overshoot, but not if it moves no margin by more than 1.
        while (change.abs().maxCoeff() > 1 && loss_at(margins + change) > loss_at(margins)) {
            step /= 2;
            change /= 2;
        }
        weights += step;
        margins += change;
    }
    return fit;
}

}  // namespace nnc
