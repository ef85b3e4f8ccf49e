#include <nnc/data/concreteness.hpp>
#include "support.hpp"

namespace concreteness_tests {
using namespace nnc;

TEST_CASE("concreteness is read in Brysbaert's layout, or as word and rating") {
    const support::Scratch scratch;
    const auto read = [&](std::string_view rows) { return read_concreteness(scratch.write("ratings", rows)); };
    const WordRatings ratings =
        read("Word\tBigram\tConc.M\tConc.SD\r\nnull\t0\t1.5\t0.3\r\nice cream\t1\t4.93\t0.2\r\n");
    CHECK(ratings.find("Ice Cream") == 4.93);
    CHECK(ratings.find("null") == 1.5);
    CHECK(!ratings.find("ice"));
    CHECK(read("dog;4,85\nidea;1,61\ndog;4,85\n").values == std::vector{4.85, 1.61});
    CHECK_ERROR(read("dog\t4\ndog\t5\n"), "another rating");
    CHECK_ERROR(read("dog\t4\ncat\thigh\n"), "must be a number");
}

}  // namespace concreteness_tests
