#pragma once

#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/matrix.hpp>
#include <vector>

namespace nnc {

/// Each is from 0 to 1, and is 0 where its denominator is.
struct Quality {
    double precision = 0;
    double recall = 0;
    double f1 = 0;
};

struct ClassScore : Quality {
    Label label = 0;
    Index support = 0;  ///< Its number of gold rows.
};

struct Scores {
    Index rows = 0;
    double accuracy = 0;
    Quality weighted{};  ///< By support: the F1 of Lang et al.
    Quality macro{};
    std::vector<ClassScore> classes{};  ///< Every label that is gold or predicted, ascending, as in scikit-learn.
    Matrix<Index> confusion{};          ///< Gold in rows and predicted in columns, in the order of `classes`.
};

namespace detail {

inline void require_paired(const Labels& gold, const Labels& predicted) {
    require(gold.size() == predicted.size(), "scoring needs one prediction for each gold label, but got ",
            predicted.size(), " for ", gold.size());
    require(!gold.empty(), "there are no rows to score");
}

}  // namespace detail

inline Scores score(const Labels& gold, const Labels& predicted) {
    detail::require_paired(gold, predicted);
    Labels labels = gold;
    labels.insert(labels.end(), predicted.begin(), predicted.end());
    labels = distinct(labels);
    const Index count = std::ssize(labels);

    Scores scores{.rows = std::ssize(gold), .confusion = Matrix<Index>::Zero(count, count)};
    auto& confusion = scores.confusion;
    for (Index i = 0; i < scores.rows; ++i) {
        ++confusion(position_of(at(gold, i), labels), position_of(at(predicted, i), labels));
    }

    const auto ratio = [](Index part, Index whole) {
        return whole == 0 ? 0.0 : static_cast<double>(part) / static_cast<double>(whole);
    };
    const auto add = [](Quality& mean, const Quality& one, double weight) {
        mean.precision += weight * one.precision;
        mean.recall += weight * one.recall;
        mean.f1 += weight * one.f1;
    };
    for (Index k = 0; k < count; ++k) {
        const Index right = confusion(k, k);
        const Index support = confusion.row(k).sum();
        const Index claimed = confusion.col(k).sum();
        const Quality one{ratio(right, claimed), ratio(right, support), ratio(2 * right, support + claimed)};
        scores.classes.push_back({one, at(labels, k), support});
        add(scores.weighted, one, ratio(support, scores.rows));
        add(scores.macro, one, ratio(1, count));
    }
    scores.accuracy = ratio(confusion.trace(), scores.rows);
    return scores;
}

}  // namespace nnc
