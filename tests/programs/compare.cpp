#include "support.hpp"

namespace compare_program_tests {
using nnc::text;
using support::contains;

/// Twenty rows of two relations, of which the first `wrong` are predicted wrongly.
std::string predictions(int wrong, char separator) {
    std::string table = text("modifier", separator, "head", separator, "gold", separator, "predicted\n");
    for (int i = 0; i < 20; ++i) {
        const bool says_part = (i % 2 == 0) != (i < wrong);
        table += text('m', i, separator, 'h', separator, i % 2 == 0 ? "PART&WHOLE" : "USE", separator,
                      says_part ? "PART&WHOLE" : "USE", '\n');
    }
    return table;
}

TEST_CASE("nnc-compare scores two systems and tests their difference") {
    const support::Scratch scratch;
    const auto command = text("nnc-compare ", scratch.write("a.tsv", predictions(8, '\t')), ' ',
                              scratch.write("b.csv", predictions(2, ',')));
    const auto done = support::run(text(command, " --mcnemar exact --out ", scratch / "out"));
    REQUIRE_MESSAGE(done.succeeded, done.err);
    CHECK(contains(done.out, "only the second on 6"));
    CHECK(contains(support::contents(scratch / "out/scores.csv"), "a.tsv,60.0,60.0,60.0\n"));
    const std::string tests = support::contents(scratch / "out/tests.csv");
    CHECK(contains(tests, "Accuracy,30.00,,,0.031"));  // 2 / 2^6
    CHECK(contains(tests, "Weighted F1,30.00,"));
    CHECK(contains(support::contents(scratch / "out/relations.tex"), "PART\\&WHOLE & 10 & 60.0 & 90.0"));

    scratch.write("b.csv", "dog,house,USE,USE\n");
    const auto refused = support::run(command);
    CHECK(!refused.succeeded);
    CHECK(contains(refused.err, "the same test part"));
}

}  // namespace compare_program_tests
