#pragma once

#include <algorithm>
#include <nnc/classify/linear/model.hpp>
#include <nnc/classify/linear/training.hpp>
#include <nnc/eval/metrics.hpp>
#include <vector>

namespace nnc {

template <Real T>
struct CSearch {
    struct Trial {
        double c;
        double f1;  ///< Weighted, on the validation part.
    };

    double c = 0;
    LinearModel<T> model{};  ///< Fitted on the training part alone.
    std::vector<Trial> trials{};
};

/// Fits a LinearSvm or Softmax at each C, from the smallest up and each from the one before, and keeps the fit with the
/// best validation F1; in a tie, the smaller C.
template <class Linear, LinearInput X, LinearInput V, class T = typename X::Scalar>
CSearch<T> search_c(Linear classifier, const X& train, const Labels& train_labels, const V& val,
                    const Labels& val_labels,
                    std::vector<double> grid = {1. / 64, 1. / 32, 1. / 16, 0.125, 0.25, 0.5, 1, 2, 4, 8}) {
    require(!val_labels.empty(), "a search for C needs a validation part");
    require(!grid.empty(), "a search for C needs at least one value to try");
    for (const double c : grid) require(c > 0, "C must be positive, but is ", c);
    std::sort(grid.begin(), grid.end());
    CSearch<T> search;
    LinearModel<T> last;
    double best = -1;
    for (const double c : grid) {
        classifier.c = c;
        last = classifier.fit(train, train_labels, {.start = search.trials.empty() ? nullptr : &last});
        const double f1 = score(val_labels, last.predict(val)).weighted.f1;
        search.trials.push_back({c, f1});
        if (f1 <= best) continue;
        best = f1;
        search.c = c;
        search.model = last;
    }
    return search;
}

}  // namespace nnc
