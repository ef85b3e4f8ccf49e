#pragma once

#include <algorithm>
#include <map>
#include <nnc/core/error.hpp>
#include <nnc/data/dataset.hpp>
#include <string_view>

namespace nnc {

/// The filter of Lang et al. It drops names, titles and lexicalised compounds by their label in `fine`, the
/// fine-grained data, which must hold every compound. It also drops constituents with anything but A-Z in them, which
/// the paper does not state but its Table 1 shows.
inline Dataset paper_filter(const Dataset& data, const Dataset& fine) {
    std::map<Compound, std::string_view> fine_relation;
    for (const Part* part : fine.parts()) {
        for (Index i = 0; i < part->size(); ++i) {
            fine_relation.emplace(at(part->compounds, i), fine.relations[at(part->labels, i)]);
        }
    }
    const Vocabulary dropped{"PERSONAL_NAME", "PERSONAL_TITLE", "LEXICALIZED"};
    require(std::any_of(fine_relation.begin(), fine_relation.end(),
                        [&](const auto& entry) { return dropped.contains(entry.second); }),
            "the paper's filter needs the unfiltered fine-grained data, but was given data with none of the labels "
            "PERSONAL_NAME, PERSONAL_TITLE and LEXICALIZED");

    const auto letters_only = [](std::string_view word) {
        return std::all_of(word.begin(), word.end(),
                           [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); });
    };
    return data.filter([&](const Compound& compound, std::string_view) {
        const auto entry = fine_relation.find(compound);
        if (entry == fine_relation.end()) {
            fail("the paper's filter needs the fine label of ", in_quotes(compound.phrase()),
                 ", which is not in the fine-grained data");
        }
        return !dropped.contains(entry->second) && letters_only(compound.modifier) && letters_only(compound.head);
    });
}

}  // namespace nnc
