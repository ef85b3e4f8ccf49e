#include <nnc/classify/calibration.hpp>
#include <nnc/core/random.hpp>
#include <nnc/eval/probabilities.hpp>
#include "support.hpp"

namespace calibration_tests {
using namespace nnc;

const Labels classes{2, 4, 6, 8};

/// A label for each row, drawn with the row's probabilities.
Labels draw(const Matrix<double>& probabilities) {
    Random random(9);
    Labels labels;
    for (Index i = 0; i < probabilities.rows(); ++i) {
        Index k = 0;
        for (double left = random.uniform(); k < 3 && (left -= probabilities(i, k)) > 0;) ++k;
        labels.push_back(at(classes, k));
    }
    return labels;
}

TEST_CASE("one piece finds the temperature of least log loss, whatever the scores' scale") {
    const auto scores = Random(1).normal<double>(3000, 4);
    const Labels labels = draw(CalibrationModel{.slopes = {2}}.probabilities(scores));
    const double slope = Calibration{1}.fit(scores, labels, classes).slopes.at(0);
    CHECK(slope == doctest::Approx(2).epsilon(0.05));
    const auto loss = [&](double other) {
        return log_loss(labels, CalibrationModel{.slopes = {other}}.probabilities(scores), classes);
    };
    CHECK(loss(slope) < loss(1.02 * slope));
    CHECK(loss(slope) < loss(0.98 * slope));
    CHECK(Calibration{1}.fit(Matrix<double>(1e-9 * scores), labels, classes).slopes.at(0) ==
          doctest::Approx(1e9 * slope));
}

TEST_CASE("more pieces follow scores that are not logits, and keep the predictions") {
    // A ridge classifier's scores are like this: probabilities, rather than their logarithms.
    const Matrix<double> truth = CalibrationModel{.slopes = {2}}.probabilities(Random(1).normal<double>(3000, 4));
    const Labels labels = draw(truth);
    const auto fitted = [&](Index pieces) {
        return Calibration{pieces}.fit(truth, labels, classes).probabilities(truth);
    };
    const double best = log_loss(labels, truth, classes);
    CHECK(log_loss(labels, fitted(4), classes) - best < (log_loss(labels, fitted(1), classes) - best) / 2);
    CHECK(calibration_error(labels, fitted(4), classes) < 0.03);
    CHECK(best_classes(fitted(4), classes) == best_classes(truth, classes));
}

TEST_CASE("calibration stays modest on few rows, and flat on useless scores") {
    const Matrix<double> scores{{1, -1}, {-1, 1}, {1, -1}, {5, 0}};
    // Platt's target for 3 rows is 4/5. The last row's label is no class, and is left out.
    CHECK(Calibration{}.fit(scores, {0, 1, 0, 7}, {0, 1}).probabilities(scores)(0, 0) ==
          doctest::Approx(0.8).epsilon(0.01));
    const Matrix<double> wrong = Calibration{}.fit(scores, {1, 0, 1, 1}, {0, 1}).probabilities(scores);
    CHECK(wrong(0, 0) > 0.5);
    CHECK(wrong(0, 0) < 0.51);
    const Matrix<double> level = Matrix<double>::Zero(2, 2);
    CHECK(Calibration{}.fit(level, {0, 1}, {0, 1}).probabilities(level)(0, 0) == doctest::Approx(0.5));

    CHECK_ERROR(Calibration{}.fit(scores, {7, 7, 7, 7}, {0, 1}), "occurs in training");
    CHECK_ERROR(Calibration{}.fit(scores, {0, 1}, {0, 1}), "for 2 labels");
    CHECK_ERROR(Calibration{}.fit(scores, {0, 1, 0, 1}, {1, 0}), "ascending");
    CHECK_ERROR(Calibration{0}.fit(scores, {0, 1, 0, 1}, {0, 1}), "pieces");
    CHECK_ERROR(Calibration{}.fit(Matrix<double>(level / 0), {0, 1}, {0, 1}), "finite");
}

TEST_CASE("log loss and calibration error follow their definitions") {
    // The example in scikit-learn's documentation of log_loss.
    const Matrix<double> probabilities{{0.1, 0.9}, {0.9, 0.1}, {0.8, 0.2}, {0.35, 0.65}};
    CHECK(log_loss({1, 0, 0, 1}, probabilities, {0, 1}) == doctest::Approx(0.21616).epsilon(1e-5));
    CHECK(log_losses({1, 0, 0, 5}, probabilities, {0, 1})[3] == doctest::Approx(52 * std::log(2)));
    // Above 0.75 there are 2 right for a confidence of 2.6, and below it 1 for 0.65.
    CHECK(calibration_error({1, 1, 0, 1}, probabilities, {0, 1}, 4) == doctest::Approx((0.6 + 0.35) / 4));
    CHECK_ERROR(log_loss({1, 0, 0, 1}, 2 * probabilities, {0, 1}), "row 1 does not hold probabilities");
    CHECK_ERROR(calibration_error({1, 0, 0, 1}, probabilities, {0, 1}, 0), "bins");
}

}  // namespace calibration_tests
