#include "io/vector_files.hpp"

namespace npy_tests {
using namespace vector_files;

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

TEST_CASE("a long array is read by every route, and a bad number is told by its row") {
    const support::Scratch scratch;
    constexpr Index rows = 9000;
    Matrix<float> numbers = Vector<float>::LinSpaced(rows * 9, 0, rows * 9 - 1).reshaped<Eigen::RowMajor>(rows, 9);
    std::string words;
    for (Index i = 0; i < rows; ++i) words += text('w', i == 5 ? 0 : i, '\n');
    const ReadOptions all{.words = scratch.write("words", words)};
    const auto file = [&](bool fortran) {
        const Matrix<float> stored = fortran ? Matrix<float>(numbers.transpose()) : numbers;
        return detail::NpyHeader{4, fortran, {rows, 9}}.bytes() + floats({stored.data(), stored.data() + rows * 9});
    };
    for (const bool fortran : {false, true}) {
        for (const auto& table : {read(file(fortran), all), read_pipe(file(fortran), "", all)}) {
            REQUIRE(table.size() == rows - 1);
            CHECK(table.vectors().topRows(5) == numbers.topRows(5));
            CHECK(table.vectors().bottomRows(rows - 6) == numbers.bottomRows(rows - 6));
        }
        CHECK(read(file(fortran), {.keep = Vocabulary{"w8999"}, .words = all.words}).vectors() == numbers.row(8999));
    }
    numbers(8000, 8) = std::numeric_limits<float>::infinity();
    for (const bool fortran : {false, true}) CHECK_ERROR(read(file(fortran), all), "row 8001 holds NaN, infinity");
}

}  // namespace npy_tests
