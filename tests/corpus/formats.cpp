#include <nnc/corpus/counting.hpp>
#include <nnc/corpus/dissect.hpp>
#include <string>
#include <string_view>
#include <vector>
#include "support.hpp"

namespace corpus_format_tests {
using namespace nnc;
using Strings = std::vector<std::string>;

/// The words, with * for a mark and | for the end of a sentence.
std::string tokens(std::string_view line) {
    struct {
        std::string all;
        void word(std::string_view form) { all.append(form) += ' '; }
        void gap() { all += "* "; }
        void end_sentence() { all += "| "; }
    } out;
    detail::split_plain(line, out);
    return out.all.substr(0, out.all.size() - 1);
}

Cooccurrences counted(std::string_view bytes, RowChoice rows = {}, Lexicon lexicon = {}) {
    const support::Scratch scratch;
    rows.skip = 0;
    rows.min_phrase_count = 1;
    return Counting{.rows = rows}.count({.files = {scratch.write("c.txt", bytes)}, .lexicon = std::move(lexicon)});
}

Lexicon small_lexicon() {
    const support::Scratch scratch;
    return read_lexicon(scratch.write("l.csv",
                                      "lemma;Class;form\ncar;N;cars\ncar;noun;car\ncar;verb;car\nÖl;n.;Öl\n"
                                      "sale;noun;sales\ntax;verb;tax\nred;noun;red\nice cream;noun;ice cream\n"));
}

TEST_CASE("plain text is cut into words, marks and sentences") {
    CHECK(tokens("A red car, (old). It goes!") == "A red car * * old * | It goes |");
    CHECK(tokens("The U.S. state of J. Smith has 3.5 in 1990. Next") ==
          "The U * S * state of J * Smith has 3 * 5 in 1990 | Next");
    CHECK(tokens("left-wing don't dog's dog’s dogs' x_s a--b 'so'") ==
          "left-wing don't dog * dog * dogs * x_s a * * b * so *");
    CHECK(tokens("<doc title=\"a > b\">some <b>bold</b> text, 1 < 2 > 0</doc>") == "some bold text * 1 * 2 * 0");
    CHECK(tokens("Öl\u00a0масло—λάδι हिन्दी। 油。cafe\u0301") == "Öl масло * λάδι हिन्दी | 油 | cafe\u0301");
    CHECK(tokens("pneumonoultramicroscopic sixteenlettersxx and then enough further text") ==
          "pneumonoultramicroscopic sixteenlettersxx and then enough further text");
}

TEST_CASE("a lexicon gives lemmas in any case, and a target adjective is always one") {
    CHECK(small_lexicon().conflicts == 1);
    const auto table = counted("Red CARS use ÖL. A red, car. Red\ncar and Ice_Cream", {}, small_lexicon());
    CHECK(table.keys == Vocabulary{"car", "red", "ice-cream", "öl", "red_car"});
    CHECK(table.items[4].frequency == 1);
    CHECK(table.corpus_words == 11);
}

TEST_CASE("listed words and phrases get rows whatever their class") {
    const RowChoice rows{
        .nouns = 0, .targets = {}, .words = {"The", "unicorn"}, .phrases = {{"sales", "tax"}, {"tax", "sales"}}};
    const auto table = counted("the sales tax on cars", rows, small_lexicon());
    CHECK(table.keys == Vocabulary{"sales", "tax", "the", "sales_tax"});
    CHECK(table.items[1].kind == ItemKind::verb);
    CHECK(table.items[3].kind == ItemKind::other_phrase);
    CHECK(table.missing == Strings{"unicorn", "tax sales"});

    const auto tagged = counted("sales\tNNS\tsale\ntax\tNN\ttax\nthe\tDT\tthe\nsales\tNNS\tsale\ntax\tVV\ttax\n", rows);
    CHECK(tagged.keys == Vocabulary{"sales", "tax", "the", "sales_tax"});
    CHECK(tagged.items[3] == SpaceItem{ItemKind::noun_noun, 2, {"sales", "tax"}});
}

TEST_CASE("a listed phrase matches by lemma or by form, whatever else is listed") {
    std::string corpus = "night\tNN\tnight\nowl\tNN\towl\n\nbarn\tNN\tbarn\nowls\tNNS\towl\n\n";
    for (int i = 0; i < 3; ++i) corpus += "night\tNN\tnight\nowls\tNNS\towl\n\n";
    const auto table =
        counted(corpus, {.phrases = {{"night", "owl"}, {"barn", "owls"}, {"night", "owls"}, {"night", "owl"}}});
    CHECK(table.keys == Vocabulary{"owl", "night", "barn", "owls", "night_owl", "night_owls", "barn_owls"});
    std::vector<Index> frequencies;
    for (const auto& item : table.items) frequencies.push_back(item.frequency);
    CHECK(frequencies == std::vector<Index>{5, 4, 1, 4, 4, 3, 1});
}

TEST_CASE("a listed phrase has a noun for its head and its modifier's usual class, and takes no word's key") {
    const auto table = counted(
        "light\tJJ\tlight\nlight\tJJ\tlight\nlight\tJJ\tlight\nright\tJJ\tright\n\nright\tJJ\tright\n\n"
        "light\tNN\tlight\nright\tNN\tright\n\nlight\tNN\tlight\nright\tJJ\tright\n\n"
        "book\tVV\tbook\nbook\tVV\tbook\nbook\tNN\tbook\n",
        {.words = {"book"}, .phrases = {{"light", "right"}}});
    CHECK(table.keys == Vocabulary{"light", "right", "light/n", "book", "right/n", "book/v", "light/n_right/n"});
    CHECK(table.items[6] == SpaceItem{ItemKind::noun_noun, 3, {"light/n", "right/n"}});
}

TEST_CASE("of a lemma's classes a target adjective has the plain key, or else the most frequent") {
    const auto table = counted(
        "red\tNN\tred\nred\tNN\tred\nred\tJJ\tred\nlight\tNN\tlight\n"
        "light\tJJ\tlight\nlight\tJJ\tlight\n");
    CHECK(table.keys == Vocabulary{"light", "red/n", "light/n", "red", "red_light/n"});
    CHECK(table.items[4].parts == Compound{"red", "light/n"});
}

TEST_CASE("tagged text is read as taggers write it") {
    const auto vertical = counted(
        "\xef\xbb\xbf<text id=\"a\">\r\n<s>\r\nRed\tJJ\tred\r\n<g/>\r\nZorbs\tNNS\t<unknown>\r\n"
        "Ann\tNP\tAnn\r\n<\tSYM\t<\r\n#\t#\t#\r\n.\tSENT\t.\r\ngoes\tVVZ\tgo\textra\r\n</s>");
    const auto conllu = counted(
        "# text = Red Zorbs\n1-2\tRedZorbs\t_\t_\t_\t_\t_\t_\t_\t_\n"
        "1\tRed\tred\t_\tJJ\t_\t_\t_\t_\t_\n1.1\tis\tbe\tVERB\t_\t_\t_\t_\t_\t_\n"
        "2\tZorbs\t_\tNOUN\t_\t_\t_\t_\t_\t_\n3\tAnn\tAnn\tPROPN\t_\t_\t_\t_\t_\t_\n\n"
        "1\tgoes\tgo\tVERB\t_\t_\t_\t_\t_\t_\n");
    CHECK(vertical.keys == Vocabulary{"red", "zorbs", "red_zorbs"});
    CHECK(vertical.columns == Vocabulary{"red/j", "zorbs/n"});
    CHECK(conllu.keys == vertical.keys);
    CHECK(conllu.counts == vertical.counts);
}

TEST_CASE("a bad corpus is refused with its cause") {
    CHECK_ERROR(counted("a red car"), "needs a lexicon");
    CHECK_ERROR(counted("car\tNN\tcar\n", {}, small_lexicon()), "only plain text");
    CHECK_ERROR(counted("car\tNN\tcar\n\ncar NN car\n"), "c.txt, line 3: a token of this file needs 3 fields");
    CHECK_ERROR(counted("1\ta\ta\tX\t_\t_\t_\t_\t_\t_\n2\tb\n"), "line 2: a token of this file needs 10 fields");
    CHECK_ERROR(counted("car\ncaf\xe9", {}, small_lexicon()), "line 2: the text is not UTF-8");
    CHECK_ERROR(counted("caf\xe9\tNN\tcaf\xe9\n"), "line 1: the text is not UTF-8");
    CHECK_ERROR(counted(""), "no nouns or adjectives");
    CHECK_ERROR(counted("car\tNN\tcar\n"), "no core word shares a context");
    CHECK_ERROR(counted(std::string("\xfd\x37zXZ\0", 6)), "it begins \".7zXZ.\"; unpack it");
    CHECK_ERROR(counted("", {.nouns = -1}), "must not be negative");
    CHECK_ERROR(Counting{.window = 101}.count({}), "limit of 100");
    CHECK_ERROR(Counting{}.count({.files = {"no-such-corpus"}}), "cannot read no-such-corpus");
    const support::Scratch scratch;
    CHECK_ERROR(Counting{}.count({.files = {scratch.write("c", "car\tNN\tcar\n")}}), "after skipping the 50");
    CHECK_ERROR(read_lexicon(scratch.write("l", "cars\tnoun\tcar\n")), "holds no nouns");
}

TEST_CASE("DISSECT's counts add up, and keep to their lists") {
    const support::Scratch scratch;
    scratch.write("a.rows", "red-j_car-n\ncar-n\nred-j\nred-n\n");
    scratch.write("a.cols", "go\r\nsee\r\n");
    const auto first = scratch.write("a.sm",
                                     "car-n see 2\ncar-n\tgo\t1.5\n\n red-j_car-n go 4 \nred-j see 1\n"
                                     "bus-n go 9\ncar-n fly 9\nred-n go 7\ncar-n see 1\n");
    const auto table = read_counts({first, scratch.write("b.sm", "car-n go 1\nnew_york go 1\nbig go 1")});
    CHECK(table.keys == Vocabulary{"car", "red", "red/n", "new-york", "big", "red_car"});
    CHECK(table.columns == Vocabulary{"go", "see"});
    CHECK(table.counts.values == std::vector<double>{2.5, 3, 1, 7, 1, 1, 4});
    CHECK(table.items[5] == SpaceItem{ItemKind::adjective_noun, 4, {"red", "car"}});
    CHECK(table.adjectives == Strings{"big", "red"});

    std::string repeated;
    for (Index i = 0; i < 6000; ++i) repeated += text("car c", i * 7 % 3, " 1\n");
    CHECK(read_counts({scratch.write("c.sm", repeated)}).counts.values == std::vector<double>(3, 2000));
    CHECK_ERROR(read_counts({scratch.write("c.sm", "a b 1\na b -1\n")}), "c.sm, line 2: expected a row");
    CHECK_ERROR(read_counts({scratch.write("c.sm", "red-j_car-n go 1\n")}), "give the words' count file too");
    CHECK_ERROR(read_counts({scratch.write("c.sm", "")}), "hold no counts");
}

}  // namespace corpus_format_tests
