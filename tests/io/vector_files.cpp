#include <nnc/embed/lookup.hpp>
#include <nnc/io.hpp>
#include <sstream>
#include "confined.hpp"

namespace vector_files_tests {
using namespace nnc;
using namespace std::string_literals;

std::string saved(const std::string& name) { return support::contents(support::fixture("vectors/" + name)); }
const ReadOptions with_words{.words = support::fixture("vectors/words.txt")};

EmbeddingTable<float> read(const std::string& content, const ReadOptions& options = {}) {
    std::istringstream in(content);
    return read_vectors(in, options, "file");
}

EmbeddingTable<float> read_pipe(const std::string& start, const std::string& filler = "",
                                const ReadOptions& options = {}) {
    support::Pipe in(start, filler);
    return read_vectors(in, options, "pipe");
}

std::string shown(const EmbeddingTable<float>& table) {
    std::string all;
    for (Index i = 0; i < table.size(); ++i) {
        all += table.words()[i];
        for (const float number : table.vectors().row(i)) all += text('|', number);
        all += ';';
    }
    return all;
}

std::string gzipped(const std::string& content) {
    std::ostringstream out;
    detail::write_gzipped(out, [&](std::ostream& plain) { plain << content; });
    return out.str();
}

std::string floats(const std::vector<float>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), sizeof(float) * numbers.size()};
}

const std::string expected = "olive|0.5|-1.25;Öl|3|0.125;null|-0.75|1024;";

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

TEST_CASE("a word is any bytes before the last numbers") {
    CHECK(shown(read("route 66 1 2\n. . . 3 4\nweb 2.0 5 6\nat a@b 7 8\nx 9 0\n")) ==
          "route 66|1|2;. . .|3|4;web 2.0|5|6;at a@b|7|8;x|9|0;");
    CHECK(shown(read("null 1\nnan 2\n1e5 3\n{ 4\n")) == "null|1;nan|2;1e5|3;{|4;");
    CHECK(shown(read("{ 1\n\" 2\n")) == "{|1;\"|2;");
    CHECK(shown(read("3 1\n\xff\xc3 1\n油 2\n\xc2\xa0\x01 3\n")) == "\xff\xc3|1;油|2;\xc2\xa0\x01|3;");
    CHECK(shown(read("2 1\n\xff\xc3 " + floats({1}) + "1e5 " + floats({2}))) == "\xff\xc3|1;1e5|2;");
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

TEST_CASE("broken vectors are refused with the place and the cause, even in words that are not kept") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "file holds no vectors"},
        {"3 2\napple 1 2\npear 3 4\n", "line 3: the file ends after 2 vectors, but its header claims 3"},
        {"1 2\na 1 2\nb 3 4\n", "line 3: the file goes on, but its header claims 1"},
        {"2 2\na 1 2 3\nb 3 4 5\n", "the header gives the dimension 2, but the rows hold 3"},
        {"2 3\nÖl 1.5 2\nb 3 4 5\n", "line 2: expected a word and 3 numbers, but found 2"},
        {"a 1\nb 1 2\n", "line 1: expected a word and 2 numbers, but found 1"},
        {"a 1 2\nb 1 2\nc 0.25 1 2\n", "line 3: the row has more than 2 numbers"},
        {"a 1 2\nb 1x 2\n", "line 2: expected a word and 2 numbers, but found 1 after \"1x\", which is not a number"},
        {"2 2\nÖl 0,5 1,5\nb 0,1 0,2\n", "line 2: expected a word and its numbers"},
        {"a \u22120.125 1\nb \u22120.375 2\n", "line 1: the row has more than 1 numbers, or a broken one"},
        {"a,1,2\n", "line 1: expected a word and its numbers"},
        {"a 1 2\nb nan 2\n", "line 2: the vector of \"b\" holds NaN"},
        {"a 1 2\nb 1 -inf\n", "line 2: the vector of \"b\" holds NaN, infinity"},
        {"a 1 2\nb 1 1e50\n", "too large"},
        {"1 2\nb " + floats({1, nan}), "byte 4: the vector of \"b\" holds NaN"},
        {"1 1\nb " + floats({1, 2}), "byte 10: the file goes on"},
        {"2 1\nb " + floats({1, 2}) + "\nc " + floats({1, 2}), "the header's dimension is wrong"},
        {"1 0\n", "the dimension is 0"},
        {"{}", "holds no vectors"},
        {"[[1, 2]]", "expected one JSON object"},
        {R"({"a": [1, 2], "b": [1]})", "byte 13: \"b\" has 1 numbers, but the first word has 2"},
        {R"({"a": [1, NaN]})", "NaN"},
        {R"({"a": [1, 1e50]})", "too large"},
        {R"({"a": [[1, 2]]})", "flat array of numbers for \"a\""},
        {R"({"a": ["1"]})", "flat array"},
        {R"({"a": 1, "b": [2]})", "flat array"},
        {R"({"": [1]})", "the word is empty"},
        {R"({"a": [1] "b": [2]})", "expected a comma"},
        {"{\"a\": [1]}\n{\"b\": [2]}", "goes on after its JSON object"},
    };
    for (const auto& broken : cases) {
        CHECK_ERROR(read(broken.first), broken.second);
        CHECK_ERROR(read(broken.first, {.keep = Vocabulary{"z"}}), broken.second);
    }
    for (const std::string name : {"C32.npy", "F32.npy"}) {
        const std::string content = saved(name);
        CHECK_ERROR(read(content.substr(0, content.size() - 4) + floats({nan}), with_words), "holds NaN");
        CHECK_ERROR(read(content + content, with_words), "goes on after its array");
    }
    std::string damaged = saved("gensim.bin.gz");
    damaged[damaged.size() - 6] ^= 1;
    CHECK_ERROR(read(damaged), "the gzip data is damaged");
}

