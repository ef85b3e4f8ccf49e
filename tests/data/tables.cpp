#include <locale>
#include <nnc/core/random.hpp>
#include <nnc/data/predictions.hpp>
#include <nnc/data/read.hpp>
#include <nnc/embed/word2vec.hpp>
#include <nnc/io/gzip.hpp>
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

Strings labelled(const std::string& content, const TableOptions& options = {}) {
    const Dataset data = read_labelled(support::Scratch().write("table", content), options);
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
             "olive oil source\nhead  wound\u00a0place\n",
             "olive oil\tsource\nhead_wound\tplace\n",
             "compound\trelation\nolive oil\tsource\nhead\u00a0wound\tplace\n",
             "id,Compound,label\nc1,olive oil,source\nc2,head_wound,place\n",
             "compound,modifier,head,label\nolives,olive,oil,source\nhurt,head,wound,place\n",
             "\"modifier\" \"head\" \"label\"\n\"1\" \"olive\" \"oil\" \"source\"\n\"2\" head wound place\n",
             "modifier\thead\tlabel\n1\tolive\toil\tsource\n2\thead\twound\tplace\n",
             "modifier,head,label\nolive,oil,source\nmodifier,head,label\nhead,wound,place\n",
         }) {
        CAPTURE(form);
        CHECK(labelled(form) == Strings{"olive|oil|source", "head|wound|place"});
    }
}

TEST_CASE("a constituent is one, whatever its marks or language") {
    CHECK(labelled("real estate\tagent\ta\n'80s\tX-ray\ta\nÖl\tfjellhytte\tb\n12\"\t1,000;\tNA\n") ==
          Strings{"real estate|agent|a", "'80s|X-ray|a", "Öl|fjellhytte|b", "12\"|1,000;|NA"});
    CHECK(labelled("\"a,b\",\"c\"\"\",d\n") == Strings{"a,b|c\"|d"});
}

TEST_CASE("a broken table is refused with its line and the cause") {
    CHECK_ERROR(labelled("a,b,c\n\n,b,c\n"), "table, line 3: the modifier is empty");
    CHECK_ERROR(labelled("a,b,c\na, ,c\n"), "line 2: the head is empty");
    CHECK_ERROR(labelled("a,b,c\na,b\n"), "line 2: the relation is empty");
    CHECK_ERROR(labelled("a,b,Öl\nc,d,öl\n"), "line 2: the label \"öl\" differs only in case from \"Öl\"");
    CHECK_ERROR(labelled("1,a,b,c\n"), "line 1: \"1 | a | b | c\" has 4 cells; add a header, or name the columns");
    CHECK_ERROR(labelled("modifier,head,label\na,b,c,d\n"), "line 2: the row has 4 cells but the header has 3");
    CHECK_ERROR(labelled("a|b|c\n"), "line 1: found only \"a|b|c\"");
    CHECK_ERROR(labelled("olive oil source\nreal estate agent job\n"),
                "line 2: \"real | estate | agent | job\" has 4 cells");
    CHECK_ERROR(labelled("olive,oil\n"), "line 1: \"olive\" is not two words");
    CHECK_ERROR(labelled("\"a\",\"b\",\"c\"\n\"d\",\"e\",NA\n"), "line 2: the relation is empty");
    CHECK_ERROR(labelled("modifier\thead\tlabel\tnote\na\tb\tc\t\"see\nd\te\tc\nf\tg\tc\t12\"\nh\ti\tc\n"),
                "line 2: a quote is never closed");
    CHECK_ERROR(labelled("a,b,c\n\"d,e,f\ng,h,i\n"), "line 2: a quote is never closed");
    CHECK_ERROR(labelled("a,b,c\n\"d\"x,e,f\n"), "line 2: text follows a closing quote");
    CHECK_ERROR(labelled("a,b,c\n\"d,e,f\ng\",h,i\n"), "line 2: the modifier \"d,e,f?g\" holds a line break");
    CHECK_ERROR(labelled("a,b,c\n\xd6l,e,f\n"), "line 2: the modifier is not UTF-8");
    CHECK_ERROR(labelled("modifier,head,label\n"), "holds no compounds");
    CHECK_ERROR(labelled(""), "holds no compounds");
}

