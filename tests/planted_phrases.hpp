#pragma once

#include <nnc/compose/triples.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/random.hpp>
#include <vector>

namespace support {

/// Phrases made as u A + v (B + own C) + noise, with a random C for each modifier: "m0 h0", "m0 h1" and so on.
struct PlantedPhrases {
    nnc::Matrix<double> a, b;
    nnc::Triples<double> triples;

    PlantedPhrases(const std::vector<nnc::Index>& counts, nnc::Index dimension, double own, double noise) {
        using namespace nnc;
        Random random(11);
        const auto draw = [&](Index rows) { return random.normal<double>(rows, dimension); };
        a = draw(dimension);
        b = draw(dimension);
        const Index total = std::accumulate(counts.begin(), counts.end(), Index{0});
        Pairs<double>& pairs = triples.pairs;
        pairs.modifiers = pairs.heads = draw(total);
        triples.observed = noise * draw(total);
        for (Index m = 0; m < std::ssize(counts); ++m) {
            const Index first = pairs.size(), count = at(counts, m);
            for (Index h = 0; h < count; ++h) pairs.compounds.push_back({text('m', m), text('h', first + h)});
            pairs.modifiers.middleRows(first, count) = draw(1).replicate(count, 1);
            detail::multiply_add(triples.observed.middleRows(first, count), pairs.heads.middleRows(first, count),
                                 draw(dimension), own);
        }
        detail::multiply_add(triples.observed, pairs.modifiers, a);
        detail::multiply_add(triples.observed, pairs.heads, b);
    }
};

}  // namespace support
