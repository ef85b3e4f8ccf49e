#pragma once

#include <algorithm>
#include <nnc/compose/folds.hpp>
#include <nnc/core/random.hpp>
#include <nnc/eval/leave_one_out.hpp>
#include <nnc/eval/ranks.hpp>
#include <nnc/eval/sparse_ranks.hpp>
#include <nnc/stats/sample.hpp>
#include <nnc/study/adjective/data.hpp>
#include <nnc/study/adjective/settings.hpp>
#include <string>
#include <string_view>
#include <vector>

// Study 2: how near does each method come to a phrase that it never saw?
namespace nnc::detail {

struct MethodRanks {
    std::string name;
    Sample ranks;  ///< One for each test phrase.
};

template <Real T>
struct RankResults {
    std::vector<MethodRanks> methods{};
    Matrix<T> first{};     ///< The first composer's predictions.
    Index slm_others = 0;  ///< How many of slm's phrases were from outside the test set.

    const Sample& of(std::string_view name) const {
        return std::find_if(methods.begin(), methods.end(), [&](const auto& one) { return one.name == name; })->ranks;
    }
};

/// As in the paper, slm learns from a sample of the adjective-noun phrases outside the test set. If they are too few,
/// test phrases from the other folds make up the number.
template <Real T>
Matrix<T> single_map_predictions(const ErasedComposer<T>& method, const AdjectiveData<T>& data,
                                 const AdjectiveSettings& settings, Index& others_used) {
    Random random(settings.seed);
    const auto sample = [&](const Compounds& compounds, Index count) {
        auto order = random.permutation(std::ssize(compounds));
        order.resize(std::min(order.size(), as_size(count)));
        return take(compounds, order);
    };
    Compounds others = data.space.phrases(ItemKind::adjective_noun);
    Vocabulary tested;
    for (const Compound& compound : data.test.pairs.compounds) tested.add(compound.phrase());
    std::erase_if(others, [&](const Compound& compound) { return tested.contains(compound.phrase()); });
    others = sample(others, settings.slm_phrases);
    others_used = std::ssize(others);

    const auto fit = [&](const Compounds& training) {
        return method.fit(triples(training, data.table(), data.table()));
    };
    if (others_used == settings.slm_phrases) return fit(others).compose(data.test.pairs);
    Matrix<T> predicted(data.test.size(), data.test.observed.cols());
    const Compounds& compounds = data.test.pairs.compounds;
    for (const auto& fold : phrase_folds(compounds, settings.folds > 0 ? settings.folds : 10, settings.seed)) {
        Compounds training = sample(take(compounds, fold.training), settings.slm_phrases - others_used);
        training.insert(training.end(), others.begin(), others.end());
        set_rows(predicted, fold.held_out, fit(training).compose(data.test.take(fold.held_out).pairs));
    }
    return predicted;
}

template <Real T>
RankResults<T> rank_methods(const AdjectiveData<T>& data, const AdjectiveSettings& settings) {
    std::vector<Index> observed;
    for (const PhraseRows& rows : data.rows) observed.push_back(rows.phrase);
    RankResults<T> results;
    for (const AnyComposer& composer : settings.composers) {
        std::string name = composer.name();
        const auto method = composer.get<T>(text("fallback=error,components=", settings.components));
        settings.progress("predicting by " + name, 0);
        Matrix<T> predicted;
        if (composer.kind() == "slm") {
            predicted = single_map_predictions(method, data, settings, results.slm_others);
        } else if (method.learns && settings.folds > 0) {
            predicted = k_fold(method, data.test, settings.folds, settings.seed);
        } else {
            predicted = method.leave_one_out(data.test, settings.progress);
        }
        settings.progress("ranking " + name, 0);
        if (name == "mult" && data.unreduced()) {
            results.methods.push_back(
                {name, as_sample(multiplicative_ranks(data.space.weighted, data.rows, settings.rank_cap))});
            name = "mult-svd";
        }
        results.methods.push_back({name, as_sample(ranks(data.index, predicted, observed, settings.rank_cap))});
        if (results.first.size() == 0) results.first = std::move(predicted);
    }
    return results;
}

}  // namespace nnc::detail
