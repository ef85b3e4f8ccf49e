#include <array>
#include <functional>
#include <nnc/corpus/counting.hpp>
#include <nnc/io/corpus.hpp>
#include <string>
#include <vector>
#include "support.hpp"

namespace corpus_layout_tests {
using namespace nnc;

struct Token {
    std::string word, tag, lemma, suffix;
    Index id = 0;
};

/// The lemma "a" looks like an adjective's tag, "in" like its own tag, and "type-a" like a lemma with its class.
const std::vector<std::vector<Token>> sentences{
    {{"A", "DT", "a", "x"}, {"red", "JJ", "red", "j"}, {"car", "NN", "car", "n"}, {"went", "VVD", "go", "v"}},
    {{"Old", "JJ", "old", "j"},
     {"cafés", "NNS", "café", "n"},
     {"in", "IN", "in", "i"},
     {"type-a", "NN", "type-a", "n"}},
    {{"12", "CD", "12", "m"}, {"red", "JJ", "red", "j"}, {"cars", "NNS", "car", "n"}, {"stop", "VV", "stop", "v"}}};

std::string tagged(const std::function<std::string(const Token&)>& line, const std::string& end = "\n") {
    std::string all;
    for (const auto& sentence : sentences) {
        Index id = 0;
        for (Token token : sentence) {
            token.id = ++id;
            all += line(token) + '\n';
        }
        all += end;
    }
    return all;
}

const std::string clean = tagged([](const Token& t) { return text(t.word, '\t', t.tag, '\t', t.lemma); });
const std::string lemma_second =
    tagged([](const Token& t) { return text(t.word, '\t', t.lemma, '\t', t.tag, '\t', t.id, "\t0\tDEP"); }, "</s>\n");
const std::string core_nlp =
    tagged([](const Token& t) { return text(t.id, '\t', t.word, '\t', t.lemma, '\t', t.tag, "\tO\t0\tdep"); });
const std::string prose = "A red car went.\nOld cafés in type-a\n12 red cars stop\n";

Cooccurrences counted(const std::vector<std::string>& files, Corpus corpus = {}) {
    const support::Scratch scratch;
    for (const auto& bytes : files) corpus.files.push_back(scratch.write(text("file", corpus.files.size() + 1), bytes));
    return Counting{.rows = {.skip = 0, .min_phrase_count = 1}}.count(corpus);
}

Corpus with_lexicon(const std::string& fields = "") {
    Corpus corpus{.fields = fields};
    for (const auto& sentence : sentences) {
        for (const Token& t : sentence) corpus.lexicon.add(t.word, t.lemma, detail::word_class(t.tag));
    }
    return corpus;
}

bool same(const Cooccurrences& a, const Cooccurrences& b) {
    return a.keys == b.keys && a.items == b.items && a.columns == b.columns && a.counts == b.counts &&
           a.corpus_words == b.corpus_words;
}

TEST_CASE("each usual order of fields is found, in each file alone") {
    const auto once = counted({clean}), twice = counted({clean, clean});
    CHECK(once.keys == Vocabulary{"car", "red", "café", "old", "type-a", "red_car", "old_café"});
    const std::array forms{
        lemma_second,
        core_nlp,
        "# Made in 2010\n\n" + core_nlp,
        tagged([](const Token& t) { return text(t.id, '\t', t.word, '\t', t.tag, '\t', t.lemma); }),
        tagged([](const Token& t) { return text(t.word, '\t', t.tag, '\t', t.lemma, '-', t.suffix); }),
        tagged([](const Token& t) { return text(t.word, '\t', t.lemma, '_', t.tag, '\t', t.tag); }),
        "# global.columns = ID FORM LEMMA UPOS MY:NOTE\n" +
            tagged([](const Token& t) { return text(t.id, '\t', t.word, '\t', t.lemma, '\t', t.tag, "\t*"); }),
        "# global.columns = XPOS LEMMA FORM\r\n" +
            tagged([](const Token& t) { return text(t.tag, '\t', t.lemma, '\t', t.word, '\r'); })};
    for (const std::string& form : forms) {
        CHECK_MESSAGE(same(counted({form}), once), form);
        CHECK_MESSAGE(same(counted({clean, form}), twice), form);
    }
    CHECK(same(counted({prose, core_nlp}, with_lexicon()), twice));
    CHECK(same(counted({lemma_second}, {.format = CorpusFormat::vertical}), once));
}

TEST_CASE("any other order is an error that shows the first row, until the user names the fields") {
    const auto odd = tagged([](const Token& t) { return text(t.tag, "\t-\t", t.lemma, '-', t.suffix, '\t', t.word); });
    CHECK_ERROR(counted({clean, "<s>\n" + odd}),
                "file2: cannot tell the word, lemma and tag; name them, as in --fields");
    CHECK_ERROR(counted({"<s>\n" + odd}), "line 2 is \"DT | - | a-x | A\"");
    CHECK(same(counted({odd}, {.fields = "tag=1, lemma=3, word=4"}), counted({clean})));

    const auto two_lemmas =
        tagged([](const Token& t) { return text(t.id, '\t', t.word, '\t', t.lemma, '\t', t.lemma, '\t', t.tag); });
    CHECK_ERROR(counted({two_lemmas}), "cannot tell");
    CHECK(same(counted({two_lemmas}, {.fields = "word=2,lemma=3,tag=5"}), counted({clean})));

    const auto no_lemma = tagged([](const Token& t) { return text(t.word, '\t', t.tag); });
    CHECK_ERROR(counted({no_lemma}, with_lexicon()), "cannot tell");
    CHECK_ERROR(counted({tagged([](const Token& t) { return text(t.word, '\t', t.tag, "\tB-NP"); })}), "cannot tell");
    CHECK(counted({no_lemma}, {.fields = "word=1,tag=2"}).keys.contains("red_cars"));
}

TEST_CASE("fields that do not fit are refused, and so is a file with no noun or adjective") {
    CHECK_ERROR(counted({clean, lemma_second}, {.fields = "word=1,tag=2,lemma=3"}),
                "file2: --fields puts the tag in field 2");
    CHECK_ERROR(counted({clean}, {.fields = "word=1,tag=9"}), "line 1: a token of this file needs 9 fields");
    CHECK_ERROR(counted({clean}, {.fields = "word=1,tag=101"}), "limit of 100");
    for (const char* fields : {"word,lemma,tag", "word=0,tag=2", "word=1,word=2", "pos=2", "text="}) {
        CHECK_ERROR(counted({clean}, {.fields = fields}), "each role once");
    }
    for (const char* fields : {"word=1", "word=1,tag=1"})
        CHECK_ERROR(counted({clean}, {.fields = fields}), "a word and a tag");
    CHECK_ERROR(counted({prose}, with_lexicon("word=1,tag=2")), "no file reads as tagged");
    CHECK_ERROR(counted({prose}, with_lexicon("text=body")), "no file reads as JSON");
    CHECK_ERROR(counted({"# global.columns = FORM LEMMA\ncar\tcar\n"}), "cannot tell");
    CHECK_ERROR(counted({core_nlp + "# global.columns = ID FORM UPOS\n"}), "line 16: the columns change");

    CHECK_ERROR(counted({clean, "casas\tNC\tcasa\n", clean}), "file2 has no nouns or adjectives; check its tags");
    CHECK_ERROR(counted({prose, "las casas\n"}, with_lexicon()), "file2 has no nouns or adjectives; check the lexicon");
    CHECK_ERROR(counted({clean, ""}), "file2 has no nouns or adjectives");
}

TEST_CASE("JSON Lines gives the text of one field") {
    const auto once = counted({clean});
    const auto lines = [](const std::string& field) {
        return text(R"({"title": "red car", "more": {"text": ["red car"]}, ")", field,
                    R"(": "A red car went.\nOld caf\u00e9s in type-a"})", "\r\n\n", "{\"", field, "\": null}\n{\"",
                    field, R"(": "12 red cars stop"})");
    };
    CHECK(same(counted({lines("text")}, with_lexicon()), once));
    CHECK(same(counted({lines("body")}, with_lexicon("text=body")), once));
    CHECK_ERROR(counted({lines("body")}, with_lexicon()), "line 1: there is no text under \"text\"");
    CHECK_ERROR(counted({"My articles\n" + lines("text")}, with_lexicon()), "line 1: JSON Lines has one whole object");
    CHECK_ERROR(counted({lines("text")}), "needs a lexicon");
    CHECK_ERROR(counted({lines("text") + "\n{\"text\": \"red"}, with_lexicon()),
                "line 5: JSON Lines has one whole object");
    for (const char* whole : {R"([{"text": "red car"}])", "{\n \"text\": \"red car\"\n}\n"}) {
        CHECK_ERROR(counted({whole}, with_lexicon()), "line 1: JSON Lines has one whole object");
    }
}