TEST_CASE("a header is never data, and data is never a title") {
    CHECK_ERROR(labelled("modifier,head,kind\na,b,c\n"), "line 1: \"modifier | head | kind\" looks like a header");
    CHECK_ERROR(labelled("Head noun,Modifier noun,Relation\na,b,c\n"), "line 1: \"Head noun | Modifier noun | Rel");
    CHECK_ERROR(labelled("0,1,2\na,b,2\n"), "line 1: \"0 | 1 | 2\" looks like a header");
    CHECK_ERROR(labelled("modifier,head,Head,label\na,b,c,d\n"), "two columns are named \"head\"");
    CHECK_ERROR(labelled("a,b,c\nmodifier,head,label\nd,e,f\n"), "line 2: this looks like a header");
    CHECK_ERROR(labelled("a,b,c\nid,modifier,head,label\n1,d,e,f\n"), "line 2");
    for (const int count : {4, 60}) {
        std::string rows;
        for (int i = 0; i < count; ++i) rows += text('m', i, ",h,", i % 2, '\n');
        const std::string headed = "Erstglied,Zweitglied,Beziehung\n" + rows;
        CHECK_ERROR(labelled(headed), "line 1: \"Erstglied | Zweitglied | Beziehung\" looks like a header");
        CHECK_ERROR(labelled(headed, {.columns = "modifier=1,head=2,relation=3"}), "give --header or --no-header");
        CHECK(labelled(headed, {.header = true}) == labelled(rows));
        CHECK(std::ssize(labelled("a,b,rare\n" + rows, {.header = false})) == count + 1);
        CHECK(std::ssize(labelled(rows + "a,b,rare\n")) == count + 1);
        CHECK_ERROR(labelled(rows + "\nLabel,Head,Modifier\n"), "this looks like a header");
    }
    CHECK_ERROR(read_phrases(support::Scratch().write("table", "Erstglied,head,modifier,x\na,b\n")), "line 2");
}

TEST_CASE("columns are named by header or by position") {
    const Strings clean{"olive|oil|source", "sea|salt|source"};
    const std::string german = "Nr;Zweitglied;Erstglied;Größe\n1;oil;olive;source\n2;salt;sea;source\n";
    CHECK(labelled(german, {.columns = "modifier=erstglied, head=Zweitglied, relation=GRÖẞE"}) == clean);
    CHECK(labelled("Titel\n" + german, {.columns = "modifier=3,head=2,label=Größe"}) == clean);
    CHECK(labelled(german, {.columns = "modifier=3,head=2,relation=4", .header = true}) == clean);
    CHECK(labelled("Head noun,Modifier noun,Relation\noil,olive,source\nsalt,sea,source\n",
                   {.columns = "modifier=2,head=1,relation=3"}) == clean);
    CHECK(labelled("modifier,head,label,fine\nolive,oil,x,source\nsea,salt,y,source\n", {.columns = "relation=fine"}) ==
          clean);
    CHECK(labelled("olive|oil|source\nsea|salt|source\n", {.separator = '|'}) == clean);

    const std::string two_labels = "olive oil\tsource\tFROM\nsea salt\tsource\tIN\n";
    CHECK_ERROR(labelled(two_labels), "line 1: column 1 of \"olive oil | source | FROM\"");
    CHECK_ERROR(labelled(two_labels), "--columns modifier=1,head=2,relation=3 or compound=1,relation=2");
    CHECK_ERROR(labelled("c1,olive oil,source\nc2,sea_salt,source\n"), "line 1: column 2 of");
    CHECK(labelled(two_labels, {.columns = "compound=1,relation=2"}) == clean);
    CHECK_ERROR(labelled("junk bond issue\tx\n"), "is not two words");
    CHECK(labelled("junk bond issue\tx\n", {.columns = "compound=1,relation=2"}) == Strings{"junk bond|issue|x"});

    CHECK_ERROR(labelled(german, {.columns = "modifier=Erstes,head=2,relation=4"}), "is named \"erstes\"");
    CHECK_ERROR(labelled(two_labels, {.columns = "compound=1"}), "is named \"relation\"");
    CHECK_ERROR(labelled(two_labels, {.columns = "compound=1,relation=9"}), "line 1: the relation is empty");
    CHECK_ERROR(labelled(two_labels, {.columns = "compound=1,relation=1"}), "column 1 has two roles");
    for (const char* columns : {"colour=1", "head", "head=", "head=0", "head=1-2", "head=1,compound=2"}) {
        CHECK_ERROR(labelled(two_labels, {.columns = columns}), "--columns: ");
    }
}

