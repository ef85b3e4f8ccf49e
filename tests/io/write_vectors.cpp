#include "io/vector_files.hpp"

namespace write_vectors_tests {
using namespace vector_files;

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
    for (const auto* name : {"a.txt", "a.npy"}) CHECK_ERROR(save(name, "a\0b"s), "zero byte");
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

}  // namespace write_vectors_tests
