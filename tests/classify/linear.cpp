#include <limits>
#include <nnc/classify/linear/softmax.hpp>
#include <nnc/classify/linear/svm.hpp>
#include <nnc/compose/modality.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/random.hpp>
#include <nnc/detail/vector_product.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/eval/search.hpp>
#include "simd_widths.hpp"
#include "stats/oracle.hpp"
#include "support.hpp"

namespace linear_tests {
using namespace nnc;

Matrix<double> recorded(const std::string& name, Index cols) {
    const auto numbers = oracle::numbers(name, "linear.txt");
    return Eigen::Map<const Matrix<double>>(numbers.data(), std::ssize(numbers) / cols, cols);
}

TEST_CASE("the SVM and softmax find scikit-learn's optimum, with class and sample weights") {
    const auto x = recorded("x", 4);
    const auto y = oracle::labels("y", "linear.txt");
    const auto weights = oracle::numbers("sample_weights", "linear.txt");
    const auto check = [](const LinearModel<double>& model, const std::string& name) {
        const auto expected = recorded(name, 5);
        CHECK_MESSAGE(support::distance(model.weights.bottomRows(expected.rows()), expected) < 1e-5, name);
        CHECK_MESSAGE(model.status.converged, name);
    };
    const auto svm = [](ClassWeights by_class) { return LinearSvm{0.5, std::move(by_class), 1e-13}; };
    support::at_each_simd_width([&] {
        check(svm({}).fit(x, y), "svm");
        check(Softmax{2, {}, 1e-13}.fit(x, y), "softmax");
    });
    check(svm({{0, 3}, {2, 0.5}}).fit(x, y, {weights}), "svm_weighted");
    check(svm(balanced_weights(y)).fit(x, y), "svm_balanced");
    check(Softmax{2, {{0, 3}, {2, 0.5}}, 1e-13}.fit(x, y, {weights}), "softmax_weighted");

    Labels odd = y;
    for (Label& label : odd) label %= 2;
    const auto binary = svm({{0, 3}, {1, 0.5}}).fit(x, odd, {weights});
    check(binary, "svm_binary");
    CHECK(binary.weights.row(0) == -binary.weights.row(1));
}

struct Problem {
    Matrix<float> x;
    Labels y;
};

Problem planted(Index rows, Index cols, Index classes) {
    Random random(5);
    Problem problem{random.normal<float>(rows, cols).array() + 0.5F, {}};
    const Matrix<float> scores =
        multiply(problem.x, random.normal<float>(cols, classes)) / std::sqrt(static_cast<float>(cols));
    Labels names;
    for (Index k = 0; k < classes; ++k) names.push_back(3 * k);
    problem.y = best_classes<float>(scores + 0.3F * random.normal<float>(rows, classes), names);
    return problem;
}

/// The SVM's objective and its dual at the model's weights, from their definitions and in double precision.
template <Real T>
std::pair<double, double> primal_and_dual(const Problem& problem, const LinearModel<T>& model, double c) {
    Matrix<double> x = Matrix<double>::Ones(problem.x.rows(), problem.x.cols() + 1);
    x.leftCols(problem.x.cols()) = problem.x.cast<double>();
    double primal = 0, dual = 0;
    for (Index k = 0; k < model.weights.rows(); ++k) {
        const Vector<double> w = model.weights.row(k).template cast<double>();
        Vector<double> combined = Vector<double>::Zero(w.size());
        for (Index i = 0; i < x.rows(); ++i) {
            const double sign = at(problem.y, i) == at(model.classes, k) ? 1 : -1;
            const double hinge = std::max(0.0, 1 - sign * w.dot(x.row(i)));
            const double alpha = 2 * c * hinge;
            primal += c * hinge * hinge;
            dual += alpha - alpha * alpha / (4 * c);
            combined += alpha * sign * x.row(i);
        }
        primal += w.squaredNorm() / 2;
        dual -= combined.squaredNorm() / 2;
    }
    return {primal, dual};
}

TEST_CASE("on awkward problems the SVM's status is true") {
    const auto check = [](const Problem& problem, double c, bool must_converge = true) {
        CAPTURE(text(problem.x.rows(), " x ", problem.x.cols(), " of size ", problem.x(0, 0), ", C = ", c));
        const auto model = LinearSvm{.c = c}.fit(problem.x, problem.y);
        const double primal = primal_and_dual(problem, model, c).first;
        // Any dual value bounds the optimum, and a fit in double precision gives a close one.
        const auto precise = LinearSvm{c, {}, 1e-7, 300}.fit(problem.x.cast<double>().eval(), problem.y);
        const double dual = primal_and_dual(problem, precise, c).second;
        CHECK(model.status.objective == doctest::Approx(primal).epsilon(1e-3).scale(0));
        CHECK((model.status.converged || !must_converge));
        CHECK((!model.status.converged || primal - dual < 1e-4 * primal));
    };
    const Problem usual = planted(200, 10, 4);
    for (const double c : {1e-4, 0.5, 100.0}) check(usual, c);
    check(planted(20, 150, 3), 0.5);
    check(planted(300, 5, 70), 0.5);
    check({usual.x.topRows(5).replicate(40, 1), usual.y}, 0.5);
    check({Matrix<float>::Zero(200, 3), usual.y}, 0.5);
    check({usual.x * 1e-20F, usual.y}, 0.5);
    check({usual.x * Vector<float>::LinSpaced(10, 0.01F, 30).asDiagonal(), usual.y}, 0.5);
    check(usual, 1e8, false);
    for (const float scale : {1e4F, 1e15F, 1e30F}) check({usual.x * scale, usual.y}, 0.5, false);
    CHECK_FALSE(LinearSvm{.max_iterations = 1}.fit(usual.x, usual.y).status.converged);
}

TEST_CASE("left running past convergence in single precision, a fit stops and is no worse") {
    const Problem problem = planted(300, 20, 3);
    const auto status = LinearSvm{.tolerance = 0, .max_iterations = 500}.fit(problem.x, problem.y).status;
    CHECK(status.objective <= LinearSvm{}.fit(problem.x, problem.y).status.objective);
    const auto soft = Softmax{.tolerance = 0, .max_iterations = 500}.fit(problem.x, problem.y).status;
    CHECK(soft.objective <= Softmax{}.fit(problem.x, problem.y).status.objective);
}

/// From the model's own decision values.
template <Real T>
double objective_of(const LinearModel<T>& model, const Matrix<T>& x, const Labels& y, double c, bool softmax) {
    const Matrix<double> scores = model.decision_values(x).template cast<double>();
    double objective = model.weights.template cast<double>().squaredNorm() / 2;
    for (Index i = 0; i < x.rows(); ++i) {
        const double largest = scores.row(i).maxCoeff();
        double exponentials = 0, hinges = 0;
        for (Index k = 0; k < scores.cols(); ++k) {
            exponentials += std::exp(scores(i, k) - largest);
            hinges += std::pow(std::max(0.0, 1 - (k == at(y, i) ? 1 : -1) * scores(i, k)), 2);
        }
        objective += c * (softmax ? std::log(exponentials) + (largest - scores(i, at(y, i))) : hinges);
    }
    return objective;
}

TEST_CASE_TEMPLATE("a linear fit never ends worse than zero weights, whatever the scale", T, float, double) {
    const Labels y{0, 1, 2, 0, 1, 2};
    const double huge = std::pow(std::numeric_limits<T>::max(), 0.3);
    for (const double size : {1.0, 1e8, 1e16, huge}) {
        for (const double c : {1.0, 1e6, 1e30}) {
            for (Seed seed = 0; seed < 12; ++seed) {
                Matrix<T> x = Random(seed).normal<T>(6, 3);
                if (seed % 3 == 0) x.col(0) *= static_cast<T>(size);
                if (seed % 3 == 1) x.row(0) *= static_cast<T>(size);
                if (seed % 3 == 2) x.array() += static_cast<T>(size);
                INFO(size, ", ", c, ", ", seed);
                CHECK(objective_of(Softmax{.c = c}.fit(x, y), x, y, c, true) <= 1.0001 * c * 6 * std::log(3));
                CHECK(objective_of(LinearSvm{.c = c}.fit(x, y), x, y, c, false) <= 1.0001 * c * 6 * 3);
            }
        }
    }
}

TEST_CASE("softmax on one enormous feature reports an objective that its weights have") {
    const Matrix<double> x{{0}, {1e100}};
    const auto model = Softmax{}.fit(x, {0, 1});
    CHECK(model.status.objective <= 2 * std::log(2));
    CHECK(model.status.objective == doctest::Approx(objective_of(model, x, {0, 1}, 1, true)));
}

TEST_CASE("a fit converges even when its last gains are too small to see in the objective") {
    for (Seed seed = 0; seed < 20; ++seed) {
        Problem problem = planted(1100, 9, 3);
        problem.x.rightCols(6) = 40 * Random(seed).normal<float>(1100, 6);
        CHECK(Softmax{}.fit(problem.x, problem.y).status.converged);
        CHECK(LinearSvm{}.fit(problem.x, problem.y).status.converged);
    }
}

TEST_CASE("factored features, a matrix and a column-major block give one model, at any thread count") {
    Random random(6);
    Vocabulary words;
    for (Index i = 0; i < 300; ++i) words.add(text(i));
    Compounds compounds;
    Labels y;
    for (Index i = 0; i < 3000; ++i) {
        const Index head = random.below(330);
        compounds.push_back({text(random.below(330)), text(head)});
        y.push_back(head % 15);
    }
    const auto x = Modality{EmbeddingTable<float>(words, unit_rows(random.normal<float>(300, 40)))}.features(compounds);
    Eigen::MatrixXf wide = Eigen::MatrixXf::Ones(3001, 90);
    wide.bottomRightCorner(3000, 80) = x.dense();

    const auto check = [&](const auto& classifier) {
        const ThreadLimit alone(1);
        const auto model = classifier.fit(x, y);
        const auto dense = classifier.fit(x.dense(), y);
        CHECK(dense.status.objective == doctest::Approx(model.status.objective).epsilon(1e-4));
        CHECK(model.decision_values(x).isApprox(model.decision_values(x.dense()), 1e-5F));
        const ThreadLimit many(3);
        CHECK(model.predict(x) == best_classes(model.decision_values(x), model.classes));
        CHECK(classifier.fit(x, y).weights == model.weights);
        CHECK(classifier.fit(wide.bottomRightCorner(3000, 80), y).weights == dense.weights);
    };
    check(LinearSvm{});
    check(Softmax{});
}

TEST_CASE("the search for C keeps the best validation score, and warm starts reach the same optimum") {
    const Problem all = planted(400, 30, 3);
    const Problem train{all.x.topRows(100), {all.y.begin(), all.y.begin() + 100}};
    const Problem val{all.x.bottomRows(300), {all.y.begin() + 100, all.y.end()}};
    const auto search = search_c(LinearSvm{}, train.x, train.y, val.x, val.y, {10, 1e-4, 0.1});
    REQUIRE(search.trials.size() == 3);
    const double best = score(val.y, search.model.predict(val.x)).weighted.f1;
    for (const auto& trial : search.trials) CHECK(trial.f1 <= best);
    CHECK(search.trials[0].f1 < best);
    const LinearSvm chosen{.c = search.c};
    CHECK(chosen.fit(train.x, train.y).status.objective ==
          doctest::Approx(search.model.status.objective).epsilon(1e-4));
    CHECK(chosen.fit(train.x, train.y, {.start = &search.model}).status.iterations <= 1);
}

TEST_CASE("a linear model adds its intercepts, and gives a tie to the first class") {
    const LinearModel<float> model{{2, 5, 7}, Matrix<float>{{0, 0}, {1, -1}, {1, -1}}};
    const Matrix<float> x{{0}, {1}, {3}};
    CHECK(model.decision_values(x) == Matrix<float>{{0, -1, -1}, {0, 0, 0}, {0, 2, 2}});
    CHECK(model.predict(x) == Labels{2, 2, 5});
    CHECK(model.predict(Matrix<float>(0, 1)).empty());
    CHECK_ERROR((LinearModel<float>{{}, Matrix<float>(0, 2)}.predict(x)), "no classes");
}

TEST_CASE("bad arguments to a linear classifier are named") {
    Problem problem = planted(30, 3, 3);
    const auto model = LinearSvm{}.fit(problem.x, problem.y);
    CHECK_ERROR(LinearSvm{}.fit(problem.x, Labels(30, 1)), "at least two classes");
    CHECK_ERROR(LinearSvm{}.fit(Matrix<float>(0, 3), {}), "no rows");
    CHECK_ERROR(LinearSvm{}.fit(problem.x, {0, 1}), "30 rows and 2 labels");
    CHECK_ERROR(LinearSvm{.c = 0}.fit(problem.x, problem.y), "C must be positive");
    CHECK_ERROR(LinearSvm{}.fit(problem.x, problem.y, {std::vector<double>(30, -1)}), "not negative");
    CHECK_ERROR(LinearSvm{}.fit(problem.x, problem.y, {std::vector<double>(2, 1)}), "2 sample weights");
    CHECK_ERROR(model.predict(Matrix<float>(1, 4)), "trained on 3 features, but got 4");
    const Modality strangers{EmbeddingTable<float>({"z"}, Matrix<float>::Ones(1, 2))};
    CHECK_ERROR(LinearSvm{}.fit(strangers.features({{"a", "b"}, {"b", "a"}}), {0, 1}), "no constituent has a vector");
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        problem.x(7, 1) = bad;
        CHECK_ERROR(LinearSvm{}.fit(problem.x, problem.y), "must be finite");
        CHECK_ERROR(Softmax{}.fit(problem.x, problem.y), "must be finite");
        CHECK_ERROR(model.predict(problem.x), "must be finite");
    }
}

}  // namespace linear_tests
