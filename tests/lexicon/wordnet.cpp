#include <map>
#include <nnc/embed/store.hpp>
#include <nnc/lexicon/wordnet.hpp>
#include "support.hpp"

namespace wordnet_tests {
using namespace nnc;
using Words = std::vector<std::string>;
static_assert(Store<WordNet<float>>);

/// A small database in WordNet's format, in which the two verbs are each other's hypernyms.
std::map<std::string, std::string> files() {
    return {{"data.noun",
             "  1 A licence, as at the top of every file.\n"
             "00000010 03 n 01 entity 0 000 | anything\n"
             "00000020 05 n 01 animal 0 001 @ 00000010 n 0000 | a creature\n"
             "00000030 05 n 01 mouse 0 001 @ 00000020 n 0000 | a rodent\n"
             "00000040 05 n 02 fox 0 red_fox 0 001 @ 00000020 n 0000 | a canine\n"
             "00000050 06 n 01 mouse 1 001 @ 00000010 n 0000 | a device\n"
             "00000060 06 n 01 cutter 0 002 @ 00000010 n 0000 + 00000010 v 0101 | a tool\n"},
            {"data.verb",
             "00000010 35 v 01 cut 0 001 @ 00000020 v 0000 01 + 08 00 | to part with an edge\n"
             "00000020 35 v 01 part 0 001 @ 00000010 v 0000 01 + 08 00 | to divide\n"},
            {"index.noun",
             "animal n 1 1 @ 1 0 00000020  \ncutter n 1 2 @ + 1 0 00000060  \nfox n 1 1 @ 1 0 00000040  \n"
             "mouse n 2 1 @ 2 0 00000030 00000050  \nred_fox n 1 1 @ 1 0 00000040  \n"},
            {"index.verb", "cut v 1 1 @ 1 0 00000010  \n"},
            {"index.adj", "red a 1 0 1 0 00000010  \n"},
            {"noun.exc", "mice mouse\n"},
            {"verb.exc", "cutting cut\n"},
            {"adj.exc", "redder red\n"}};
}

WordNet<float> load(const std::map<std::string, std::string>& contents, WordNetOptions options = {}) {
    const support::Scratch scratch;
    for (const auto& [name, bytes] : contents) scratch.write(name, bytes);
    return WordNet<float>(scratch.root(), options);
}

float cosine(const WordNet<float>& wordnet, std::string_view a, std::string_view b) {
    return wordnet.find(a).value().dot(wordnet.find(b).value());
}

TEST_CASE("WordNet's vectors follow the hierarchy, with early senses counting more") {
    const auto wordnet = load(files(), {.endings = false});
    CHECK(wordnet.find("cutter")->size() == wordnet.dimension());
    CHECK(wordnet.find("cutter")->norm() == doctest::Approx(1));
    CHECK(cosine(wordnet, "mouse", "fox") > cosine(wordnet, "mouse", "cutter"));
    CHECK(cosine(wordnet, "mouse", "cutter") > cosine(wordnet, "fox", "cutter"));
    // Of the shares, they have in common 2 of 3 and 2 hypernyms, and their file, link and part of speech.
    CHECK(cosine(wordnet, "fox", "animal") == doctest::Approx((0.45 * 2 / std::sqrt(6) + 0.4) / 0.85).epsilon(0.01));
    CHECK(wordnet.find("Red Fox") == wordnet.find("fox"));
    CHECK(wordnet.find("redder").has_value());
    CHECK(!wordnet.find("blogger"));
}

TEST_CASE("WordNet finds base forms, and gives other words their endings") {
    const auto wordnet = load(files());
    CHECK(wordnet.base_forms("Mice") == Words{"mouse"});
    CHECK(wordnet.base_forms("foxes") == Words{"fox"});
    CHECK(wordnet.base_forms("blogger").empty());
    CHECK(cosine(wordnet, "mice", "mouse") > 0.8);
    CHECK(cosine(wordnet, "blogger", "vlogger") == doctest::Approx(1));
    CHECK(cosine(wordnet, "blogger", "blogging") < 0.2);
    CHECK(!wordnet.find(""));
    CHECK(wordnet.find("\xff\xfe\xfd").has_value());
}

TEST_CASE("an exception or the first fitting rule ends the search for base forms, except under morphology 1") {
    auto more = files();
    more["index.noun"] += "ga n 1 0 1 0 00000010\ngas n 1 0 1 0 00000020\nfoxe n 1 0 1 0 00000030\n";
    more["noun.exc"] += "gas gas\n";
    const auto wordnet = load(more, {.endings = false}), first = load(more, {.morphology = 1});
    CHECK(wordnet.base_forms("gas") == Words{"gas"});
    CHECK(wordnet.base_forms("foxes") == Words{"foxe"});
    CHECK(wordnet.base_forms("red-fox") == Words{"red_fox"});
    CHECK(first.base_forms("gas") == Words{"gas", "ga"});
    CHECK(first.base_forms("foxes") == Words{"foxe", "fox"});
    CHECK(first.base_forms("red-fox").empty());
    CHECK(wordnet.find("red-fox") == wordnet.find("red fox"));  // Another spelling is no inflection.
    CHECK(first.find("Cafe\u0301") == first.find("cafe\u0301"));
    CHECK(first.find("cafe\u0301") != first.find("café"));
    CHECK_ERROR(load(more, {.morphology = 3}), "1 or 2");
}

TEST_CASE("WordNet does not know a word that has only an ending") {
    const auto wordnet = load(files());
    for (const char* word : {"Mice", "cutting", "redder", "red-foxes"}) CHECK(wordnet.knows(word));
    CHECK(wordnet.find("qqqer").has_value());
    CHECK(!wordnet.knows("qqqer"));
    CHECK(!wordnet.knows(""));
}

TEST_CASE("a WordNet saved on Windows is the same, and a broken one is refused by name") {
    auto windows = files();
    for (auto& entry : windows) {
        std::string bytes;
        for (const char c : entry.second) bytes += c == '\n' ? "\r\n" : std::string(1, c);
        entry.second = bytes;
    }
    CHECK(load(windows).find("mice") == load(files()).find("mice"));

    const auto with = [](const std::string& name, const std::string& bytes) {
        auto changed = files();
        changed[name] = bytes;
        if (bytes == "absent") changed.erase(name);
        return load(changed);
    };
    const std::string nouns = files()["data.noun"];
    CHECK_ERROR(with("data.noun", "absent"), "is not a WordNet database folder");
    CHECK_ERROR(with("verb.exc", "absent"), "verb.exc");
    CHECK_ERROR(with("data.noun", nouns.substr(0, nouns.find("00000060"))), "data.noun lacks synset 60");
    CHECK_ERROR(with("data.noun", nouns.substr(0, nouns.find("+ 0"))), "data.noun, line 7: the line ends too soon");
    CHECK_ERROR(with("data.verb", ""), "data.verb lacks synset 10");
    CHECK_ERROR(with("data.verb", "00000010 99 v 01 cut 0 000 | cut\n"), "no lexicographer file 99");
    CHECK_ERROR(with("index.noun", "fox n one\n"), "index.noun, line 1: a WordNet file has a number here");
    CHECK_ERROR(with("index.noun", "fox n 4000000000 0 1 0 00000040\n"), "ends too soon");
    CHECK_ERROR(with("index.adj", ""), "holds no lemmas");
}

TEST_CASE("Princeton's WordNet groups words by kind" *
          doctest::skip(!support::fs::exists("/usr/share/wordnet/data.noun"))) {
    const WordNet<float> wordnet("/usr/share/wordnet");
    CHECK(wordnet.base_forms("glasses") == Words{"glasses", "glass"});
    CHECK(wordnet.base_forms("geese") == Words{"goose"});
    CHECK(wordnet.base_forms("boss") == Words{"boss"});
    // The nouns that `wn WORD -over` shows.
    const std::map<std::string, Words> by_wn{{"gas", {"gas"}},
                                             {"real-estate", {"real_estate"}},
                                             {"health-care", {"health_care"}},
                                             {"Gen.", {"gen"}},
                                             {"attorneys general", {"attorney_general"}},
                                             {"boxesful", {"boxful"}},
                                             {"axes", {"ax", "axis"}},
                                             {"Mr.", {"mr."}},
                                             {"passers-by", {"passer-by"}},
                                             {"bull terriers", {"bull_terrier"}},
                                             {"zes", {}}};
    for (const auto& entry : by_wn) CHECK_MESSAGE(wordnet.base_forms(entry.first) == entry.second, entry.first);
    CHECK(cosine(wordnet, "gas", "gallium") < 0.5);
    CHECK(cosine(wordnet, "teacher", "surgeon") > cosine(wordnet, "teacher", "school") + 0.2);
    CHECK(cosine(wordnet, "January", "autumn") > cosine(wordnet, "January", "snow") + 0.2);
}

}  // namespace wordnet_tests
