#include <nnc/corpus/dissect.hpp>
#include "fuzz.hpp"

NNC_FUZZ(counts) {
    const auto folder = fuzz::as_files(input, {"listed.sm", "listed.rows", "listed.cols", "free.sm"});
    const auto table = nnc::read_counts({folder / "listed.sm", folder / "free.sm"});
    fuzz::expect(table.counts.rows() == table.keys.size());
}
