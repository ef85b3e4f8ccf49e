#include <nnc/io/npy.hpp>
#include "fuzz.hpp"

NNC_FUZZ(npy) {
    std::istringstream part(input), whole(input);
    const auto first = nnc::read_npy(part, 2);
    const auto all = nnc::read_npy(whole);
    fuzz::expect(all.rows.rows() == all.shape.front() && first.rows == all.rows.topRows(first.shape.front()));
}
