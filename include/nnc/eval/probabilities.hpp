#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/classify/calibration.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/matrix.hpp>

// Each measure takes a row of probabilities for each gold label, with a column for each of the ascending `classes`.
namespace nnc {
namespace detail {

inline void require_probabilities(const Labels& gold, const Matrix<double>& probabilities, const Labels& classes) {
    require_scored_rows(probabilities.rows(), probabilities.cols(), gold, classes);
    for (Index i = 0; i < probabilities.rows(); ++i) {
        const auto row = view_row(probabilities, i);
        require(std::abs(row.sum() - 1) <= 1e-4 && row.minCoeff() >= 0, "row ", i + 1,
                " does not hold probabilities, which are not negative and sum to 1");
    }
}

}  // namespace detail

/// For each row, -ln(the gold label's probability). As in scikit-learn, a probability counts as at least 2^-52, which
/// is also what a label outside the classes gets.
inline Vector<double> log_losses(const Labels& gold, const Matrix<double>& probabilities, const Labels& classes) {
    detail::require_probabilities(gold, probabilities, classes);
    Vector<double> losses(probabilities.rows());
    for (Index i = 0; i < losses.size(); ++i) {
        const bool known = std::binary_search(classes.begin(), classes.end(), at(gold, i));
        const double probability = known ? probabilities(i, position_of(at(gold, i), classes)) : 0;
        losses[i] = -std::log(std::max(probability, std::numeric_limits<double>::epsilon()));
    }
    return losses;
}

/// The mean of `log_losses`.
inline double log_loss(const Labels& gold, const Matrix<double>& probabilities, const Labels& classes) {
    return log_losses(gold, probabilities, classes).mean();
}

/// The expected calibration error, from 0 to 1. Rows are put in bins of equal width by their highest probability, and
/// the gap between a bin's mean confidence and its accuracy is weighted by its share of the rows.
inline double calibration_error(const Labels& gold, const Matrix<double>& probabilities, const Labels& classes,
                                Index bins = 15) {
    detail::require_probabilities(gold, probabilities, classes);
    require(bins >= 1 && bins <= 1'000'000, "the calibration error needs from 1 to 1000000 bins, but got ", bins);
    const Labels predicted = best_classes(probabilities, classes);
    Vector<double> gaps = Vector<double>::Zero(bins);
    for (Index i = 0; i < probabilities.rows(); ++i) {
        const double confidence = view_row(probabilities, i).maxCoeff();
        const auto bin = static_cast<Index>(std::ceil(confidence * static_cast<double>(bins))) - 1;
        gaps[std::min(bin, bins - 1)] += confidence - (at(predicted, i) == at(gold, i) ? 1 : 0);
    }
    return gaps.cwiseAbs().sum() / static_cast<double>(gold.size());
}

}  // namespace nnc
