#include <nnc/compose/mixture.hpp>
#include <nnc/eval/phrase_ratings.hpp>
#include "support.hpp"

namespace phrase_ratings_tests {
using namespace nnc;

TEST_CASE("ratings are gathered by pair, with verbs first") {
    const support::Scratch scratch;
    const auto pairs = read_phrase_ratings(
        scratch.write("ratings.csv",
                      "\xEF\xBB\xBFparticipant,type,ver,s1lemma1,s1lemma2,s2lemma1,s2lemma2,rating\r\n"
                      "p1,verbobjects,2,tea,brew,soup,cook,5\r\n"
                      "p1,adjectivenouns,2,red,car,old,van,3\r\n"
                      "p2,adjectivenouns,2,old,van,red,car,4\r\n"));
    REQUIRE(pairs.size() == 2);
    CHECK(pairs[0].first == Compound{"brew", "tea"});
    CHECK(pairs[1].ratings == Sample{3, 4});
    CHECK(read_phrase_ratings(scratch.write("plain.csv", "red;car;old;van;2,5\n"))[0].ratings == Sample{2.5});
    CHECK_ERROR(read_phrase_ratings(scratch.write("bad.csv", "a,b,c,d,1\na,b,c,d,high\n")), "line 2");
}

TEST_CASE("agreement is over the pairs that are covered") {
    const EmbeddingTable<float> words({"a", "b", "c", "d"}, Matrix<float>{{1, 0}, {2, 1}, {1, 2}, {0, 1}});
    RatedPairs pairs{{{"a", "a"}, {"a", "b"}, "", {7, 5}},
                     {{"a", "a"}, {"a", "c"}, "", {6, 2}},
                     {{"a", "a"}, {"a", "zebra"}, "", {7}},
                     {{"a", "a"}, {"a", "d"}, "", {1, 3}}};
    const auto found = rating_agreement(pairs, words, additive);
    CHECK(found.pairs == 4);
    CHECK(found.covered == 3);
    CHECK(found.means.r == doctest::Approx(1));
    CHECK(found.each.r == doctest::Approx(12 / std::sqrt(16 * 17.5)));
    pairs.pop_back();
    CHECK(std::isnan(rating_agreement(pairs, words, additive).means.r));
}

TEST_CASE("agreement is significant only if it holds across words") {
    const auto p_with = [](Index adjectives) {
        RatedPairs pairs;
        for (Index i = 0; i < 60; ++i) {
            const Index adjective = i % adjectives;
            pairs.push_back({{text('a', adjective), text('m', i)},
                             {text('b', adjective), text(adjective + 1)},
                             "",
                             Sample(5, -static_cast<double>(adjective))});
        }
        const auto found = rating_agreement(pairs, [](const Compound& phrase) {
            return std::optional(Vector<double>{{1, phrase.head[0] == 'm' ? 0 : std::stod(phrase.head)}});
        });
        CHECK(found.means.r == doctest::Approx(1));
        CHECK(found.each.p == doctest::Approx(found.means.p));
        return found.means.p;
    };
    CHECK(p_with(60) < 1e-4);
    CHECK(p_with(3) > 0.2);
}

}  // namespace phrase_ratings_tests
