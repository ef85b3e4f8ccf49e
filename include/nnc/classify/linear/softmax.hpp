#pragma once

#include <algorithm>
#include <limits>
#include <nnc/classify/linear/model.hpp>
#include <nnc/classify/linear/solver.hpp>
#include <nnc/classify/linear/training.hpp>
#include <nnc/detail/exponential.hpp>
#include <span>
#include <utility>
#include <vector>

namespace nnc {
namespace detail {

/// sum of cost (log sum exp(scores) - the gold score). Scores have a row for each class and a column for each sample.
template <Real T>
class CrossEntropy {
    using Row = Eigen::Array<T, 1, Eigen::Dynamic>;
    using Rows = Eigen::Array<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

public:
    static constexpr double curvature_tolerance = 0.5;  // Each trial costs an exponential for every score.

    CrossEntropy(Index classes, std::vector<Index> gold, const std::vector<T>& costs)
        : gold_(std::move(gold)),
          costs_(Eigen::Map<const Row>(costs.data(), std::ssize(costs))),
          scores_(Rows::Zero(classes, costs_.size())),
          gradient_(classes, costs_.size()),
          losses_(costs_.size()) {}

    LinePoint at_step(std::span<const T> along, T step) {
        const Eigen::Map<const Rows> changes(along.data(), scores_.rows(), scores_.cols());
        constexpr Index block = 512;
        Vector<double> slopes(block_count(costs_.size(), block));
        parallel_each(slopes.size(), 4 * block * scores_.rows(), [&](Index b) {
            const Index first = b * block;
            const Index width = std::min(block, costs_.size() - first);
            const auto row = [&](auto& rows, Index k) { return rows.row(k).segment(first, width); };
            const auto costs = costs_.segment(first, width);
            // `gradient_` holds the new scores, then their softmax, and at last cost (softmax - gold).
            Row largest = Row::Constant(width, std::numeric_limits<T>::lowest());
            for (Index k = 0; k < scores_.rows(); ++k) {
                row(gradient_, k) = row(scores_, k) + step * row(changes, k);
                largest = largest.max(row(gradient_, k));
            }
            for (Index i = first; i < first + width; ++i) losses_[i] = largest[i - first] - gradient_(at(gold_, i), i);
            Row total = Row::Zero(width);
            for (Index k = 0; k < scores_.rows(); ++k) {
                row(gradient_, k) -= largest;
                exponentiate(row(gradient_, k).data(), width);
                total += row(gradient_, k);
            }
            losses_.segment(first, width) = costs * (losses_.segment(first, width) + total.log());
            total = costs / total;
            for (Index k = 0; k < scores_.rows(); ++k) row(gradient_, k) *= total;
            for (Index i = first; i < first + width; ++i) gradient_(at(gold_, i), i) -= costs_[i];
            slopes[b] = 0;
            for (Index k = 0; k < scores_.rows(); ++k) slopes[b] += (row(gradient_, k) * row(changes, k)).sum();
        });
        tried_ = step;
        return {current_losses_.size() == 0 ? 0 : (losses_ - current_losses_).sum(), slopes.sum()};
    }

    double advance(std::span<T> along, T step) {
        if (step != tried_) at_step(along, step);
        tried_ = -1;
        Eigen::Map<Rows> changes(along.data(), scores_.rows(), scores_.cols());
        scores_ += step * changes;
        changes = gradient_;
        current_losses_ = losses_;
        return current_losses_.template cast<double>().sum();
    }

private:
    std::vector<Index> gold_;
    Row costs_;
    Rows scores_;
    Row current_losses_;  ///< Each sample's loss at `scores_`.
    // At the step last tried, which is most often the one taken.
    T tried_ = -1;
    Rows gradient_;
    Row losses_;
};

struct Multinomial {
    static constexpr double default_c = 1;

    template <Real T>
    static FitStatus solve(LinearTraining<T>& training, const Labels& labels) {
        const Index classes = training.model.weights.rows();
        std::vector<Index> gold;
        for (std::size_t i = 0; i < labels.size(); ++i) {
            gold.push_back(position_of(labels[i], training.model.classes));
            training.costs[i] *= training.class_weight(labels[i]);
        }
        const auto loss_at = [&](Index) { return CrossEntropy<T>(classes, gold, training.costs); };
        const double curvature = 0.3 * training.mean_cost() / static_cast<double>(classes);
        return minimise(training.x, training.model.weights, loss_at,
                        {training.tolerance, training.max_iterations, classes, curvature});
    }
};

}  // namespace detail

/// Multinomial logistic regression: minimises |W|^2 / 2 + C sum -log softmax(W x)[y]. As in the SVM, x ends in a 1,
/// so the intercept is penalised, where scikit-learn's LogisticRegression leaves it free.
using Softmax = LinearClassifier<detail::Multinomial>;

}  // namespace nnc
