#pragma once

#include <nnc/core/labels.hpp>
#include <nnc/eval/metrics.hpp>
#include <nnc/stats/mcnemar.hpp>

namespace nnc {

/// McNemar's test between two systems' predictions for the same rows, which it takes as independent. For compounds
/// that share words, use ClusteredTest.
inline McNemar mcnemar(const Labels& gold, const Labels& first, const Labels& second,
                       McNemarVariant variant = McNemarVariant::chi_square) {
    detail::require_paired(gold, first);
    detail::require_paired(gold, second);
    Index only_first = 0;
    Index only_second = 0;
    for (std::size_t i = 0; i < gold.size(); ++i) {
        only_first += static_cast<Index>(first[i] == gold[i] && second[i] != gold[i]);
        only_second += static_cast<Index>(second[i] == gold[i] && first[i] != gold[i]);
    }
    return mcnemar(only_first, only_second, variant);
}

}  // namespace nnc