TEST_CASE("a file cut at any byte is refused") {
    for (const std::string name :
         {"gensim.bin", "gensim.bin.gz", "gensim.txt.gz", "python.json", "C32.npy", "F16.npy"}) {
        const std::string content = saved(name);
        const ReadOptions options = name.ends_with(".npy") ? with_words : ReadOptions{};
        for (std::size_t length = 0; length < content.size(); ++length) {
            CAPTURE(name);
            CAPTURE(length);
            CHECK_ERROR(read(content.substr(0, length), options), "file");
            CHECK_ERROR(read_pipe(content.substr(0, length), "", options), "pipe");
        }
    }
}

TEST_CASE("a file of another kind is told for what it is") {
    CHECK_ERROR(read("version https://git-lfs.github.com/spec/v1\nsize 12\n"), "file is a Git LFS pointer");
    CHECK_ERROR(read("\n<!DOCTYPE html>\n<html>"), "is an HTML page");
    CHECK_ERROR(read(gzipped("<html lang=en>")), "is an HTML page");
    CHECK_ERROR(read(saved("archive.npz")), "is a zip archive");
    CHECK_ERROR(read(saved("python.pickle")), "is a Python pickle");
    CHECK_ERROR(read(saved("python.pickle"), {.format = VectorFormat::npy}), "is a Python pickle");
    CHECK_ERROR(read("\xba\x16\x4f\x2f\x0c\0\0\0"s), "is a fastText model");
    CHECK_ERROR(read(saved("objects.npy"), with_words), "pickled Python objects");
    CHECK_ERROR(read(saved("integers.npy"), with_words), "elements of type \"<i8\"");
    CHECK_ERROR(read(saved("tensor_C.npy"), with_words), "has the shape (3, 2, 4, 5)");
    CHECK_ERROR(read_word2vec(support::fixture("vectors/gensim.bin.gz")), "compressed with gzip");
}

