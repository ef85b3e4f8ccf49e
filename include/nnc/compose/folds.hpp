#pragma once

#include <algorithm>
#include <nnc/compose/triples.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/random.hpp>
#include <nnc/data/compound.hpp>
#include <vector>

namespace nnc {

/// Positions of phrases, in ascending order.
struct PhraseFold {
    std::vector<Index> held_out{}, training{};
};

/// Deals each modifier's phrases round the folds in random order, so that a modifier with two phrases or more is in
/// every training part. There are fewer folds if there are fewer phrases.
inline std::vector<PhraseFold> phrase_folds(const Compounds& compounds, Index folds, Seed seed = 0) {
    require(folds > 1 && compounds.size() > 1, "cross-validation needs at least 2 folds and 2 phrases, but has ", folds,
            " and ", compounds.size());
    folds = std::min<Index>(folds, std::ssize(compounds));
    std::vector<Index> fold_of(compounds.size());
    Random random(seed);
    Index dealt = 0;
    for (const auto& rows : group_by_modifier(compounds).rows) {
        for (const Index row : take(rows, random.permutation(std::ssize(rows)))) at(fold_of, row) = dealt++ % folds;
    }
    std::vector<PhraseFold> parts(as_size(folds));
    for (Index fold = 0; fold < folds; ++fold) {
        auto& part = at(parts, fold);
        for (Index row = 0; row < dealt; ++row)
            (at(fold_of, row) == fold ? part.held_out : part.training).push_back(row);
    }
    return parts;
}

}  // namespace nnc
