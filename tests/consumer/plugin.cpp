// A shared library that host.cpp loads, calls and unloads.
#include <nnc/classify/linear/svm.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/random.hpp>

/// Whether an SVM that is fitted on several threads converges.
extern "C" bool fit() {
    const nnc::ThreadLimit limit(4);
    const auto features = nnc::Random(1).normal<float>(20'000, 4);
    nnc::Labels labels;
    for (nnc::Index i = 0; i < features.rows(); ++i) labels.push_back(static_cast<nnc::Label>(i % 4));
    return nnc::LinearSvm{}.fit(features, labels).status.converged;
}