TEST_CASE("a stated format overrides the content") {
    CHECK(shown(read("7 1\n8 2\n", {.format = VectorFormat::glove})) == "7|1;8|2;");
    CHECK(read("1 1\na 1234", {.format = VectorFormat::binary}).vectors()(0, 0) < 1e-6);
    CHECK_ERROR(read("a 1\n", {.format = VectorFormat::text}), "expected the count and the dimension");
    CHECK_ERROR(read("a 1\n", {.format = VectorFormat::json}), "expected one JSON object");
    CHECK_ERROR(read("a 1\n", {.format = VectorFormat::npy}), "is not a .npy file");
}

TEST_CASE("the word list of a .npy file") {
    const support::Scratch scratch;
    const auto array = scratch.write("a.npy", saved("C32.npy"));
    CHECK_ERROR(read_vectors(array), "needs a word list");
    scratch.write("a.words.txt", "\xef\xbb\xbfword\r\n,\r\n\"\r\n\r\n");
    CHECK(read_vectors(array).words() == Vocabulary{"word", ",", "\""});
    CHECK(shown(read_vectors(array, {.words = scratch.write("b.txt", "Word\nolive\nÖl\nnull")})) == expected);
    CHECK(shown(read_vectors(array, {.words = scratch.write("b.csv", ",word\n0,\"olive\"\n1,Öl\n2,null")})) ==
          expected);
    CHECK_ERROR(read_vectors(array, {.words = scratch.write("c", "a\nb\n")}), "lists 2 words, but");
    CHECK_ERROR(read_vectors(array, {.words = scratch.write("c", "a\t9\nb\t8\nc\t7\n")}),
                "line 1: the line holds a tab");
    CHECK_ERROR(read("a 1\n", with_words), "only those take a word list");
}

TEST_CASE("a tensor in either order, or its first images, comes in C order") {
    for (const auto* name : {"vectors/tensor_C.npy", "vectors/tensor_F.npy"}) {
        for (const Index images : {0, 2, 3, 9}) {
            const auto array = read_npy(support::fixture(name), images);
            const Index rows = std::min<Index>(images, 3);
            REQUIRE(array.shape == std::vector<Index>{rows, 2, 4, 5});
            REQUIRE(array.rows.size() == rows * 40);
            for (Index i = 0; i < array.rows.size(); ++i) CHECK(array.rows(i) == static_cast<float>(i));
        }
        CHECK(read_tensor(support::fixture(name), 2)(1, 0, 2, 3) == 53);
    }
}

