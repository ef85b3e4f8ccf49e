#include <locale>
#include <nnc/core/random.hpp>
#include <nnc/data/predictions.hpp>
#include <nnc/data/read.hpp>
#include <nnc/embed/word2vec.hpp>
#include <nnc/io/unicode.hpp>
#include <sstream>
#include "confined.hpp"

namespace tables_tests {
using namespace nnc;
using namespace std::string_literals;
using Strings = std::vector<std::string>;

Strings rows_of(const Part& part, const Vocabulary& relations) {
    Strings rows;
    for (Index i = 0; i < part.size(); ++i) {
        const Compound& compound = at(part.compounds, i);
        rows.push_back(text(compound.modifier, '|', compound.head, '|', relations[at(part.labels, i)]));
    }
    return rows;
}

Strings labelled(const std::string& content) {
    const Dataset data = read_labelled(support::Scratch().write("table", content));
    return rows_of(data.train, data.relations);
}

Strings word_list(const std::string& content) { return read_words(support::Scratch().write("list", content)); }

std::vector<double> ratings(const std::string& content) {
    std::istringstream in(content);
    TableReader table(in, "ratings", {column("word"), column("rating")});
    std::vector<double> values;
    while (table.next()) values.push_back(table.number(1));
    return values;
}

TEST_CASE("a table reads the same however it was saved") {
    for (const std::string form : {
             "olive\toil\tsource\nhead\twound\tplace\n",
             "olive,oil,source\nhead,wound,place",
             "olive;oil;source;;\r\nhead;wound;place;;\r\n;;;;\r\n",
             "olive,oil,source\rhead,wound,place\r",
             "\"olive\",\"oil\",\"source\"\n \"head\" , \"wound\",place\n",
             "\xef\xbb\xbfolive\toil\tsource\n\n \t\n\xef\xbb\xbfhead\twound\tplace\n",
             " olive \t oil\xc2\xa0\tsource \nhead\twound\t place\n",
             "sep=;\nolive;oil;source\nhead;wound;place\n",
             ",olive,oil,source\n,head,wound,place\n",
             "modifier\thead\trelation\nolive\toil\tsource\nhead\twound\tplace\n",
             "Label;HEAD; Modifier\nsource;oil;olive\nplace;wound;head\n",
             "# modifier,head,label\nolive,oil,source\nhead,wound,place\n",
             "w1,w2,class\nolive,oil,source\nhead,wound,place\n",
             "My \"best\" data,,\n\"May\" draft, second\n\nmodifier,head,label\nolive,oil,source\nhead,wound,place\n",
             "Made by me, in May, at home\n\nmodifier,head,label\nolive,oil,source\nhead,wound,place\n",
             ",modifier,note,head,label,class\n0,olive,\"a, \"\"b\"\"\nc\",oil,source,1\n1,head,,wound,place\n",
             "modifier,head,label\nolive,oil,source\nmodifier,head,label\nhead,wound,place\n",
         }) {
        CAPTURE(form);
        CHECK(labelled(form) == Strings{"olive|oil|source", "head|wound|place"});
    }
}

TEST_CASE("a constituent is one, whatever its marks or language") {
    CHECK(labelled("real estate\tagent\ta\n'80s\tX-ray\tb\nÖl\tfjellhytte\tb\n12\"\t1,000;\tNA\n") ==
          Strings{"real estate|agent|a", "'80s|X-ray|b", "Öl|fjellhytte|b", "12\"|1,000;|NA"});
    CHECK(labelled("\"a,b\",\"c\"\"\",d\n") == Strings{"a,b|c\"|d"});
}

TEST_CASE("a broken table is refused with its line and the cause") {
    CHECK_ERROR(labelled("a,b,c\n\n,b,c\n"), "table, line 3: the modifier is empty");
    CHECK_ERROR(labelled("a,b,c\na, ,c\n"), "line 2: the head is empty");
    CHECK_ERROR(labelled("a,b,c\na,b\n"), "line 2: the relation is empty");
    CHECK_ERROR(labelled("a,b,Öl\nc,d,öl\n"), "line 2: the label \"öl\" differs only in case from \"Öl\"");
    CHECK_ERROR(labelled("1,a,b,c\n"), "line 1: the row has 4 cells; add a header");
    CHECK_ERROR(labelled("modifier,head,label\na,b,c,d\n"), "line 2: the row has 4 cells but the header has 3");
    CHECK_ERROR(labelled("olive oil source\n"), "line 1: expected the columns modifier, head, relation");
    CHECK_ERROR(labelled("a,b,c\n\"d,e,f\ng,h,i\n"), "line 2: a quote is never closed");
    CHECK_ERROR(labelled("a,b,c\n\"d\"x,e,f\n"), "line 2: text follows a closing quote");
    CHECK_ERROR(labelled("a,b,c\n\"d,e,f\ng\",h,i\n"), "line 2: the modifier \"d,e,f?g\" holds a line break");
    CHECK_ERROR(labelled("a,b,c\n\xd6l,e,f\n"), "line 2: the modifier is not UTF-8");
    CHECK_ERROR(labelled("modifier,head,label\n"), "holds no compounds");
    CHECK_ERROR(labelled(""), "holds no compounds");
}

TEST_CASE("a header is never data, and data is never a title") {
    CHECK_ERROR(labelled("modifier,head,kind\na,b,c\n"), "line 1: this looks like a header, but no column is named");
    CHECK_ERROR(labelled("modifier,head,Head,label\na,b,c,d\n"), "two columns are named \"head\"");
    CHECK_ERROR(labelled("a,b,c\nmodifier,head,label\nd,e,f\n"), "line 2: this looks like a header");
    CHECK_ERROR(labelled("a,b,c\nid,modifier,head,label\n1,d,e,f\n"), "line 2");
    std::string rows;
    for (int i = 0; i < 60; ++i) rows += text('m', i, ",h,", i % 2, '\n');
    CHECK_ERROR(labelled("Erstglied,Zweitglied,Beziehung\n" + rows), "line 1: this looks like a header");
    CHECK_ERROR(labelled(rows + "\nLabel,Head,Modifier\n"), "line 62: this looks like a header");
    CHECK(labelled(rows + "a,b,rare\n").size() == 61);
    CHECK_ERROR(read_phrases(support::Scratch().write("table", "Erstglied,head,modifier,x\na,b\n")), "line 2");
}

TEST_CASE("labels that look like one class are refused, and others are not") {
    CHECK_ERROR(labelled("a,b,part of\nc,d,part_of.\n"), "line 2: the label \"part_of.\" differs only in punctuation");
    CHECK_ERROR(labelled("a,b,to\nc,d,\uff34\uff4f\n"), "the width of its letters");
    CHECK(labelled("a,b,dur\u00e9e\nc,d,dure\u0301e\n") == Strings{"a|b|dur\u00e9e", "c|d|dur\u00e9e"});
    CHECK(labelled("a,b,ou\na,b,où\na,b,oü\na,b,1.1\na,b,11\na,b,e\u0301\n").size() == 6);
}

TEST_CASE("with no header, the relation in another column is noticed") {
    std::string rows;
    for (int i = 0; i < 60; ++i) rows += text(i % 3, ",m", i, ",h", i / 2, '\n');
    CHECK_ERROR(labelled(rows), "the third column has too many values to be the relation");
    CHECK(labelled("label,modifier,head\n" + rows).front() == "m0|h0|0");
}

TEST_CASE("UTF-16 and workbooks are refused, with the remedy") {
    for (const std::string& content : {"\xff\xfem\0,\0"s, "\xfe\xff\0m\0,"s, "m\0,\0h\0"s, "\0m\0,\0h"s}) {
        CHECK_ERROR(labelled(content), "is not UTF-8 text");
        CHECK_ERROR(labelled(content), "save it as text in UTF-8");
    }
    CHECK_ERROR(labelled("PK\x03\x04\x14\0"s), "it begins \"PK....\"");
}

TEST_CASE("decimal commas give the same numbers, unless they could mark thousands") {
    const std::vector<double> expected{4.5, -0.125, 1.375, 2};
    CHECK(ratings("a,4.5\nb,-0.125\nc,1.375\nd,+2\n") == expected);
    CHECK(ratings("a;4,5\nb;-0,125\nc;1,375\nd;2\n") == expected);
    CHECK(ratings("a;4.5\nb;-0.125\nc;1.375\nd;2\n") == expected);
    CHECK(ratings("a\t4,5\nb\t-0,125\nc\t1,375\nd\t2\n") == expected);
    CHECK_ERROR(ratings("a\t1,375\n"), "line 1: the mark in \"1,375\" could stand for decimals or for thousands");
    CHECK_ERROR(ratings("a;4,5\nb;1.375\n"), "line 2: the mark");
    CHECK_ERROR(ratings("a;1.375\nb;4,5\n"), "line 2: the mark");
    CHECK_ERROR(ratings("word,rating\na,4,5\n"), "line 2: the row has 3 cells");
    CHECK_ERROR(ratings("a,1\nb,NaN\n"), "line 2: the rating must be a number, but is \"NaN\"");
}

TEST_CASE("a process locale with decimal commas changes nothing") {
    struct Continental : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Continental));
    CHECK(ratings("a,1234.5\n") == std::vector{1234.5});
    std::stringstream file;
    write_word2vec(file, EmbeddingTable<float>({"a"}, Matrix<float>::Constant(1, 1000, 1234.5)), VectorFormat::text);
    CHECK(file.str().starts_with("1 1000\na 1234.5 "));
    CHECK(read_word2vec(file).vectors()(0, 999) == 1234.5F);
    std::locale::global(before);
}

