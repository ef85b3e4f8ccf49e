#pragma once

#include <algorithm>
#include <nnc/classify/linear/model.hpp>
#include <nnc/classify/linear/training.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/eval/metrics.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace nnc {

/// What `search_c` found.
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
template <class Linear, LinearInput X, LinearInput V, class T = detail::ScalarOf<X>>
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

/// The settings that a search chose, and their model of the training part.
template <class Settings, class Model>
struct Searched {
    Settings settings;
    Model model;
};

/// A pipeline's search calls `search_settings`. This one serves any classifier with `candidates()`, a list of settings
/// to try, and keeps the first with the best validation F1. Overload it for a search of your own.
template <class C, class Input>
requires requires(const C& classifier) { classifier.candidates(); }
auto search_settings(const C& classifier, const Input& train, const Labels& train_labels, const Input& val,
                     const Labels& val_labels, const Progress& /*progress*/ = {}) {
    using Found = Searched<C, decltype(classifier.fit(train, train_labels))>;
    std::optional<Found> best;
    double best_f1 = -1;
    for (const C& candidate : classifier.candidates()) {
        auto model = candidate.fit(train, train_labels);
        const double f1 = score(val_labels, model.predict(val)).weighted.f1;
        if (f1 <= best_f1) continue;
        best_f1 = f1;
        best.emplace(Found{candidate, std::move(model)});
    }
    if (!best) fail("a search needs at least one candidate");
    return std::move(*best);
}

/// For LinearSvm and Softmax, it is `search_c`.
template <class Objective, LinearInput X, class T = detail::ScalarOf<X>>
Searched<LinearClassifier<Objective>, LinearModel<T>> search_settings(LinearClassifier<Objective> linear,
                                                                      const X& train, const Labels& train_labels,
                                                                      const X& val, const Labels& val_labels,
                                                                      const Progress& /*progress*/ = {}) {
    require(linear.c == Objective::default_c, "C cannot be both given and searched for");
    auto found = linear.c_grid.empty() ? search_c(linear, train, train_labels, val, val_labels)
                                       : search_c(linear, train, train_labels, val, val_labels, linear.c_grid);
    linear.c = found.c;
    return {std::move(linear), std::move(found.model)};
}

}  // namespace nnc
