#pragma once

#include <algorithm>
#include <iomanip>
#include <nnc/compose/folds.hpp>
#include <nnc/compose/mixture.hpp>
#include <nnc/compose/triples.hpp>
#include <nnc/core/product.hpp>
#include <nnc/embed/cosine.hpp>
#include <nnc/linalg/scaling.hpp>
#include <string>

namespace nnc::detail {

/// The mean cosine between composed and observed phrases at length 1, both measured from the mean training phrase, so
/// that a composer gets no credit for what all phrases have in common.
struct Agreement {
    double sum = 0, count = 0;

    template <class C, Real T>
    void add(const C& composer, const Triples<T>& triples, const Vector<T>& centre) {
        if (triples.size() == 0) return;
        Matrix<T> composed = unit_rows(compose_all(composer, triples.pairs)), observed = unit_rows(triples.observed);
        require(composed.cols() == centre.size(), "a composer of ", composed.cols(),
                " dimensions cannot predict phrases of ", centre.size());
        composed.rowwise() -= centre;
        observed.rowwise() -= centre;
        for (Index i = 0; i < triples.size(); ++i) sum += cosine(view_row(composed, i), view_row(observed, i));
        count += static_cast<double>(triples.size());
    }

    double mean() const { return count > 0 ? sum / count : 0; }
};

/// Throws TooLittleData if the method only memorises these triples. It passes if, on phrases that are held out, it
/// keeps two thirds of its agreement, or loses under 0.1 of it, or has nine tenths of that of plain addition. So a
/// method that fits badly but alike on both, as two weights do, is a fair baseline.
template <class Method, Real T>
void require_learnable(const Method& method, const Triples<T>& triples, const std::string& name) {
    constexpr Index folds = 5, enough_to_judge = 200;
    // A matrix for each modifier is meant to fit its few phrases exactly.
    const double kept_share = method.learns_by_modifier ? 1.0 / 3 : 2.0 / 3;
    triples.require_some(name.c_str());
    require_enough(triples.size() >= folds, name, " has too few triples to learn from: ", triples.size());
    Agreement seen, unseen, addition;
    for (PhraseFold& fold : phrase_folds(triples.pairs.compounds, folds)) {
        const Triples<T> training = triples.take(fold.training);
        const auto composer = method.fit(training);
        const Vector<T> centre = column_means(unit_rows(training.observed)).template cast<T>();
        fold.training = take(fold.training, Random(0).permutation(training.size()));
        fold.training.resize(std::min(fold.training.size(), fold.held_out.size()));
        for (auto* rows : {&fold.training, &fold.held_out}) {
            std::erase_if(*rows,
                          [&](Index row) { return !composer.covers(at(triples.pairs.compounds, row).modifier); });
        }
        const Triples<T> held_out = triples.take(fold.held_out);
        seen.add(composer, triples.take(fold.training), centre);
        unseen.add(composer, held_out, centre);
        if (held_out.pairs.heads.cols() == centre.size()) addition.add(additive, held_out, centre);
        if (unseen.count >= enough_to_judge) break;
    }
    double needed = std::min(kept_share * seen.mean(), seen.mean() - 0.1);
    // Addition says nothing where the phrases are from another space than the words.
    if (addition.mean() > 0.2) needed = std::min(needed, 0.9 * addition.mean());
    require_enough(unseen.mean() >= needed, name, " has too few triples to learn from: on its ", triples.size(),
                   ", the cosine with the observed phrase falls from ",
                   text(std::setprecision(2), seen.mean(), " to ", unseen.mean()),
                   " when that is held out; give more observed phrases, or choose a simpler composer");
}

}  // namespace nnc::detail
