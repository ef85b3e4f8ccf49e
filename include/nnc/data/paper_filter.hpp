#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <nnc/data/dataset.hpp>
#include <string>
#include <string_view>

namespace nnc {

/// The filter of Lang et al. It drops names, titles and lexicalised compounds by their label in `fine`, the
/// fine-grained data, which must hold every compound. It also drops constituents with anything but A-Z in them, which
/// the paper does not state but its Table 1 shows.
inline Dataset paper_filter(const Dataset& data, const Dataset& fine) {
    const Vocabulary relations{"PERSONAL_NAME", "PERSONAL_TITLE", "LEXICALIZED"};
    Vocabulary known, dropped;
    for (const Part* part : fine.parts()) {
        for (Index i = 0; i < part->size(); ++i) {
            const std::string key = at(part->compounds, i).key();
            if (!known.contains(key) && relations.contains(fine.relations[at(part->labels, i)])) dropped.add(key);
            known.add(key);
        }
    }
    require(dropped.size() > 0,
            "the paper's filter needs the unfiltered fine-grained data, but was given data with none of the labels "
            "PERSONAL_NAME, PERSONAL_TITLE and LEXICALIZED");

    const auto letters_only = [](std::string_view word) {
        return std::all_of(word.begin(), word.end(),
                           [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); });
    };
    return data.filter([&](const Compound& compound, std::string_view) {
        const std::string key = compound.key();
        if (!known.contains(key)) {
            fail("the paper's filter needs the fine label of ", in_quotes(compound.phrase()),
                 ", which is not in the fine-grained data");
        }
        return !dropped.contains(key) && letters_only(compound.modifier) && letters_only(compound.head);
    });
}

}  // namespace nnc
