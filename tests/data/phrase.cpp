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
    CHECK(typed("\xef\xbb\xbfolive oil\r\n\n  olive   oil \nolive_oil\rolive\toil\nolive, oil") ==
          Compounds(5, {"olive", "oil"}));
    CHECK(typed("real estate\tagent\n") == Compounds{{"real estate", "agent"}});
    CHECK_ERROR(typed("a b\nreal estate agent\n"), "input, line 2: \"real | estate | agent\" has a word too many");
    CHECK_ERROR(typed("oil"), "not two words");
    CHECK_ERROR(typed("a " + std::string(5000, 'b')), "longer than 4096");
    CHECK_ERROR(typed(std::string("\xff\xfe"
                                  "a\0 \0b\0",
                                  8)),
                "not UTF-8");
}

TEST_CASE("typed compounds are a table, with quotes and a header") {
    const Compounds oil{{"olive", "oil"}};
    for (const char* lines : {"\"olive\",\"oil\"\n", "olive\u00a0oil\n", "modifier\thead\nolive\toil\n",
                              "olive\toil\tsource\n", "\nid,head,modifier\n1,oil,olive\n", "compound\nolive oil\n"}) {
        CAPTURE(lines);
        CHECK(typed(lines) == oil);
    }
    CHECK(typed("compound interest\nhead class\n") == Compounds{{"compound", "interest"}, {"head", "class"}});
    CHECK(parse_phrase(" \"real estate\" agent") == Compound{"real estate", "agent"});
    CHECK(parse_phrase("modifier head") == Compound{"modifier", "head"});
    CHECK_ERROR(parse_phrase("real estate agent"), "\"real estate agent\" is not two words");
}

TEST_CASE("each typed line is answered before the next is read, and a bad one need not stop the rest") {
    std::istringstream in("a b\noil\n\"c,d\ne f\n");
    std::string log;
    for_each_phrase(
        in, "input", [&](const Compound& compound) { log += text(compound.phrase(), '@', in.tellg(), ' '); }, {},
        [&](const Error& error) { log += std::string(error.what()).substr(0, 14) + ' '; });
    CHECK(log == "a b@4 input, line 2: input, line 3: e f@17 ");
}

}  // namespace phrase_tests
