#include <nnc/data/rated_pairs.hpp>
#include <nnc/data/ratings.hpp>
#include <nnc/data/read.hpp>
#include "support.hpp"

namespace ratings_tests {
using namespace nnc;

TEST_CASE("rated compounds are read in the field's layouts") {
    const auto read = [](const char* rows, const char* columns) {
        return read_compound_ratings(support::Scratch().write("ratings", rows), {.columns = columns});
    };
    for (const auto& [rows, columns] : std::vector<std::pair<const char*, const char*>>{
             {"night owl\t0.5\nolive oil\t1\n", ""},
             {"modifier;head;score\nnight;owl;0,5\nolive;oil;1\n", ""},
             {"night owl,0,1,1,0\nolive oil,1,1,1,1\n", "compound=1,rating=2-5"},
             {"lemma\tn\tcompositionality\nnight_owl\t9\t0.5\nolive_oil\t8\t1\n", "compound=lemma"},
             {"#word\tSd Mean\nnight-n owl-n\t0.1 0.5\nolive-j oil-n\t0.2 1\n", "modifier=1,head=2,rating=Mean"}}) {
        const RatedCompounds rated = read(rows, columns);
        CHECK(rated.compounds == Compounds{{"night", "owl"}, {"olive", "oil"}});
        CHECK(rated.ratings == std::vector{0.5, 1.0});
    }
    CHECK(read("type-n error-n,1\nnight owl,2\n", "").compounds[0].modifier == "type-n");
    CHECK_ERROR(read("night owl,0,1,1,0\nolive oil,1,1,1,1\n", ""), "--columns");
    CHECK_ERROR(read("night owl,0,1\n", "compound=1,rating=2-4"), "line 1: the rating must be a number");
    CHECK_ERROR(read("Wort,Wert\nnight owl,1\n", ""), "line 1");
}

TEST_CASE("rated pairs of words and of phrases are read") {
    const support::Scratch scratch;
    for (const char* rows :
         {"sun\tday\t4.5\n", "sun-n day-n 4.5\n", "word1\tword2\tPOS\tSimLex999\nsun\tday\tN\t4.5\n"}) {
        const auto pairs = read_word_pair_ratings(scratch.write("pairs", rows));
        REQUIRE(pairs.size() == 1);
        CHECK(text(pairs[0].first, ' ', pairs[0].second, ' ', pairs[0].rating) == "sun day 4.5");
    }
    CHECK_ERROR(read_word_pair_ratings(scratch.write("pairs", "a,b,Wert\n")), "if this is a header, give --header");
    const auto phrases = read_phrase_ratings(scratch.write("pairs", "phrase1,phrase2,rating\nred car,big_van,3\n"));
    CHECK(phrases.at(0).first == Compound{"big", "van"});
    CHECK(phrases.at(0).second == Compound{"red", "car"});
}

TEST_CASE("the published data sets load as they are" * support::needs_real_data()) {
    using support::real_data;
    for (const char* name : {"fares/nombank", "fares/functor"}) {
        const Dataset data = read_dataset(real_data(name));
        CHECK(text(data.train.size(), ' ', data.val.size(), ' ', data.test.size()) == "6932 920 1759");
        CHECK(data.train.compounds[0] == Compound{"ad", "account"});
    }
    const auto types = real_data("fares/compound_types-NNP0.txt");
    CHECK_ERROR(read_labelled(types), "compound=1,relation=2");
    CHECK(read_labelled(types, {.columns = "compound=1,relation=3"}).size() == 10596);

    const auto rated = [](const char* name, const char* columns) {
        const auto all = read_compound_ratings(real_data("compositionality") / name, {.columns = columns});
        return text(all.ratings.size(), ' ', all.compounds[0].phrase(), ' ', all.ratings[0]);
    };
    CHECK(rated("MeanAndDeviations.clean.txt", "modifier=1,head=2,rating=Cpd_mean") == "90 end user 4.25");
    CHECK(rated("compounds90.txt", "compound=compound_lemma") == "90 ancient history 1.9474");
    CHECK(rated("nonComp-judgments.csv", "compound=1,rating=2-5") == "1042 academy award 1");
    CHECK(read_word_pair_ratings(real_data("similarity/EN-MEN-TR-3k.txt")).size() == 3000);
    CHECK(read_word_pair_ratings(real_data("similarity/EN-SIMLEX-999.txt")).size() == 999);
}

}  // namespace ratings_tests
