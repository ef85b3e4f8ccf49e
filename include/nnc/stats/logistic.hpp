#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/cholesky.hpp>
#include <nnc/stats/distributions.hpp>
#include <type_traits>
#include <vector>

namespace nnc {

/// A coefficient with its Wald test. All NaN if it has no estimate.
struct Estimate {
    double value = std::numeric_limits<double>::quiet_NaN();
    double standard_error = std::numeric_limits<double>::quiet_NaN();
    double p = std::numeric_limits<double>::quiet_NaN();
};

enum class LogisticStatus {
    converged,
    separable,  ///< The predictors settle some outcomes for certain, so the likelihood has no maximum.
    collinear,  ///< A predictor is constant, or a combination of others.
};

struct LogisticFit {
    LogisticStatus status = LogisticStatus::converged;
    Estimate intercept{};
    std::vector<Estimate> slopes{};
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
    // A block's rows stay in the cache. Each block has its own sums, so their order does not depend on the threads.
    const Index block = std::max(64 * (4 + 256 / (slopes + 1)), 4 * slopes);
    const Index blocks = detail::block_count(rows, block);
    const auto for_each_block = [&](const auto& task) {
        detail::parallel_each(blocks, std::min(block, rows) * (slopes + 8),
                              [&](Index b) { task(b, b * block, std::min(block, rows - b * block)); });
    };
    auto signs = terms.row(slopes).array();
    for_each_block([&](Index, Index first, Index count) {
        terms.block(0, first, slopes, count) = predictors.middleRows(first, count).transpose().template cast<Wide>();
        for (Index i = first; i < first + count; ++i) signs[i] = 2 * static_cast<Wide>(at(outcomes, i)) - 1;
    });
    detail::parallel_each(slopes, rows, [&](Index j) {
        auto term = terms.row(j).array();
        const Wide range = term.maxCoeff() - term.minCoeff();
        const Wide centre = term.mean();
        const Wide scale = range == 0 ? 0 : 1 / (range * std::sqrt(((term - centre) * (1 / range)).square().mean()));
        term = (term - centre) * scale * signs;
        unscale(j, j) = scale;
        unscale(slopes, j) = -centre * scale;
    });

    const auto loss_at = [](const Row& margins) { return ((1 + (-margins.abs()).exp()).log() - margins.min(0)).sum(); };
    Vector<Wide> weights = Vector<Wide>::Zero(slopes + 1);
    // The start is the best fit with no predictors, as nearly as is finite.
    const Wide lead = signs.sum() / static_cast<Wide>(rows + 1);
    weights[slopes] = std::log((1 + lead) / (1 - lead));
    Row margins = weights[slopes] * signs;
    Row change(rows);
    Matrix<Wide> gradients(blocks, slopes + 1);
    std::vector<Matrix<Wide>> hessians(as_size(blocks));
    for (int iteration = 0; iteration < 200; ++iteration) {
        for_each_block([&](Index b, Index first, Index count) {
            const auto own = terms.middleCols(first, count);
            const Row misses = 1 / (1 + margins.segment(first, count).min(700).exp());
            Matrix<Wide> weighted(slopes + 1, count);
            for (Index j = 0; j <= slopes; ++j) {
                gradients(b, j) = (own.row(j).array() * misses).sum();
                weighted.row(j) = own.row(j).array() * misses * (1 - misses);
            }
            at(hessians, b) = detail::multiply_symmetric(own, weighted.transpose());
        });
        for (Index b = 1; b < blocks; ++b) {
            gradients.row(0) += gradients.row(b);
            hessians[0] += at(hessians, b);
        }
        const auto root = detail::inverse_cholesky(hessians[0]);
        // Flat from the start, the terms are dependent. Flat later, some rows' probabilities have run off to 0 or 1.
        if (!root || root->diagonal().squaredNorm() * static_cast<Wide>(rows) > 1e12) break;
        fit.status = LogisticStatus::separable;

        const Matrix<Wide> covariance = gram(*root);
        Vector<Wide> step = gradients.row(0).lazyProduct(covariance);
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
        for_each_block([&](Index, Index first, Index count) {
            auto own = change.segment(first, count).setZero();
            for (Index j = 0; j <= slopes; ++j) own += step[j] * terms.row(j).segment(first, count).array();
        });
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
