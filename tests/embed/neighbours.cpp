#include <nnc/core/product.hpp>
#include <nnc/core/random.hpp>
#include <nnc/detail/vector_product.hpp>
#include <nnc/embed/neighbours.hpp>
#include <nnc/eval/ranks.hpp>
#include <nnc/eval/sparse_ranks.hpp>
#include "simd_widths.hpp"
#include "support.hpp"

namespace neighbours_tests {
using namespace nnc;
using M = Matrix<float>;

CosineIndex<float> index_of(const M& items) {
    Vocabulary words;
    for (Index i = 0; i < items.rows(); ++i) words.add(text('w', i));
    return CosineIndex<float>({words, items});
}

Matrix<double> all_cosines(const M& queries, const M& items) {
    return multiply(unit_rows<double>(queries.cast<double>()), unit_rows<double>(items.cast<double>()).transpose());
}

std::vector<Index> counted_ranks(const M& predicted, const M& items, const std::vector<Index>& rows, Index cap) {
    const Matrix<double> cosines = all_cosines(predicted, items);
    std::vector<Index> places;
    for (Index i = 0; i < cosines.rows(); ++i) {
        const Index place = (cosines.row(i).array() >= cosines(i, at(rows, i)) - 1e-12).count();
        places.push_back(items.row(at(rows, i)).isZero(0) ? cap : std::min(place, cap));
    }
    return places;
}

void check_against_brute_force(Index dimension) {
    Random random(1);
    for (const double decay : {0.0, -0.8, 0.8}) {
        M items = random.normal<float>(1000, dimension), noise = random.normal<float>(300, dimension);
        for (Index j = 0; j < dimension; ++j) items.col(j) *= static_cast<float>(std::pow(j + 1, decay));
        noise = noise.cwiseProduct(items.bottomRows(300));
        // Rivals that single precision cannot tell from the observed vector.
        items.bottomRows(100) = items.topRows(100) + 1e-6F * random.normal<float>(100, dimension);
        std::vector<Index> rows(300);
        std::iota(rows.begin(), rows.end(), Index{0});
        const M queries = unit_rows<float>(items.topRows(300)) + 1.5F * unit_rows(noise);
        const auto index = index_of(items);
        for (const Index cap : {1, 20, 5000})
            CHECK(ranks(index, queries, rows, cap) == counted_ranks(queries, items, rows, cap));

        const Matrix<double> cosines = all_cosines(queries, items);
        const auto found = index.nearest_each(queries, 5);
        Index wrong = 0;
        for (Index i = 0; i < queries.rows(); ++i) {
            for (Index k = 0; k < 5; ++k) {
                wrong += (cosines.row(i).array() > cosines(i, at(found, i).at(as_size(k)).row)).count() == k ? 0 : 1;
            }
        }
        CHECK(wrong == 0);
        CHECK(index.nearest(queries.row(7), 5).back().word == found[7].back().word);
        CHECK(found[7][0].cosine == doctest::Approx(cosines.row(7).maxCoeff()));
    }
}

TEST_CASE("ranks and neighbours equal brute force, in one stage or several, whatever the order of weight") {
    support::at_each_simd_width([] {
        check_against_brute_force(24);
        check_against_brute_force(130);
    });
}

TEST_CASE("one query gets the same neighbours at any thread count") {
    const M items = M::Random(8100, 500);
    const auto index = index_of(items);
    const auto rows_at = [&](int threads) {
        const ThreadLimit limit(threads);
        std::vector<Index> rows;
        for (const auto& neighbour : index.nearest_to_row(3, 20)) rows.push_back(neighbour.row);
        return rows;
    };
    CHECK(rows_at(1) == rows_at(4));
}

TEST_CASE("ties and zero vectors never flatter a prediction") {
    const auto index = index_of(M{{1, 0}, {3, 0}, {0, 0}, {-1, 1}, {1e30F, 1e30F}});
    const M predicted{{1, 0}, {1, 0}, {0, 0}, {1, 0}, {1e-30F, 1e-30F}};
    CHECK(ranks(index, predicted, std::vector<Index>{0, 1, 0, 2, 4}, 9) == std::vector<Index>{2, 2, 9, 9, 1});
    CHECK(index.nearest(M{{0, 0}}, 3).empty());
    CHECK(index.nearest(M{{1, 0}}, 1).front().word == "w0");
    CHECK(index.nearest_to_row(1, 100).size() == 4);
    CHECK(index_of(M(0, 2)).nearest(M{{1, 0}}, 3).empty());
    CHECK_ERROR(index.nearest(M{{1, 0, 0}}, 3), "3 dimensions cannot be sought");
    CHECK_ERROR(index.nearest(M{{1, NAN}}, 3), "finite");
    CHECK_ERROR(ranks(index, predicted, std::vector<Index>{0, 1, 0, 2, 5}), "no row 5");
    CHECK_ERROR(ranks(index, M{{1, 0}}, Compounds{{"red", "car"}}), "no observed vector for \"red car\"");
}

TEST_CASE("ranks of products in a sparse space equal brute force") {
    Random random(2);
    M items = (random.normal<float>(200, 30).array() - 0.5F).max(0);
    items.row(150) = items.row(101);
    items.row(102).setZero();
    SparseRows<float> sparse{.cols = items.cols()};
    for (Index i = 0; i < items.rows(); ++i) {
        for (Index j = 0; j < items.cols(); ++j) {
            if (items(i, j) > 0) sparse.push(j, items(i, j));
        }
        sparse.end_row();
    }
    std::vector<PhraseRows> phrases;
    std::vector<Index> rows;
    for (Index i = 0; i < 90; ++i) phrases.push_back({i, i + 1, rows.emplace_back(100 + i)});
    const M products = items.topRows(90).cwiseProduct(items.middleRows(1, 90));
    for (const Index cap : {10, 150})
        CHECK(multiplicative_ranks(sparse, phrases, cap) == counted_ranks(products, items, rows, cap));
}

}  // namespace neighbours_tests
