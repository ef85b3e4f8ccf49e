#pragma once

#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/corpus/cooccurrences.hpp>
#include <nnc/corpus/space.hpp>
#include <nnc/corpus/weighting.hpp>
#include <nnc/linalg/truncated_svd.hpp>
#include <string>
#include <utility>

namespace nnc {

/// From counts to a space: weights them, fits a truncated SVD on the core words, and projects words and phrases onto
/// it.
struct Reduction {
    Weighting weighting = Weighting::lmi;  ///< Of the counts, before the SVD.
    Index dimension = 300;                 ///< At most: the space stops at the rank of the core.

    /// Move the table in, and its counts are freed before the SVD.
    template <Real T = float>
    SemanticSpace<T> fit(Cooccurrences table, const Progress& progress = {}) const {
        const Index core = table.core();
        SparseRows<T> weighted = weigh<T>(std::exchange(table.counts, {}), weighting, core);
        require(at(weighted.starts, core) > 0, "no core word has a context of any weight under ", name_of(weighting));
        const auto svd = TruncatedSvd{.dimension = dimension, .search = {.progress = progress}}.fit(weighted, core);
        Matrix<T> reduced = svd.transform(weighted);
        return {.vectors = {std::move(table.keys), std::move(reduced)},
                .items = std::move(table.items),
                .weighted = std::move(weighted),
                .columns = std::move(table.columns),
                .adjectives = std::move(table.adjectives),
                .weighting = std::string(name_of(weighting))};
    }
};

}  // namespace nnc
