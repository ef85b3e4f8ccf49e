#include <nnc/corpus/space_folder.hpp>
#include "fuzz.hpp"

NNC_FUZZ(space) {
    const auto space = nnc::read_space(
        fuzz::as_files(input, {"space.tsv", "items.tsv", "columns.txt", "vectors.bin", "weighted.bin"}));
    for (nnc::Index row = 0; row < space.vectors.size(); ++row) {
        for (const auto column : space.weighted.columns_of(row)) fuzz::expect(column < space.columns.size());
    }
}