TEST_CASE("decomposed accents and capitals are counted as their usual spellings") {
    const auto decomposed = [](std::string bytes) {
        for (auto i = bytes.find("é"); i != std::string::npos; i = bytes.find("é")) bytes.replace(i, 2, "e\u0301");
        return bytes;
    };
    const auto once = counted({clean});
    CHECK(same(counted({decomposed(prose)}, with_lexicon()), once));
    CHECK(same(counted({decomposed(clean)}), once));

    Corpus corpus;
    for (const char* noun : {"straße", "maße", "masse", "οδος", "cafe\u0301"})
        corpus.lexicon.add(noun, noun, ItemKind::noun);
    const auto table = counted({"STRASSE MASSE ΟΔΟΣ CAFÉ\n"}, corpus);
    CHECK(table.keys == Vocabulary{"café", "masse", "straße", "οδος"});
}

TEST_CASE("text on one endless line counts as it does on many") {
    const auto repeated = [](std::string_view piece, std::size_t bytes) {
        std::string all;
        while (all.size() < bytes) all += piece;
        return all;
    };
    // Some cuts fall inside a phrase, a tag or a character.
    for (const std::string piece : {"A red <b title=\"old car\">car went. Old cafés stop.", "red car stop."}) {
        CHECK(same(counted({repeated(piece + ' ', 2'000'000)}, with_lexicon()),
                   counted({repeated(piece + '\n', 2'000'000)}, with_lexicon())));
    }
    CHECK(counted({"a <b red car " + repeated("in ", 5000) + "> a"}, with_lexicon()).keys.contains("red_car"));
    const std::string long_word = repeated("油", detail::max_line_length + 1'000'000);
    CHECK(same(counted({prose + long_word + ". " + prose}, with_lexicon()),
               counted({prose + long_word + '\n' + prose}, with_lexicon())));
    CHECK(counted({long_word + " red car"}, with_lexicon()).keys.contains("red_car"));
    CHECK_ERROR(counted({"car\n" + repeated("a ", 1'000'000) + "caf\xe9 "}, with_lexicon()),
                "line 2: the text is not UTF-8");
}

}  // namespace corpus_layout_tests
