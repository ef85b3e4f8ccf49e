#pragma once

#include <nnc/core/product.hpp>
#include <nnc/core/random.hpp>
#include <nnc/data/split.hpp>
#include <nnc/detail/vector_product.hpp>
#include <nnc/embed/table.hpp>
#include "../../examples/programs/built_ins.hpp"

namespace planted {

/// Compounds of the words w0 to w39, whose relation follows from their vectors. Every compound has an observed vector,
/// and the word "unseen" is in no compound.
struct World {
    explicit World(nnc::Seed seed = 1) : vectors({}, {}) {
        nnc::Random random(seed);
        constexpr nnc::Index words = 40, rows = 300;
        nnc::Vocabulary keys;
        nnc::Matrix<float> all = nnc::unit_rows(random.normal<float>(words + 1 + rows, 6));
        for (nnc::Index w = 0; w < words; ++w) keys.add(nnc::text('w', w));
        keys.add("unseen");
        data.relations = {"a", "b", "c"};
        const auto pairs = nnc::Random(0).permutation(words * words);
        for (nnc::Index i = 0; i < rows; ++i) {
            const nnc::Index m = nnc::at(pairs, i) / words, h = nnc::at(pairs, i) % words;
            data.train.compounds.push_back({nnc::text('w', m), nnc::text('w', h)});
            data.train.labels.push_back(all(h, 0) > 0.2F ? 0 : all(m, 1) > 0 ? 1 : 2);
            auto observed = all.row(keys.add(nnc::text('w', m, "_w", h)));
            observed = 0.1F * observed + all.row(h).reverse() + 0.5F * all.row(m);
        }
        data = nnc::Split{.val = 0.2}.apply(data).data;
        vectors = {keys, all};
    }

    nnc::Dataset data;
    nnc::EmbeddingTable<float> vectors;
};

}  // namespace planted
