#include <nnc/data/phrase.hpp>
#include <sstream>
#include "support.hpp"

namespace phrase_tests {
using namespace nnc;

Compounds typed(const std::string& lines) {
    std::istringstream in(lines);
    Compounds read;
    for_each_phrase(in, "input", [&](const Compound& compound) { read.push_back(compound); });
    return read;
}

TEST_CASE("typed compounds are read however their two words are parted") {
    CHECK(typed("\xef\xbb\xbfolive oil\r\n\n  olive   oil \nolive_oil\nolive\toil\nolive, oil") ==
          Compounds(5, {"olive", "oil"}));
    CHECK(typed("real estate\tagent\n") == Compounds{{"real estate", "agent"}});
    CHECK_ERROR(typed("a b\nreal estate agent\n"), "input, line 2: \"real estate agent\" is not two words");
    CHECK_ERROR(typed("oil"), "not two words");
    CHECK_ERROR(typed("a " + std::string(5000, 'b')), "longer than 4096");
    CHECK_ERROR(typed(std::string("\xff\xfe"
                                  "a\0 \0b\0",
                                  8)),
                "not UTF-8");
}

}  // namespace phrase_tests
