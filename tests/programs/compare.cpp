#include <nlohmann/json.hpp>
#include "support.hpp"

namespace compare_program_tests {
using nnc::text;
using support::contains;

/// Twenty rows of two relations, of which the first `wrong` are predicted wrongly, with a column of probabilities.
std::string predictions(int wrong, char separator, int heads = 20) {
    std::string table =
        text("modifier", separator, "head", separator, "gold", separator, "predicted", separator, "p(USE)\n");
    for (int i = 0; i < 20; ++i) {
        const bool says_part = (i % 2 == 0) != (i < wrong);
        table += text('m', i, separator, 'h', i % heads, separator, i % 2 == 0 ? "PART&WHOLE" : "USE", separator,
                      says_part ? "PART&WHOLE" : "USE", separator, says_part ? 0.25 : 0.75, '\n');
    }
    return table;
}

TEST_CASE("nnc-compare scores two systems and tests their difference") {
    const support::Scratch scratch;
    const auto command = text("nnc-compare ", scratch.write("a.tsv", predictions(8, '\t')), ' ',
                              scratch.write("b.csv", predictions(2, ',')));
    const auto done =
        support::run(text(command, " --mcnemar exact --draws 99 --seed 1 --confidence 0.9 --out ", scratch / "out"));
    REQUIRE_MESSAGE(done.succeeded, done.err);
    CHECK(contains(done.out, "only the second on 6"));
    CHECK(contains(support::contents(scratch / "out/scores.csv"), "a.tsv,60.0,60.0,60.0\n"));
    const std::string tests = support::contents(scratch / "out/tests.csv");
    CHECK(contains(tests, ",Difference,Low,High,p,Holm p,McNemar p,Bootstrap p\n"));
    CHECK(contains(tests, "b.csv,30.00,"));
    CHECK(contains(tests, ",0.031"));  // 2 / 2^6
    CHECK(contains(support::contents(scratch / "out/relations.tex"), "PART\\&WHOLE & 10 & 60.0 & 90.0"));

    scratch.write("b.csv", "dog,house,USE,USE\n");
    const auto refused = support::run(command);
    CHECK(!refused.succeeded);
    CHECK(contains(refused.err, "the same test part"));
}

TEST_CASE("nnc-compare corrects the pairs of any number of systems as one family") {
    const support::Scratch scratch;
    for (const int wrong : {0, 7, 18}) scratch.write(text(wrong, ".tsv"), predictions(wrong, '\t'));
    const auto compare = [&](const std::string& arguments) {
        const auto done = support::run(text("cd ", scratch.root(), " && nnc-compare ", arguments));
        REQUIRE_MESSAGE(done.succeeded, done.err);
        return done.out;
    };
    const auto pairs = nlohmann::json::parse(compare("0.tsv 7.tsv 18.tsv --json"))["pairs"];
    REQUIRE(pairs.size() == 3);
    const auto number = [&](std::size_t pair, const char* key) { return pairs[pair][key].get<double>(); };
    CHECK(pairs[2]["first"].get<std::string>() == "7.tsv");
    CHECK(pairs[2]["second"].get<std::string>() == "18.tsv");
    CHECK(number(2, "difference") == doctest::Approx(-0.55));
    // By SciPy, the tails beyond sqrt(11) of Student's t with 19 degrees of freedom, and of the normal.
    CHECK(number(2, "p") == doctest::Approx(0.003626895));
    CHECK(number(2, "mcnemar_p") == doctest::Approx(0.0009111189));
    CHECK(number(1, "holm_p") == doctest::Approx(3 * number(1, "p")));
    CHECK(number(2, "holm_p") == doctest::Approx(2 * number(2, "p")));
    CHECK(!pairs[2]["macro_f1"].contains("bootstrap_p"));
    CHECK(contains(compare("0.tsv 7.tsv 18.tsv"), "for 3 pairs"));
    CHECK(nlohmann::json::parse(compare("--json 7.tsv"))["pairs"].empty());

    scratch.write("a.tsv", predictions(0, '\t', 3));
    scratch.write("b.tsv", predictions(18, '\t', 3));
    const auto of_three_heads = nlohmann::json::parse(compare("a.tsv b.tsv --json"))["pairs"][0];
    CHECK(of_three_heads["mcnemar_p"].get<double>() < 0.001);
    CHECK(!of_three_heads["significant"].get<bool>());
}

TEST_CASE("nnc-compare does not write its report over an input") {
    const support::Scratch scratch;
    const auto input = scratch.write("scores.csv", predictions(8, ','));
    const auto done = support::run(text("nnc-compare ", input, ' ', input, " --out ", scratch.root()));
    CHECK(!done.succeeded);
    CHECK(support::contents(input) == predictions(8, ','));
}

}  // namespace compare_program_tests
