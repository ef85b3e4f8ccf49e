#pragma once

#include <array>
#include <nnc/classify/calibration.hpp>
#include <nnc/classify/linear/svm.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/eval/kernel_search.hpp>
#include <nnc/eval/metrics.hpp>
#include <nnc/eval/probabilities.hpp>
#include <nnc/eval/search.hpp>
#include <nnc/study/kernel/inputs.hpp>

namespace nnc::detail {

/// How one classifier did on one test part.
struct TestOutcome {
    Labels predicted;
    double f1, log_loss, calibration_error;
    bool converged;
};

/// The SVM and the pair kernel on one configuration and one set of inputs.
struct KernelDuel {
    std::array<TestOutcome, 2> systems;
    double c;
    PairKernel settings;
};

template <Real T>
KernelDuel kernel_duel(const Dataset& data, const StudyInputs<T>& inputs) {
    const auto train = inputs.features(data.train.compounds), val = inputs.features(data.val.compounds),
               test = inputs.features(data.test.compounds);
    const auto outcome = [&](const auto& model) -> TestOutcome {
        const Labels& gold = data.test.labels;
        const auto calibration = Calibration{}.fit(model.decision_values(val), data.val.labels, model.classes);
        const Matrix<T> scores = model.decision_values(test);
        const Matrix<double> probabilities = calibration.probabilities(scores);
        const Labels predicted = best_classes(scores, model.classes);
        return {predicted, score(gold, predicted).weighted.f1, log_loss(gold, probabilities, model.classes),
                calibration_error(gold, probabilities, model.classes), model.status.converged};
    };
    const auto svm =
        search_c(LinearSvm{}, train, data.train.labels, val, data.val.labels, {0.0625, 0.125, 0.25, 0.5, 1, 2});
    const auto kernel = search_kernel(PairKernel{}, train, data.train.labels, val, data.val.labels);
    return {{outcome(svm.model), outcome(kernel.model)}, svm.c, kernel.settings};
}

}  // namespace nnc::detail