TEST_CASE("a gzipped table is read") {
    std::ostringstream packed;
    detail::write_gzipped(packed, [](std::ostream& out) { out << "olive,oil,source\n"; });
    CHECK(labelled(packed.str()) == Strings{"olive|oil|source"});
    CHECK_ERROR(labelled(packed.str().substr(0, 20)), "cut short");
}

TEST_CASE("labels that look like one class are refused, and others are not") {
    CHECK_ERROR(labelled("a,b,part of\nc,d,part_of.\n"), "line 2: the label \"part_of.\" differs only in punctuation");
    CHECK_ERROR(labelled("a,b,to\nc,d,\uff34\uff4f\n"), "the width of its letters");
    CHECK(labelled("a,b,dur\u00e9e\nc,d,dure\u0301e\n") == Strings{"a|b|dur\u00e9e", "c|d|dur\u00e9e"});
    CHECK(labelled("a,b,ou\na,b,où\na,b,oü\na,b,1.1\na,b,11\na,b,e\u0301\n").size() == 6);
}

TEST_CASE("with no header, the relation in another column is noticed") {
    std::string rows;
    for (int i = 0; i < 10; ++i) rows += text(i % 2, ",m", i, ",h", i / 2, '\n');
    CHECK_ERROR(labelled(rows), "last column has too many values to be the relation");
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
    CHECK(word_list("sep=,\nword\nreal estate\nword\nnull\n") == words);
    CHECK(word_list("Word\nreal estate\nword\nnull\n") == words);
    CHECK(word_list("My list\n\nword\nreal estate\nword\nnull\n") == words);
    CHECK(word_list("count;word\n1;real estate\n2;word\n3;null\n") == words);
    CHECK_ERROR(word_list("apple\t12\n"), "line 1: \"apple | 12\" has 2 cells");
    CHECK(word_list("#word\tcount\noil\t9\n\"\t7\nlamp\t3\n\"\t1\n") == Strings{"oil", "\"", "lamp", "\""});
    const auto phrases = [](const char* form) { return read_phrases(support::Scratch().write("phrases", form)); };
    for (const auto* form :
         {"compound interest\nred car\n", "compound\tinterest\nred\tcar\n", "compound_interest\nred_car\n",
          "compound interest compound_interest\nred car red_car\n", "compound interest x\nred car x\n",
          "phrase\ncompound interest\nred car\n", "n,phrase\n1,compound interest\n2,red car\n"}) {
        CAPTURE(form);
        CHECK(phrases(form) == Compounds{{"compound", "interest"}, {"red", "car"}});
    }
    CHECK_ERROR(phrases("real estate agent\nhot dog stand\n"), "line 1: \"real | estate | agent\" has a word too many");
    CHECK_ERROR(phrases("red car\nhot dog stand\n"), "line 2");
    CHECK_ERROR(phrases("red car\tcolour\nolive oil\tsource\n"), "may hold whole compounds");
    for (const auto* form : {"red\tcar\n", "red,car,colour\n", "Noun,Adjective\ncar,red\n"}) {
        CHECK(read_phrases(support::Scratch().write("phrases", form)) == Compounds{{"red", "car"}});
    }
}

