#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <nnc/classify/calibration.hpp>
#include <nnc/classify/pair/kernel.hpp>
#include <nnc/compose/features.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/eval/metrics.hpp>
#include <nnc/eval/probabilities.hpp>
#include <utility>
#include <vector>

namespace nnc {

/// What `search_kernel` found.
template <Real T>
struct KernelSearch {
    struct Trial {
        PairKernel settings;
        double log_loss;  ///< On the validation part, after calibration, as is the weighted F1.
        double f1;
    };

    PairKernel settings{};
    PairKernelModel<T> model{};  ///< What `settings.fit` gives on the training part alone.
    std::vector<Trial> trials{};
};

namespace detail {

/// Multiplies one setting by a factor.
using KernelMove = std::function<void(PairKernel&, double)>;

/// In the order in which they are tried: which stores to believe comes first, since the rest depends on it.
inline std::vector<KernelMove> kernel_moves(std::size_t stores) {
    std::vector<KernelMove> moves;
    // Of two weights, only the ratio matters.
    for (std::size_t s = stores <= 2 ? 1 : 0; s < stores; ++s) {
        for (const auto side : {&PairKernel::head, &PairKernel::modifier}) {
            moves.emplace_back([=](PairKernel& settings, double factor) { (settings.*side).weights[s] *= factor; });
        }
    }
    for (const auto side : {&PairKernel::head, &PairKernel::modifier}) {
        moves.emplace_back([=](PairKernel& settings, double factor) {
            double& sharpness = (settings.*side).sharpness;
            sharpness = std::min(sharpness * factor, WordKernel::max_sharpness);
        });
        moves.emplace_back([=](PairKernel& settings, double factor) {
            double& share = (settings.*side).learned;
            share = share * factor / (share * factor + 1 - share);
        });
    }
    moves.emplace_back([](PairKernel& settings, double factor) { settings.ridge *= factor * factor; });
    return moves;
}

/// Tells a real gain on the validation part from luck. Rows that share a word succeed and fail together, so a part
/// with a few frequent heads holds far less evidence than its size suggests.
class GainTest {
public:
    template <Real T>
    explicit GainTest(const Features<T>& val)
        : roles_{RoleWords(val, Role::modifier, 0, val.rows()), RoleWords(val, Role::head, 0, val.rows())} {}

    /// Whether `gain` is over so many standard errors of the mean of the rows' `changes`, clustered by both words.
    template <Real T>
    bool passes(double gain, Vector<T> changes, double errors) const {
        constexpr double smallest_gain = 0.001;  // Smaller ones are within the solver's tolerance.
        changes.array() -= changes.mean();
        double variance = -changes.squaredNorm();
        for (const RoleWords& words : roles_) {
            Vector<T> sums = Vector<T>::Zero(words.size());
            for (Index i = 0; i < changes.size(); ++i) sums[at(words.of_row, i)] += changes[i];
            variance += sums.squaredNorm();
        }
        const double error = std::sqrt(std::max(variance, changes.squaredNorm())) / static_cast<double>(changes.size());
        return gain > std::max(errors * error, smallest_gain);
    }

private:
    std::array<RoleWords, 2> roles_;
};

/// The balance with the best F1 among those that clearly beat `usual`, at which the scores were made.
template <Real T>
double choose_balance(const PairTraining<T>& training, const Matrix<T>& scores, const Labels& classes,
                      const Labels& gold, const GainTest& test, double usual) {
    const auto predict = [&](double balance) {
        return best_classes(training.balanced(scores, balance - usual), classes);
    };
    const Labels before = predict(usual);
    const double usual_f1 = score(gold, before).weighted.f1;
    std::pair best(0.0, usual);
    for (const double balance : {0.0, 0.1, 0.2, 0.3, 0.4, 0.5}) {
        const Labels after = predict(balance);
        Vector<double> changes(scores.rows());
        for (Index i = 0; i < changes.size(); ++i) {
            changes[i] = (at(after, i) == at(gold, i) ? 1 : 0) - (at(before, i) == at(gold, i) ? 1 : 0);
        }
        const double gain = score(gold, after).weighted.f1 - usual_f1;
        // The best of several tries needs more evidence than a single one.
        if (gain > best.first && test.passes(gain, changes, 2.5)) best = {gain, balance};
    }
    return best.second;
}

}  // namespace detail

/// Chooses the pair kernel's settings on the validation part, starting from those given. Each is halved or doubled in
/// turn for as long as that clearly lowers the calibrated log loss, which is far less noisy than F1, and does not lower
/// F1. The balance comes last, and is chosen by F1.
template <Real T>
KernelSearch<T> search_kernel(const PairKernel& start, const Features<T>& train, const Labels& train_labels,
                              const Features<T>& val, const Labels& val_labels, const Progress& progress = {}) {
    constexpr int most_steps = 4;
    constexpr auto stage = "choosing the pair kernel's settings";
    require(!val_labels.empty(), "a search for the pair kernel's settings needs a validation part");
    progress(stage, 0);
    const detail::PairTraining<T> training(start, train, train_labels);

    KernelSearch<T> search{training.spelled_out(start), training.fit(start, nullptr, {})};
    const Labels classes = search.model.classes;
    const auto losses_of = [&](const PairKernel& settings, const Matrix<T>& scores) {
        const auto calibration = Calibration{}.fit(scores, val_labels, classes);
        Vector<double> losses = log_losses(val_labels, calibration.probabilities(scores), classes);
        search.trials.push_back(
            {settings, losses.mean(), score(val_labels, best_classes(scores, classes)).weighted.f1});
        return losses;
    };
    Matrix<T> best_scores = search.model.decision_values(val);
    Vector<double> best_losses = losses_of(search.settings, best_scores);
    double best_f1 = search.trials.back().f1;

    const detail::GainTest test(val);
    const auto improves = [&](const PairKernel& settings) {
        auto model = training.fit(settings, &search.model, {});
        Matrix<T> scores = model.decision_values(val);
        const Vector<double> gains = best_losses - losses_of(settings, scores);
        const double f1 = search.trials.back().f1;
        if (!model.status.converged || f1 < best_f1 || !test.passes(gains.mean(), gains, 1.5)) return false;
        best_f1 = f1;
        search.settings = settings;
        search.model = std::move(model);
        best_scores = std::move(scores);
        best_losses -= gains;
        return true;
    };
    const auto moves = detail::kernel_moves(search.settings.head.weights.size());
    for (std::size_t m = 0; m < moves.size(); ++m) {
        progress(stage, static_cast<double>(m + 1) / static_cast<double>(moves.size() + 2));
        for (const double factor : {0.5, 2.0}) {
            int steps = 0;
            for (PairKernel next = search.settings; steps < most_steps; ++steps) {
                moves[m](next, factor);
                if (!improves(next)) break;
            }
            if (steps > 0) break;
        }
    }

    search.settings.balance = detail::choose_balance(training, best_scores, classes, val_labels, test, start.balance);
    search.model = training.fit(search.settings, nullptr, {});
    progress(stage, 1);
    return search;
}

/// For a pipeline.
template <Real T>
KernelSearch<T> search_settings(const PairKernel& start, const Features<T>& train, const Labels& train_labels,
                                const Features<T>& val, const Labels& val_labels, const Progress& progress = {}) {
    return search_kernel(start, train, train_labels, val, val_labels, progress);
}

}  // namespace nnc