TEST_CASE("false headers and endless input are refused within a cap on memory and time") {
    const auto npy = [](bool fortran, std::vector<Index> shape) {
        return detail::NpyHeader{4, fortran, std::move(shape)}.bytes() + floats({1, 2});
    };
    const auto tensor = [](const std::string& content) {
        std::istringstream in(content);
        read_npy(in);
    };
    for (const std::string& row : {"a 1 2\n"s, "a " + floats({1, 2})}) {
        CHECK_CONFINED_ERROR(read("4000000000 2\n" + row), "more than the file could hold");
        CHECK_CONFINED_ERROR(read("99999999999999999999 2\n" + row), "more than the file could hold");
        CHECK_CONFINED_ERROR(read(gzipped("4000000000 2\n" + row)), "the file ends after 1 ");
        CHECK_CONFINED_ERROR(read_pipe("1 250001\n", row), "limit of 250000");
    }
    CHECK_CONFINED_ERROR(read(npy(false, {4'000'000'000, 300}), with_words), "more than the file could hold");
    CHECK_CONFINED_ERROR(tensor(npy(true, {1LL << 32, 1LL << 32})), "more than the file could hold");
    for (const bool fortran : {false, true}) {
        CHECK_CONFINED_ERROR(tensor(gzipped(npy(fortran, {4'000'000, 7, 7, 2048}))), "cut short");
        CHECK_CONFINED_ERROR(read_pipe(npy(fortran, {3, 250'001}), "a", with_words), "limit of 250000");
    }
    CHECK_CONFINED_ERROR(read_pipe("", "a"), "the line is longer than the limit");
    CHECK_CONFINED_ERROR(read_pipe("a", " 1"), "the line is longer than the limit");
    CHECK_CONFINED_ERROR(read_pipe("1 2\n", "\xff"), "the word is longer than the limit");
    CHECK_CONFINED_ERROR(read_pipe("{\"", "a"), "longer than the limit");
    CHECK_CONFINED_ERROR(read_pipe("{\"a\": ", "["), "longer than the limit");
    CHECK_CONFINED_ERROR(read_pipe("1 2\n", "a 1 2\n"), "its header claims 1");
}

TEST_CASE("words and vectors may be as long as the limits and no longer") {
    const std::string word(max_word_length, 'a');
    CHECK(read(word + " 1\n").size() == 1);
    CHECK(read(text("1 1\n", word, ' ', floats({1}))).size() == 1);
    CHECK_ERROR(read(word + "a 1\n"), "line 1: the word is longer than the limit");
    std::string row = "a";
    for (Index j = 0; j < max_dimension; ++j) row += " 1";
    CHECK(read(row).dimension() == max_dimension);
    CHECK_ERROR(read(row + " 1"), "limit of 250000");
}

TEST_CASE("what is written has the bytes that NumPy and the word2vec tool write") {
    const support::Scratch scratch;
    const auto table = read(saved("gensim.bin"));
    for (const auto* name : {"a.npy", "a.txt", "a.bin"}) write_vectors(scratch / name, table);
    CHECK(support::contents(scratch / "a.npy") == saved("C32.npy"));
    CHECK(support::contents(scratch / "a.words.txt") == saved("words.txt") + '\n');
    CHECK(support::contents(scratch / "a.txt") == "3 2\nolive 0.5 -1.25\nÖl 3 0.125\nnull -0.75 1024\n");
    CHECK(support::contents(scratch / "a.bin").starts_with(text("3 2\nolive ", floats({0.5, -1.25}), "\nÖl ")));
}

TEST_CASE("what a format cannot hold is refused at the save, and the old file stays") {
    const support::Scratch scratch;
    const auto save = [&](const std::string& name, const std::string& word, double number = 1) {
        const auto path = scratch.write(name, "old");
        const EmbeddingTable<double> table({word}, Matrix<double>::Constant(1, 1, number));
        const std::string error = support::error_of([&] { write_vectors(path, table); });
        CHECK(support::contents(path) == "old");
        fail(error);
    };
    for (const auto* name : {"a.bin", "a.txt.gz", "a.dm"}) CHECK_ERROR(save(name, "olive oil"), "white space");
    for (const auto* name : {"a.bin", "a.txt", "a.npy", "a.json"}) {
        CHECK_ERROR(save(name, ""), "cannot save the word");
        CHECK_ERROR(save(name, "a", std::numeric_limits<double>::infinity()), "NaN or infinity");
    }
    CHECK_ERROR(save("a.bin", "a", 1e300), "too large for a float");
    CHECK_ERROR(save("a.npy", "a\nb"), "line break");
    CHECK_ERROR(save("a.json", "\xff"), "only UTF-8");
    CHECK_ERROR(save("a.xlsx", "a"), "cannot tell a vector format");
    CHECK(!std::filesystem::exists(scratch / "a.words.txt"));
}

TEST_CASE("the real vector files are read" * support::needs_real_data()) {
    CHECK(read_vectors(support::real_data("vectors/english_41k_300d.bin.gz")).size() == 41353);
    const auto images = read_vectors(support::real_data("images/lvis_clip_512d.npy"));
    CHECK(images.size() == 1198);
    CHECK(images.repeats() == 5);
}

}  // namespace vector_files_tests