TEST_CASE("word lists and phrase lists") {
    const Strings words{"real estate", "word", "null"};
    CHECK(word_list("real estate\r\nword\r\n\r\nnull") == words);
    CHECK(word_list("Word\nreal estate\nword\nnull\n") == words);
    CHECK(word_list("My list\n\nword\nreal estate\nword\nnull\n") == words);
    CHECK(word_list("count;word\n1;real estate\n2;word\n3;null\n") == words);
    CHECK_ERROR(word_list("apple\t12\n"), "line 1: the row has 2 cells");
    for (const auto* form : {"red\tcar\n", "red,car,colour\n", "Noun,Adjective\ncar,red\n"}) {
        CHECK(read_phrases(support::Scratch().write("phrases", form)) == Compounds{{"red", "car"}});
    }
}

TEST_CASE("a folder has one table of labels, whatever the order of its rows") {
    const support::Scratch scratch;
    CHECK_ERROR(read_dataset(scratch / "none"), "is not a folder");
    const Strings rows{"a\tb\ttime\n", "c\td\tcause\n", "e\tf\tplace\n", "g\th\ttime\n"};
    scratch.write("train.tsv", rows[0]);
    CHECK_ERROR(read_dataset(scratch.root()), "test.tsv: No such file");
    scratch.write("test.tsv", "modifier,head,label\nx,y,only in test\n");
    Random random(1);
    for (int round = 0; round < 5; ++round) {
        const auto order = random.permutation(4);
        std::string content;
        for (const Index i : order) content += at(rows, i);
        scratch.write("train.tsv", content);
        const Dataset data = read_dataset(scratch.root());
        CHECK(data.relations == Vocabulary{"cause", "only in test", "place", "time"});
        CHECK(data.train.labels == take(Labels{3, 0, 2, 3}, order));
        CHECK(data.test.labels == Labels{1});
        CHECK(data.val.empty());
    }
    scratch.write("val.tsv", "p\tq\tTIME\n");
    CHECK_ERROR(read_dataset(scratch.root()), "val.tsv, line 1: the label \"TIME\" differs only in case");
}

