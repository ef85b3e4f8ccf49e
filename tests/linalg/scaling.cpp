#include <nnc/embed/transformed.hpp>
#include <nnc/linalg/scaling.hpp>
#include "support.hpp"

namespace scaling_tests {
using namespace nnc;
using M = Matrix<double>;

M rows() { return M{{0, 0.1, 4}, {1, 0.1, -2}, {5, 0.1, 1}}; }

TEST_CASE("range scaling spans -1 to 1, and applies to new rows") {
    const auto model = Scaling{.to = Scaling::range}.fit(rows());
    CHECK(support::distance(model.transform(rows()), M{{-1, 0, 1}, {-0.6, 0, -1}, {1, 0, 0}}) < 1e-15);
    CHECK(support::distance(model.transform(M{{10, 1.1, 1}}), M{{3, 1, 0}}) < 1e-15);
}

TEST_CASE("standard scaling divides by the population's deviation, and only centres a constant column") {
    const double a = std::sqrt(14.0 / 3), b = std::sqrt(6.0);
    const M scaled = Scaling{.to = Scaling::standard}.fit(rows()).transform(rows());
    CHECK(support::distance(scaled, M{{-2 / a, 0, 3 / b}, {-1 / a, 0, -3 / b}, {3 / a, 0, 0}}) < 1e-15);
}

TEST_CASE("a table is scaled to unit length or to a mean length") {
    const EmbeddingTable<double> table({"a", "b", "c"}, M{{3, 4}, {0, 0}, {0, 1}});
    CHECK(support::distance(fit_transformed(table, Scaling{}).vectors(), M{{0.6, 0.8}, {0, 0}, {0, 1}}) < 1e-15);
    const auto scaled = fit_transformed(table, Scaling{.to = Scaling::mean_length, .length = 6});
    CHECK(support::distance(scaled.vectors(), 3 * table.vectors()) < 1e-14);
    CHECK(scaled.words() == table.words());
    CHECK(support::distance(fit_transformed(table, Scaling{.to = Scaling::none}).vectors(), table.vectors()) == 0);
}

TEST_CASE("scaling refuses bad input") {
    CHECK_ERROR(Scaling{}.fit(M(0, 3)), "at least one vector");
    CHECK_ERROR(Scaling{}.fit(M{{1, std::nan("")}}), "NaN");
    CHECK_ERROR((Scaling{.to = Scaling::mean_length, .length = 0}.fit(rows())), "must be positive");
    CHECK_ERROR(Scaling{}.fit(rows()).transform(M{{1, 2}}), "fitted on 3 dimensions");
}

}  // namespace scaling_tests
