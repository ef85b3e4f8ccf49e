#include "io/vector_files.hpp"

namespace broken_vectors_tests {
using namespace vector_files;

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
        {"a|1|2\n", "line 1: expected a word and its numbers"},
        {",0,1\na,1,2\nb,1\n", "line 3: expected a word and 2 numbers, but found 1"},
        {"\"x\" \"y\"\n\"a\" 1 2\n\"b\" 1 NA\n", "line 3: expected a word and 2 numbers, but found 1"},
        {"a,1,2\nb,1,2\nc,x,2\n", "line 3: \"x\" is not a number"},
        {"a,1,2\nb,1,2\nc,1,inf\n", "line 3: the vector of \"c\" holds NaN"},
        {",0,1\na,1,2\n,1,2\n", "line 3: the word is empty"},
        {"1 2\na 1 2\n<unk> 3 4\n<unk> 3 4\n", "line 4: the file goes on"},
        {"a 1 2\nb nan 2\n", "line 2: the vector of \"b\" holds NaN"},
        {"a 1 2\nb 1 -inf\n", "line 2: the vector of \"b\" holds NaN, infinity"},
        {"a 1 2\nb 1 1e50\n", "too large"},
        {"1 2\nb " + floats({1, nan}), "byte 4: the vector of \"b\" holds NaN"},
        {"1 1\nb " + floats({1, 2}), "byte 10: the file goes on"},
        {"2 1\nb " + floats({1, 2}) + "\nc " + floats({1, 2}), "the header's dimension is wrong"},
        {"1 0\n", "the dimension is 0"},
        {"{}", "holds no vectors"},
        {"[[1, 2]]", "expected one JSON object"},
        {R"({"a": [1, 2], "b": [1]})", "byte 21: \"b\" has 1 numbers, but the first word has 2"},
        {R"({"a": [1, NaN]})", "NaN"},
        {R"({"a": [1, 1e50]})", "too large"},
        {R"({"a": [[1, 2]]})", "flat array of numbers for \"a\""},
        {R"({"a": ["1"]})", "flat array"},
        {R"({"a": 1, "b": [2]})", "flat array"},
        {R"({"a": [1, 2,]})", "the JSON is broken"},
        {R"({"a": [1 2]})", "the JSON is broken"},
        {R"({"a": [1x]})", "byte 9: the JSON is broken or cut short at \"1x\""},
        {R"({"a": []})", "flat array"},
        {R"({"a" [1]})", "the JSON is broken"},
        {R"({"a": [1],, "b": [2]})", "the JSON is broken"},
        {R"({"\q": [1]})", "the JSON is broken"},
        {"{\"\xff\": [1]}", "in UTF-8"},
        {R"({"": [1]})", "the word is empty"},
        {R"({"a": [1] "b": [2]})", "the JSON is broken"},
        {"{\"a\": [1]}\n{\"b\": [2]}", "must be one object"},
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

TEST_CASE("a file of another kind gets an error that shows how it begins and what is read") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"version https://git-lfs.github.com/spec/v1\nsize 12\n", "\"version https://git-lfs"},
        {"\n<!DOCTYPE html>\n<html>", "\"<!DOCTYPE html>\""},
        {gzipped("<html lang=en>"), "\"<html lang=en>\""},
        {saved("archive.npz"), "begins \"PK.."},
        {saved("python.pickle"), "begins \".."},
        {"\xba\x16\x4f\x2f\x0c\0\0\0"s, "begins \"..O/....\""},
        {"\xff\xfew\0 \0-\0"s, "not UTF-8"},
    };
    for (const auto& foreign : cases) {
        CHECK_ERROR(read(foreign.first), foreign.second);
        CHECK_ERROR(read(foreign.first), "vectors are read from word2vec binary");
    }
    CHECK_ERROR(read(saved("archive.npz"), {.format = VectorFormat::npy}), "is not a .npy file: it begins \"PK");
    CHECK_ERROR(read(saved("objects.npy"), with_words), "pickled Python objects");
    CHECK_ERROR(read(saved("integers.npy"), with_words), "elements of type \"<i8\"");
    CHECK_ERROR(read(saved("tensor_C.npy"), with_words), "has the shape (3, 2, 4, 5)");
    CHECK_ERROR(read_word2vec(support::fixture("vectors/gensim.bin.gz")), "also take .npy, JSON and gzip");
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
        CHECK_ERROR(CONFINED(read("4000000000 2\n" + row)), "more than the file could hold");
        CHECK_ERROR(CONFINED(read("99999999999999999999 2\n" + row)), "more than the file could hold");
        CHECK_ERROR(CONFINED(read(gzipped("4000000000 2\n" + row))), "the file ends after 1 ");
        CHECK_ERROR(CONFINED(read_pipe("1 250001\n", row)), "limit of 250000");
    }
    CHECK_ERROR(CONFINED(read(npy(false, {4'000'000'000, 300}), with_words)), "more than the file could hold");
    CHECK_ERROR(CONFINED(tensor(npy(true, {1LL << 32, 1LL << 32}))), "more than the file could hold");
    for (const bool fortran : {false, true}) {
        CHECK_ERROR(CONFINED(tensor(gzipped(npy(fortran, {4'000'000, 7, 7, 2048})))), "cut short");
        CHECK_ERROR(CONFINED(read_pipe(npy(fortran, {3, 250'001}), "a", with_words)), "limit of 250000");
    }
    CHECK_ERROR(CONFINED(read_pipe("", "a")), "the line is longer than the limit");
    CHECK_ERROR(CONFINED(read_pipe("a", " 1")), "the line is longer than the limit");
    CHECK_ERROR(CONFINED(read_pipe("1 2\n", "\xff")), "the word is longer than the limit");
    CHECK_ERROR(CONFINED(read_pipe("{\"", "a")), "longer than the limit");
    CHECK_ERROR(CONFINED(read_pipe("{\"a\": ", "[")), "expected a flat array");
    CHECK_ERROR(CONFINED(read_pipe("{\"a\": [", "1, ")), "longer than the limit");
    CHECK_ERROR(CONFINED(read_pipe("{\"a\": [1]", " ")), "longer than the limit");
    CHECK_ERROR(CONFINED(read_pipe("1 2\n", "a 1 2\n")), "its header claims 1");
}

TEST_CASE("words and vectors may be as long as the limits and no longer") {
    const std::string word(detail::max_word_length, 'a');
    CHECK(read(word + " 1\n").size() == 1);
    CHECK(read(text("1 1\n", word, ' ', floats({1}))).size() == 1);
    CHECK_ERROR(read(word + "a 1\n"), "line 1: the word is longer than the limit");
    std::string row = "a";
    for (Index j = 0; j < max_dimension; ++j) row += " 1";
    CHECK(read(row).dimension() == max_dimension);
    CHECK_ERROR(read(row + " 1"), "limit of 250000");
}

}  // namespace broken_vectors_tests