TEST_CASE("predictions read back as written, and no cell is a formula") {
    const support::Scratch scratch;
    const Vocabulary relations{"+x", "b"};
    const Part part{{{"=1+1", "'80s"}, {"'-ism", "say \"a,b\""}, {"real estate", "@;"}}, {0, 1, 1}};
    write_predictions(scratch / "a", part, {1, 1, 0}, relations);
    CHECK(support::contents(scratch / "a").starts_with("modifier\thead\tgold\tpredicted\n'=1+1\t'80s\t'+x\tb\n"));
    write_predictions(scratch / "b", part, {0, 0, 0}, relations);
    const auto read = read_predictions({scratch / "a", scratch / "b"});
    CHECK(rows_of(read.test, read.relations) == rows_of(part, relations));
    CHECK(read.predicted == std::vector<Labels>{{1, 1, 0}, {0, 0, 0}});

    write_predictions(scratch / "b", part.take(Labels{0, 2, 1}), {0, 0, 0}, relations);
    CHECK_ERROR(read_predictions({scratch / "a", scratch / "b"}), "b, line 3: \"real estate @;\" or its gold label");
    write_predictions(scratch / "b", part.take(Labels{0}), {0}, relations);
    CHECK_ERROR(read_predictions({scratch / "a", scratch / "b"}), "holds 1 predictions, but");
    CHECK_ERROR(read_predictions({scratch / "b", scratch / "a"}), "holds 3 predictions, but");
    CHECK_ERROR(write_predictions(scratch / "b", part, {0}, relations), "1 predictions for 3 compounds");
    CHECK_ERROR(write_predictions(scratch / "b", part, {0, 0, 2}, relations), "label 2 is not among");
}

TEST_CASE("an endless line, cell or row is refused within a cap on memory and time") {
    const auto read = [](const std::string& start, const std::string& filler) {
        support::Pipe in(start, filler);
        TableReader(in, "pipe", {column("word")}).next();
    };
    CHECK_ERROR(CONFINED(read("", "a")), "line 1: the line is longer than the limit");
    CHECK_ERROR(CONFINED(read("\"", std::string(99, 'a') + '\n')), "line 1: a quote is never closed");
    CHECK_ERROR(CONFINED(read(std::string(1'000'000, '\t') + "a\n", "")), "limit of 100000 cells");
}

}  // namespace tables_tests
