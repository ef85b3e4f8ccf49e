#include <Eigen/Cholesky>
#include <nnc/classify/pair/kernel.hpp>
#include <nnc/eval/metrics.hpp>
#include "classify/pair_world.hpp"
#include "simd_widths.hpp"
#include "support.hpp"

namespace pair_kernel_tests {
using namespace nnc;
using pair_world::compounds;
using pair_world::store_of;
using pair_world::traits;

double gap(const Matrix<float>& a, const Matrix<float>& b) {
    return support::distance(a.cast<double>(), b.cast<double>());
}

/// Kernel ridge with a free intercept, by a dense factorisation.
Matrix<double> dense_scores(const Matrix<float>& train, const Matrix<float>& asked, const Labels& labels,
                            double ridge) {
    const Labels classes = distinct(labels);
    const Index count = std::ssize(classes);
    Matrix<double> kernel = train.cast<double>(), right = Matrix<double>::Zero(train.rows(), count + 1);
    kernel.diagonal().array() += ridge;
    right.col(count).setOnes();
    for (Index i = 0; i < right.rows(); ++i) right(i, position_of(at(labels, i), classes)) = 1;
    const Matrix<double> solved = kernel.llt().solve(right);
    const Vector<double> intercepts = solved.leftCols(count).colwise().sum() / solved.col(count).sum();
    Matrix<double> coefficients = solved.leftCols(count);
    detail::multiply_add(coefficients, solved.rightCols(1), intercepts, -1);
    return multiply(Matrix<double>(asked.cast<double>()), coefficients).rowwise() + intercepts;
}

TEST_CASE("the product by word tables equals the dense product") {
    Random random(2);
    // The shapes cross every tile, panel, chunk and column boundary, and one word has more rows than a chunk.
    KernelSide<float> left{.words = random.normal<float>(300, 3) / 3, .sharpness = 1};
    KernelSide<float> right{.words = random.normal<float>(50, 2) / 3, .sharpness = 0.5};
    for (Index j = 0; j < 2400; ++j) {
        left.rows.push_back(j < 1600 ? 5 : random.below(300));
        right.rows.push_back(random.below(50));
    }
    detail::KernelFactor<float> modifiers{left, random.normal<float>(30, 3), {}};
    detail::KernelFactor<float> heads{right, random.normal<float>(70, 2), {}};
    Matrix<float> kernel(250, 2400);
    for (Index i = 0; i < kernel.rows(); ++i) {
        modifiers.rows.push_back(random.below(30));
        heads.rows.push_back(random.below(1 + random.below(70)));
        for (Index j = 0; j < kernel.cols(); ++j) {
            kernel(i, j) = static_cast<float>(modifiers.between(i, j) * heads.between(i, j));
        }
    }
    for (const Index columns : {1, 20, 35, 53}) {
        const auto x = random.normal<float>(2400, columns);
        support::at_each_simd_width(
            [&] { CHECK(gap(detail::PairProduct<float>(modifiers, heads).times(x), multiply(kernel, x)) < 2e-3); });
    }
}

TEST_CASE("the pair kernel solves kernel ridge regression, exactly or with every row a landmark") {
    const auto text = store_of(traits().topRows(90)), images = store_of(Random(3).normal<float>(40, 3));
    const Part train = compounds(300, 1), test = compounds(40, 2, 0, 150);
    const auto x = features(train.compounds, text, images), asked = features(test.compounds, text, images);
    const auto model = PairKernel{.balance = 0, .tolerance = 1e-3}.fit(x, train.labels);
    REQUIRE(model.status.converged);
    CHECK(model.classes == Labels{3, 5, 7, 9});
    const auto expected = dense_scores(model.similarities(x), model.similarities(asked), train.labels, 0.1);
    CHECK(support::distance(model.decision_values(asked).cast<double>(), expected) < 2e-3);

    const auto approximate = PairKernel{.balance = 0, .landmarks = 1000}.fit(x, train.labels);
    CHECK(support::distance(approximate.decision_values(asked).cast<double>(), expected) < 0.03);

    const Matrix<float> alone = model.decision_values(features({test.compounds[7]}, text, images));
    CHECK(gap(alone, model.decision_values(asked).row(7)) < 1e-4);
    CHECK(model.decision_values(features({}, text, images)).rows() == 0);

    const auto balanced = PairKernel{.balance = 0.5, .tolerance = 1e-3}.fit(x, train.labels);
    const auto share = static_cast<float>(std::count(train.labels.begin(), train.labels.end(), 3)) / 300;
    CHECK(gap(balanced.decision_values(asked).col(0), model.decision_values(asked).col(0) / std::sqrt(4 * share)) <
          1e-4);
}

TEST_CASE("many classes, even one a row, take the pair kernel few iterations") {
    const auto x = store_of(traits()).features(compounds(120, 1).compounds);
    for (const Index classes : {50, 120}) {
        Labels labels;
        for (Index i = 0; i < x.rows(); ++i) labels.push_back(i % classes);
        const auto model = PairKernel{.balance = 0, .tolerance = 1e-3}.fit(x, labels);
        CHECK(model.status.converged);
        CHECK(model.status.iterations <= 8);
        const Matrix<float> kernel = model.similarities(x);
        const auto expected = dense_scores(kernel, kernel, labels, 0.1);
        CHECK(support::distance(model.decision_values(x).cast<double>(), expected) < 2e-3);
    }
}

TEST_CASE("the kernel is a product of exponentials of cosines, to which a missing vector adds nothing") {
    // These four words are centred already, and their two axes weigh the same.
    const auto text = store_of(Matrix<float>{{2, 0}, {0, 3}, {-1, 0}, {0, -5}, {1, 1}});
    const Compounds train{{"0", "1"}, {"1", "2"}, {"2", "3"}, {"3", "0"}};
    const auto model = PairKernel{.modifier = {0.5, 0}, .head = {2, 0}}.fit(text.features(train), {0, 1, 0, 1});
    const auto kernel = [](float modifier, float head) { return std::exp(0.5F * (modifier - 1) + 2 * (head - 1)); };
    const float half = std::sqrt(0.5F);
    const Matrix<float> expected{{1, kernel(0, 0), kernel(-1, -1), kernel(0, 0)},
                                 {kernel(half, 0), kernel(half, 0), kernel(-half, 0), kernel(-half, 0)}};
    CHECK(gap(model.similarities(text.features({{"0", "1"}, {"4", "unknown"}})), expected) < 1e-5);
}

TEST_CASE("the pair kernel learns a pair effect, and carries it to unseen words") {
    const auto text = store_of(traits());
    const Part train = compounds(1200, 1), test = compounds(400, 2, 100, 50);
    for (const Index landmarks : {0, 150}) {
        const auto model = PairKernel{.landmarks = landmarks}.fit(text.features(train.compounds), train.labels);
        CHECK(score(test.labels, model.predict(text.features(test.compounds))).accuracy > 0.5);  // Twice chance.
    }
}

TEST_CASE("the pair kernel does not depend on the vectors' lengths, an empty store or the thread count") {
    const Part train = compounds(500, 1);
    const auto scores = [&](int threads, const auto&... stores) {
        const ThreadLimit limit(threads);
        const auto x = features(train.compounds, stores...);
        return PairKernel{.tolerance = 1e-3}.fit(x, train.labels).decision_values(x);
    };
    const Matrix<float> plain = scores(1, store_of(traits()));
    CHECK(scores(3, store_of(traits())) == plain);
    Matrix<float> scaled = traits();
    for (Index i = 0; i < scaled.rows(); ++i) scaled.row(i) *= i % 2 == 0 ? 1e20F : 1e-20F;
    CHECK(gap(scores(1, store_of(scaled)), plain) < 2e-3);
    CHECK(gap(scores(1, store_of(Matrix<float>(0, 4)), store_of(traits())), plain) < 2e-3);
    CHECK(gap(scores(1, store_of(traits()), store_of(Matrix<float>::Ones(150, 2))), plain) < 2e-3);
}

TEST_CASE("the pair kernel copes with tiny and awkward data") {
    const auto text = store_of(traits());
    const auto fits = [&](const Compounds& rows, const Labels& labels) {
        const auto model = PairKernel{}.fit(text.features(rows), labels);
        model.require_consistent();
        CHECK(model.status.converged);
        return model.predict(text.features(rows));
    };
    CHECK(fits({{"0", "1"}, {"2", "3"}}, {0, 1}) == Labels{0, 1});
    CHECK(fits({{"0", "9"}, {"1", "9"}, {"2", "9"}}, {0, 1, 2}) == Labels{0, 1, 2});
    CHECK(fits({{"no", "0"}, {"vector", "1"}}, {0, 1}) == Labels{0, 1});
    CHECK(fits({{"0", "1"}, {"0", "1"}, {"0", "1"}}, {4, 2, 4}) == Labels{4, 4, 4});
}

TEST_CASE("the pair kernel converges on a nearly constant kernel, where rounding blurs the classes' directions") {
    Part train = compounds(1500, 1);
    for (Index i = 0; i < train.size(); ++i) at(train.labels, i) += 2 * (i / 100);
    const auto x = store_of(traits().leftCols(2)).features(train.compounds);
    CHECK(PairKernel{.modifier = {0.06}, .head = {0.06}, .ridge = 4e-4}.fit(x, train.labels).status.converged);
}

TEST_CASE("a pair kernel that stops short says so") {
    const Part train = compounds(300, 1);
    const auto x = store_of(traits()).features(train.compounds);
    const auto cut = PairKernel{.max_iterations = 1}.fit(x, train.labels).status;
    CHECK(!cut.converged);
    CHECK(cut.iterations == 1);
    const auto beyond_float = PairKernel{.tolerance = 1e-12}.fit(x, train.labels);
    CHECK(!beyond_float.status.converged);
    CHECK(beyond_float.status.residual < 1e-3);
    CHECK(all_finite(beyond_float.coefficients));
    const auto singular = PairKernel{.modifier = {1e-3}, .head = {1e-3}, .ridge = 1e-9}.fit(x, train.labels);
    CHECK(!singular.status.converged);
    CHECK(all_finite(singular.coefficients));
}

TEST_CASE("a pair kernel that cannot converge ends no further from its equations than it began") {
    Part train = compounds(200, 1, 0, 8);
    train.labels = compounds(200, 2).labels;  // Repeated pairs now disagree, so the equations are nearly singular.
    const auto x = store_of(traits()).features(train.compounds);
    Matrix<float> targets = Matrix<float>::Zero(200, 4);
    for (Index i = 0; i < 200; ++i) targets(i, (at(train.labels, i) - 3) / 2) = 1;
    const float start = (targets.rowwise() - targets.colwise().mean()).norm();
    for (const double sharpness : {1e-6, 1.0, 20.0}) {
        for (const double ridge : {1e-12, 1e-6}) {
            const PairKernel kernel{.modifier = {sharpness}, .head = {sharpness}, .ridge = ridge, .balance = 0};
            const auto model = kernel.fit(x, train.labels);
            CHECK(!model.status.converged);
            CHECK((targets - model.decision_values(x) - ridge * model.coefficients).norm() <= 1.001 * start);
        }
    }
}

TEST_CASE("the pair kernel refuses bad features, settings and models") {
    const auto text = store_of(traits());
    const Part train = compounds(50, 1);
    const auto x = text.features(train.compounds);
    const auto fit = [&](const PairKernel& settings) { return settings.fit(x, train.labels); };
    CHECK_ERROR(PairKernel{}.fit(Features<float>(x.dense()), train.labels), "must use Concat");
    auto composed = Features<float>(x.dense(), x.coverage()).append(Features<float>(x.dense()));
    CHECK_ERROR(PairKernel{}.fit(composed, train.labels), "must use Concat");
    CHECK_ERROR(PairKernel{}.fit(x, Labels(50, 1)), "two classes");
    CHECK_ERROR(PairKernel{}.fit(x, {0, 1}), "one label a row");
    CHECK_ERROR(PairKernel{}.fit(text.features({{"a", "b"}, {"c", "d"}}), {0, 1}), "no constituent has a vector");
    CHECK_ERROR(PairKernel{}.fit(text.features({{"0", "0"}, {"0", "d"}}), {0, 1}), "all point the same way");
    CHECK_ERROR(fit({.modifier = {.sharpness = 0}}), "modifier's sharpness");
    CHECK_ERROR(fit({.head = {.learned = 2}}), "head's learned share");
    CHECK_ERROR(fit({.head = {.weights = {1, 1}}}), "one weight a store");
    CHECK_ERROR(fit({.head = {.weights = {0}}}), "not all zero");
    CHECK_ERROR(fit({.ridge = std::nan("")}), "ridge");
    CHECK_ERROR(fit({.balance = -1}), "balance");
    CHECK_ERROR(fit({.tolerance = 0}), "tolerance");
    CHECK_ERROR(fit({.landmarks = -1}), "landmarks");
    CHECK_ERROR(fit({.max_gigabytes = 1e-6}), "a fit on landmarks needs less");

    auto model = fit({});
    CHECK_ERROR(model.predict(features(train.compounds, text, text)), "trained on 1 store, but got 2");
    CHECK_ERROR(model.predict(store_of(traits().leftCols(3)).features(train.compounds)), "had 5 dimensions");
    model.heads.rows.back() = 1000;
    CHECK_ERROR(model.require_consistent(), "do not fit together");
}

}  // namespace pair_kernel_tests
