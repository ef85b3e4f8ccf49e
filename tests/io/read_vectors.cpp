#include <nnc/embed/lookup.hpp>
#include <nnc/lexicon/base_forms.hpp>
#include "io/vector_files.hpp"

namespace read_vectors_tests {
using namespace vector_files;

TEST_CASE(
    "files saved by gensim, NumPy and Python are read: plain or gzipped, from a file or a pipe, whole or in part") {
    for (const std::string name : {"gensim.bin", "gensim.txt", "headerless.txt", "python.json", "C16.npy", "C32.npy",
                                   "C64.npy", "F16.npy", "F32.npy", "F64.npy", "version2.npy"}) {
        CAPTURE(name);
        ReadOptions options = name.ends_with(".npy") ? with_words : ReadOptions{};
        const std::string content = saved(name);
        CHECK(shown(read_vectors(support::fixture("vectors/" + name), options)) == expected);
        CHECK(shown(read_pipe(content, "", options)) == expected);
        CHECK(shown(read(gzipped(content), options)) == expected);
        CHECK(shown(read(gzipped(content.substr(0, 9)) + gzipped(content.substr(9)), options)) == expected);
        options.keep = Vocabulary{"null", "absent", "olive"};
        CHECK(shown(read(content, options)) == "olive|0.5|-1.25;null|-0.75|1024;");
    }
    CHECK(shown(read(saved("gensim.bin.gz"))) == expected);
    CHECK(shown(read(saved("gensim.txt.gz"))) == expected);
}

TEST_CASE("text vectors read the same however they were saved") {
    for (const auto& form : std::vector<std::string>{
             "a\t0.5\t0\nb\t-1\t2\n", "2 2\na 0.5 0 \nb -1 2 \n", "2\t2 \r\na 0.5 0\r\nb -1 2\r\n\r\n",
             "\xef\xbb\xbf"s + "2 2\na +0.5 1e-50\nb -1. 2E0", "\xef\xbb\xbf"s + "a  .5 \t0\n\n b -1 2",
             "2 2\ra 0.5 0\rb -1 2\r", "\xef\xbb\xbf {\"a\": [0.5, 1e-50],\r\n \"b\": [-1, 2]}\r\n"s}) {
        CAPTURE(form);
        CHECK(shown(read(form)) == "a|0.5|0;b|-1|2;");
    }
}

TEST_CASE("vectors are read as R and pandas write them") {
    for (const std::string form : {
             "\"V1\" \"V2\" \"V3\"\n\"oil\" 0.5 0 1\n\"a, b\" -1.5 2 1\n",
             "\"oil\" 0.5 0 1\n\"a, b\" -1.5 2 1\n",
             "V1\tV2\tV3\noil\t0.5\t0\t1\na, b\t-1.5\t2\t1\n",
             "\"\",\"V1\",\"V2\",\"V3\"\n\"oil\",0.5,0,1\n\"a, b\",-1.5,2,1\n",
             "\"\";\"V1\";\"V2\";\"V3\"\r\n\"oil\";0,5;0;1\r\n\"a, b\";-1,5;2;1\r\n",
             "\"word\" \"X1\" \"X2\" \"X3\"\n\"1\" \"oil\" 0.5 0 1\n\"2\" \"a, b\" -1.5 2 1\n",
             ",0,1,2\noil,0.5,0,1\n\"a, b\",-1.5,2,1\n",
             "word,0,1,2\noil,0.5,0,1\n\"a, b\",-1.5,2,1\n",
             ",word,0,1,2\n0,oil,0.5,0,1\n1,\"a, b\",-1.5,2,1\n",
             "\t0\t1\t2\noil\t0.5\t0\t1\na, b\t-1.5\t2\t1\n",
             "word 0 1 2\noil 0.5 0 1\n\"a, b\" -1.5 2 1\n",
             "oil,0.5,0,1\n\"a, b\",-1.5,2,1\n",
         }) {
        CAPTURE(form);
        CHECK(shown(read(form)) == "oil|0.5|0|1;a, b|-1.5|2|1;");
    }
    CHECK(shown(read("a 0 1\nb 0.5 1\n")) == "a|0|1;b|0.5|1;");
    CHECK(shown(read("\" 1 2\n\"a\" 3 4\n, 5 6\n")) == "\"|1|2;\"a\"|3|4;,|5|6;");
}

TEST_CASE("vectors are read as GloVe, wikipedia2vec and tape archivers write them") {
    CHECK(shown(read("1 2\na 1 2\n<unk> 3 4\n")) == "a|1|2;<unk>|3|4;");
    CHECK(shown(read("ENTITY/Apollo 11\t1 2\nENTITY/Version 0.9 (album)\t3 4\n")) ==
          "ENTITY/Apollo 11|1|2;ENTITY/Version 0.9 (album)|3|4;");
    CHECK(shown(read(gzipped("a 1 2\n") + std::string(600'000, '\0'))) == "a|1|2;");
    CHECK_ERROR(read(gzipped("a 1 2\n") + "\0\0more"s), "the gzip data is damaged");
}

TEST_CASE("a key pattern reads tagged or prefixed keys as words, and the error without one suggests it") {
    const support::Scratch scratch;
    const Vocabulary oil{"oil"};
    for (const auto& [pattern, keys] :
         std::vector<std::pair<std::string, Vocabulary>>{{"{}_NOUN", {"oil_VERB", "oil_NOUN", "run_VERB"}},
                                                         {"{}|NOUN", {"oil|VERB", "oil|NOUN", "run|VERB"}},
                                                         {"/c/en/{}", {"/c/de/oil", "/c/en/oil", "/c/de/öl"}}}) {
        const std::string& wanted = pattern;
        CHECK(suggest_key_pattern(keys) == wanted);
        const Matrix<float> rows{{1, 2}, {3, 4}, {5, 6}};
        for (const char* name : {"v.txt", "v.bin", "v.npy", "v.json"}) {
            write_vectors(scratch / name, EmbeddingTable<float>(keys, rows));
            CHECK(shown(read_vectors(scratch / name, {.key_pattern = wanted})) == "oil|3|4;");
            CHECK(shown(read_vectors(scratch / name, {.keep = oil, .key_pattern = wanted})) == "oil|3|4;");
            CHECK_ERROR(read_vectors(scratch / name, {.keep = oil}), "give the key pattern " + wanted);
            CHECK_ERROR(read_vectors(scratch / name, {.key_pattern = "{}_N"}), "give the key pattern " + wanted);
        }
    }
    std::string sorted;
    for (int i = 0; i < 9000; ++i) sorted += text(i < 8000 ? "/c/de/" : "/c/en/", i, " 1\n");
    CHECK_ERROR(read(sorted, {.keep = oil}), "give the key pattern /c/en/{}");
    CHECK(!suggest_key_pattern({"oil", "New_York", "vitamin_C"}));
    CHECK(!suggest_key_pattern({}));
    CHECK(read("lamp 1\n", {.keep = oil}).size() == 0);
    CHECK_ERROR(read("oil 1\n", {.key_pattern = "_NOUN"}), "must have one {}");
}

TEST_CASE("base forms are the last key rule, and count as respelled" *
          doctest::skip(!support::fs::exists("/usr/share/wordnet/data.noun"))) {
    Lexicon lexicon;
    lexicon.add("knives", "knife", ItemKind::noun);
    lexicon.add("glasses", "glass", ItemKind::noun);
    for (const BaseForms& forms : {base_forms_in(lexicon), base_forms_in(WordNet<>("/usr/share/wordnet"))}) {
        const KeyRules rules{.base_forms = forms};
        const auto table = read("knife 1\nsteel_knife 2\nglass 3\nglasses 4\n",
                                {.keep = keys_for({{"Steel", "Knives"}, {"steel", "glasses"}}, rules)});
        const auto found = look_up(table, {"Knives", "Steel Knives", "glasses"}, rules);
        CHECK(found.dense() == Matrix<float>{{1}, {2}, {4}});
        CHECK(found.coverage.by_rule == 2);
        CHECK(!look_up(table, {"knives"}).has(0));
    }
}

TEST_CASE("a word is any bytes before the last numbers") {
    CHECK(shown(read("route 66 1 2\n. . . 3 4\nweb 2.0 5 6\nat a@b 7 8\nx 9 0\n")) ==
          "route 66|1|2;. . .|3|4;web 2.0|5|6;at a@b|7|8;x|9|0;");
    CHECK(shown(read("null 1\nnan 2\n1e5 3\n{ 4\n")) == "null|1;nan|2;1e5|3;{|4;");
    CHECK(shown(read("{ 1\n\" 2\n")) == "{|1;\"|2;");
    CHECK(shown(read("3 1\n\xff\xc3 1\n油 2\n\xc2\xa0\x01 3\n")) == "\xff\xc3|1;油|2;\xc2\xa0\x01|3;");
    CHECK(shown(read("2 1\n\xff\xc3 " + floats({1}) + "1e5 " + floats({2}))) == "\xff\xc3|1;1e5|2;");
    CHECK(shown(read("{ \"\\u00d6l\" :\n[ 1 ,\t2e0\r\n] }")) == "Öl|1|2;");
    CHECK(shown(read(R"({"a\"],": [1], "olive oil": [2], "\\": [3]})")) == "a\"],|1;olive oil|2;\\|3;");
}

TEST_CASE("the first of a repeated word wins, and the rest are counted") {
    const support::Scratch scratch;
    const ReadOptions list{.words = scratch.write("words", "a\na\nb\n")};
    const std::string binary =
        text("3 2\na ", floats({0.5, -1.25}), "\na ", floats({0, 0}), "\nb ", floats({-0.75, 1024}));
    for (const auto& table :
         {read("a 0.5 -1.25\na 0 0\nb -0.75 1024\n"), read(binary), read(saved("C32.npy"), list),
          read(saved("F32.npy"), list), read(R"({"a": [0.5, -1.25], "a": [0, 0], "b": [-0.75, 1024]})")}) {
        CHECK(shown(table) == "a|0.5|-1.25;b|-0.75|1024;");
        CHECK(table.repeats() == 1);
    }
}

TEST_CASE("the words kept for some compounds include those that the key rules find") {
    const Compounds compounds{{"Beach", "house"}};
    const auto table = read("beach 1\nhouse 2\nbeach_house 3\nsand 4\n", {.keep = keys_for(compounds)});
    CHECK(table.size() == 3);
    const auto found = look_up(table, {"Beach", "house", "Beach house"});
    CHECK(found.coverage.exact == 1);
    CHECK(found.coverage.by_rule == 2);
}

TEST_CASE("a stated format overrides the content") {
    CHECK(shown(read("7 1\n8 2\n", {.format = VectorFormat::glove})) == "7|1;8|2;");
    CHECK(read("1 1\na 1234", {.format = VectorFormat::binary}).vectors()(0, 0) < 1e-6);
    CHECK_ERROR(read("a 1\n", {.format = VectorFormat::text}), "expected the count and the dimension");
    CHECK_ERROR(read("a 1\n", {.format = VectorFormat::json}), "must be one object");
    CHECK_ERROR(read("a 1\n", {.format = VectorFormat::npy}), "is not a .npy file");
}

TEST_CASE("the real vector files are read" * support::needs_real_data()) {
    CHECK(read_vectors(support::real_data("vectors/english_41k_300d.bin.gz")).size() == 41353);
    const auto images = read_vectors(support::real_data("images/lvis_clip_512d.npy"));
    CHECK(images.size() == 1198);
    CHECK(images.repeats() == 5);
}

}  // namespace read_vectors_tests
