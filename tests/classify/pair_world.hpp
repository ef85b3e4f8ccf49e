#pragma once

#include <nnc/compose/modality.hpp>
#include <nnc/core/random.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/embed/table.hpp>

namespace pair_world {

/// A store of the words "0", "1" and so on.
inline nnc::Modality<nnc::EmbeddingTable<float>> store_of(const nnc::Matrix<float>& vectors) {
    nnc::Vocabulary words;
    while (words.size() < vectors.rows()) words.add(nnc::text(words.size()));
    return nnc::Modality{nnc::EmbeddingTable<float>(words, vectors)};
}

inline const nnc::Matrix<float>& traits() {
    static const auto vectors = nnc::Random(1).normal<float>(150, 5);
    return vectors;
}

/// Compounds of the words from `first` on, with labels 3, 5, 7 and 9, of which neither word alone says anything.
inline nnc::Part compounds(nnc::Index rows, nnc::Seed seed, nnc::Index first = 0, nnc::Index words = 100) {
    nnc::Random random(seed);
    nnc::Part part;
    while (part.size() < rows) {
        const nnc::Index m = first + random.below(words), h = first + random.below(words);
        part.compounds.push_back({nnc::text(m), nnc::text(h)});
        const auto agree = [&](nnc::Index trait) { return traits()(m, trait) * traits()(h, trait) > 0 ? 1 : 0; };
        part.labels.push_back(3 + 2 * agree(0) + 4 * agree(1));
    }
    return part;
}

}  // namespace pair_world
