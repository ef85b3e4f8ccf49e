#include <nnc/core/random.hpp>
#include <nnc/io/vectors.hpp>
#include "support.hpp"

namespace round_trips_tests {
using namespace nnc;

/// Words of any printable characters, and numbers of any size that a float holds.
EmbeddingTable<float> random_table(Random& random, Index rows, Index dimension) {
    Vocabulary words;
    while (words.size() < rows) {
        std::wstring word;
        for (Index left = 1 + random.below(8); left > 0; --left) {
            word += static_cast<wchar_t>(33 + random.below(random.below(4) == 0 ? 2000 : 94));
        }
        words.add(detail::encode_utf8(word));
    }
    Matrix<float> vectors = random.normal<float>(rows, dimension);
    for (auto row : vectors.rowwise())
        row *= static_cast<float>(std::pow(10, random.below(4) == 0 ? random.below(75) - 42 : 0));
    return {std::move(words), std::move(vectors)};
}

bool same(const EmbeddingTable<float>& a, const EmbeddingTable<float>& b) {
    return a.words() == b.words() && a.dimension() == b.dimension() && a.vectors() == b.vectors();
}

TEST_CASE("random tables read back exactly in every format, as float and as double") {
    const support::Scratch scratch;
    for (Seed seed = 0; seed < 40; ++seed) {
        Random random(seed);
        const auto table = random_table(random, 1 + random.below(seed % 2 == 0 ? 3 : 40), 1 + random.below(12));
        const Matrix<double> wide = random.normal<double>(table.size(), table.dimension());
        for (const std::string name : {"a.bin", "a.txt", "a.dm", "a.npy", "a.json", "a.bin.gz", "a.npy.gz"}) {
            CAPTURE(seed);
            CAPTURE(name);
            write_vectors(scratch / name, table);
            CHECK(same(read_vectors(scratch / name), table));
            CHECK((read_vectors<double>(scratch / name).vectors().cast<float>() == table.vectors()));
            if (name.starts_with("a.bin")) continue;
            write_vectors(scratch / name, EmbeddingTable<double>(table.words(), wide));
            CHECK((read_vectors<double>(scratch / name).vectors() == wide));
        }
    }
}

TEST_CASE("binary vectors are told from text by a few bytes") {
    Random random(1);
    for (int round = 0; round < 5000; ++round) {
        const EmbeddingTable<float> table({"a", "7"}, random.normal<float>(2, 1 + random.below(4)));
        std::stringstream file;
        write_word2vec(file, table);
        CHECK(same(read_word2vec(file), table));
    }
}

TEST_CASE("the order of rows does not change a word's vector") {
    const support::Scratch scratch;
    Random random(2);
    const auto table = random_table(random, 50, 5);
    const auto order = random.permutation(table.size());
    Vocabulary words;
    Vocabulary keep;
    for (const Index row : order) words.add(table.words()[row]);
    for (Index row = 0; row < 20; ++row) keep.add(table.words()[row]);
    for (const auto* name : {"a.bin", "a.dm", "a.npy", "a.json"}) {
        write_vectors(scratch / name, EmbeddingTable<float>(words, table.vectors()(order, Eigen::seqN(0, 5))));
        const auto read = read_vectors(scratch / name, {.keep = keep});
        REQUIRE(read.size() == keep.size());
        for (Index row = 0; row < 20; ++row) CHECK((read.find(keep[row]).value() == table.vectors().row(row)));
    }
}

TEST_CASE("files of several batches are the same at any thread count") {
    const support::Scratch scratch;
    Random random(3);
    const auto table = random_table(random, 4000, 280);
    const auto part = random_table(random, 1500, 280);
    for (const std::string name : {"a.bin", "a.npy", "a.txt", "a.json"}) {
        CAPTURE(name);
        const auto& saved = name == "a.txt" || name == "a.json" ? part : table;
        std::vector<std::string> contents;
        for (const int threads : {1, 3}) {
            const ThreadLimit limit(threads);
            write_vectors(scratch / name, saved);
            contents.push_back(support::contents(scratch / name));
            CHECK(same(read_vectors(scratch / name), saved));
        }
        CHECK((contents[0] == contents[1]));
    }
    const Matrix<float> turned = table.vectors().transpose();
    const std::string numbers(reinterpret_cast<const char*>(turned.data()), sizeof(float) * as_size(turned.size()));
    CHECK((read_npy(scratch / "a.npy").rows == table.vectors()));
    CHECK(same(read_vectors(scratch.write("a.npy", detail::NpyHeader{4, true, {4000, 280}}.bytes() + numbers)), table));
}

}  // namespace round_trips_tests
