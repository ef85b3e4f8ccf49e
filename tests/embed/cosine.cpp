#include <nnc/compose/mixture.hpp>
#include <nnc/embed/cosine.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/eval/phrase_ratings.hpp>
#include <tuple>
#include <vector>
#include "support.hpp"

namespace cosine_tests {
using namespace nnc;

TEST_CASE("a cosine takes any mix of vectors, rows, expressions and optionals") {
    const EmbeddingTable<float> table({"olive", "oil", "butter"}, Matrix<float>{{1, 0, 2}, {0, 2, 0}, {2, 3, 6}});
    const Matrix<float>& rows = table.vectors();
    const Eigen::MatrixXd by_column = rows.cast<double>();
    const std::vector<float> butter{2, 3, 6};
    const auto composed = compose_phrase({"olive", "oil"}, table, Mixture{1, 1});
    const std::tuple firsts{composed, *composed, rows.row(0) + rows.row(1), Eigen::Vector3d(1, 2, 2),
                            Matrix<float>{{2, 4, 4}}};
    const auto against = [&](const auto& second) {
        const auto check = [&](const auto& first) {
            CHECK(cosine(first, second) == doctest::Approx(20.0 / 21));
            CHECK(cosine(second, first) == cosine(first, second));
        };
        std::apply([&](const auto&... first) { (check(first), ...); }, firsts);
    };
    against(table.find("butter"));
    against(*table.find("butter"));
    against(rows.row(2));
    against(by_column.row(2));
    against(2 * rows.row(2).array());
    against(&butter);

    CHECK_ERROR(cosine(composed, table.find("ghee")), "the second argument of a cosine has no vector");
    CHECK_ERROR(cosine(compose_phrase({"palm", "oil"}, table, Mixture{1, 1}), butter), "the first argument");
    CHECK_ERROR(cosine(rows, composed), "one row or one column, but is 3 x 3");
    CHECK_ERROR(cosine(composed, rows.row(0).head(2)), "3 and 2 dimensions");
}

}  // namespace cosine_tests
