#pragma once

#include <algorithm>
#include <functional>
#include <nnc/classify/calibration.hpp>
#include <nnc/classify/pair_kernel.hpp>
#include <nnc/compose/features.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/eval/metrics.hpp>
#include <nnc/eval/probabilities.hpp>
#include <utility>
#include <vector>

namespace nnc {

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

}  // namespace detail

/// Chooses the pair kernel's settings on the validation part, starting from those given. Each is doubled or halved in
/// turn for as long as that lowers the calibrated log loss, which is far less noisy than F1. The balance comes last,
/// and is chosen by F1.
template <Real T>
KernelSearch<T> search_kernel(const PairKernel& start, const Features<T>& train, const Labels& train_labels,
                              const Features<T>& val, const Labels& val_labels, const Progress& progress = {}) {
    constexpr int most_steps = 4;
    constexpr double least_gain = 0.001;  // Smaller ones are within the solver's tolerance.
    constexpr auto stage = "choosing the pair kernel's settings";
    require(!val_labels.empty(), "a search for the pair kernel's settings needs a validation part");
    progress(stage, 0);
    const detail::PairTraining<T> training(start, train, train_labels);

    KernelSearch<T> search;
    Matrix<T> best_scores;
    double best_loss = 0;
    const auto improves = [&](const PairKernel& settings) {
        const bool first = search.trials.empty();
        auto model = training.fit(settings, first ? nullptr : &search.model, {});
        Matrix<T> scores = model.decision_values(val);
        const auto calibration = Calibration{}.fit(scores, val_labels, model.classes);
        const double loss = log_loss(val_labels, calibration.probabilities(scores), model.classes);
        search.trials.push_back({settings, loss, score(val_labels, best_classes(scores, model.classes)).weighted.f1});
        if (!first && (loss > best_loss - least_gain || !model.status.converged)) return false;
        search.settings = settings;
        search.model = std::move(model);
        best_scores = std::move(scores);
        best_loss = loss;
        return true;
    };

    PairKernel unbalanced = training.spelled_out(start);
    unbalanced.balance = 0;
    improves(unbalanced);
    const auto moves = detail::kernel_moves(unbalanced.head.weights.size());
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

    double best_f1 = -1;
    for (const double balance : {start.balance, 0.0, 0.1, 0.2, 0.3, 0.4}) {
        const Labels predicted = best_classes(training.balanced(best_scores, balance), search.model.classes);
        const double f1 = score(val_labels, predicted).weighted.f1;
        if (f1 <= best_f1) continue;
        best_f1 = f1;
        search.settings.balance = balance;
    }
    search.model = training.fit(search.settings, nullptr, {});
    progress(stage, 1);
    return search;
}

}  // namespace nnc