TEST_CASE("a folder has one table of labels, whatever the order of its rows") {
    const support::Scratch scratch;
    CHECK_ERROR(read_dataset(scratch / "none"), "is not a folder");
    const Strings rows{"a\tb\ttime\n", "c\td\tcause\n", "e\tf\tplace\n", "g\th\ttime\n"};
    scratch.write("train.tsv", rows[0]);
    CHECK(read_dataset(scratch.root()).test.empty());
    scratch.write("test.tsv", "modifier,head,label\nx,y,only in test\n");
    Random random(1);
    for (int round = 0; round < 5; ++round) {
        const auto order = random.permutation(4);
        std::string content = "modifier\thead\trelation\n";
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

TEST_CASE("a folder's parts go by several names, but each by one") {
    const support::Scratch scratch;
    CHECK_ERROR(read_dataset(scratch.root()), "holds no train.tsv");
    scratch.write("Train.csv", "a,b,x\nc,d,x\n");
    scratch.write("dev.tsv", "e\tf\tx\n");
    scratch.write("test.txt", "g h unseen\n");
    scratch.write("train.log", "");
    const Dataset data = read_dataset(scratch.root());
    CHECK(data.compounds() == Compounds{{"a", "b"}, {"c", "d"}, {"e", "f"}, {"g", "h"}});
    CHECK(data.val.size() == 1);
    scratch.write("val.tsv", "e\tf\tx\n");
    CHECK_ERROR(read_dataset(scratch.root()), "val.tsv could both be the val part");
}

TEST_CASE("compounds of two CoNLL tokens are read, from files that share a prefix") {
    const support::Scratch scratch;
    const auto token = [](const char* form, const char* label) {
        return text("1\t", form, "\tlemma\tNN\t_\t_\t_\t", label, '\n');
    };
    const std::string pair = token("tax", "ARG1") + token("cuts", "ARG1");
    scratch.write("bank_train.conll", pair + '\n' + token("head", "ARG0") + token("class", "ARG0") + '\n');
    scratch.write("bank_test.conll", pair);
    scratch.write("other_train.conll", pair + token("x", "ARG1"));
    const Dataset data = read_dataset(scratch / "bank");
    CHECK(rows_of(data.train, data.relations) == Strings{"tax|cuts|ARG1", "head|class|ARG0"});
    CHECK(read_phrases(scratch / "bank_test.conll") == data.test.compounds);
    CHECK(read_dataset(scratch / "bank", {.columns = "word=3,relation=8"}).test.compounds[0].head == "lemma");
    CHECK_ERROR(read_dataset(scratch / "other"), "line 3: a compound must be two tokens");
    CHECK_ERROR(read_labelled(scratch.write("a.conll", token("a", "x") + '\n' + pair)),
                "line 1: a compound must be two");
    CHECK_ERROR(read_labelled(scratch.write("a.conll", token("a", "x") + token("b", "y"))), "differ in their relation");
}

TEST_CASE("the class 1.0 is the class 1, and probabilities are passed over") {
    const support::Scratch scratch;
    const auto read = read_predictions(
        {scratch.write("whole", "modifier,head,gold,predicted\na,b,1,1\nc,d,0,0\ne,f,1.10,1.10\n"),
         scratch.write(
             "decimal",
             "modifier,head,gold,predicted,p(0),p(1)\na,b,1,1.0,.1,.9\nc,d,0.0e+00,\"0,0\",1,0\ne,f,1.10,1.10,0,0\n")});
    CHECK(read.relations == Vocabulary{"0", "1", "1.10"});
    CHECK(read.predicted == std::vector<Labels>(2, read.test.labels));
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
