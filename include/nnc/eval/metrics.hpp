#pragma once

#include <initializer_list>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/matrix.hpp>
#include <vector>

namespace nnc {

/// Each is from 0 to 1, and is 0 where its denominator is.
struct Quality {
    double precision = 0;  ///< The share of a class's predictions that are right.
    double recall = 0;     ///< The share of its gold rows that are found.
    double f1 = 0;         ///< Their harmonic mean.
};

/// The scores of one class.
struct ClassScore : Quality {
    Label label = 0;    ///< The class.
    Index support = 0;  ///< Its number of gold rows.
};

/// How well predictions match the gold labels.
struct Scores {
    Index rows = 0;                     ///< The number scored.
    double accuracy = 0;                ///< The share that are right.
    Quality weighted{};                 ///< The mean over classes by support: the F1 of Lang et al.
    Quality macro{};                    ///< The plain mean over classes.
    std::vector<ClassScore> classes{};  ///< Every label that is gold or predicted, ascending, as in scikit-learn.
    Matrix<Index> confusion{};          ///< Gold in rows and predicted in columns, in the order of `classes`.
};

/// How the classes' F1s make one: as `Scores::weighted` or as `Scores::macro`.
enum class Average { weighted, macro };

namespace detail {

/// Numbers the labels of all the lists from 0, in their order, and gives the number of classes.
inline Index renumber(std::initializer_list<Labels*> lists) {
    Labels classes;
    for (const Labels* list : lists) classes.insert(classes.end(), list->begin(), list->end());
    classes = distinct(classes);
    for (Labels* list : lists) {
        for (Label& label : *list) label = position_of(label, classes);
    }
    return std::ssize(classes);
}

/// All that F1 needs of the rows, for tests that score thousands of subsets of them. Classes are numbered from 0.
class ClassCounts {
public:
    explicit ClassCounts(Index classes) : counts_(as_size(classes)) {}

    void add(Label gold, Label predicted, Index times) {
        at(counts_, gold).support += times;
        at(counts_, predicted).claimed += times;
        if (gold == predicted) at(counts_, gold).right += times;
    }

    double f1(Average average) const {
        double sum = 0;
        double total = 0;
        for (const auto& [support, claimed, right] : counts_) {
            if (support + claimed == 0) continue;
            const double weight = average == Average::weighted ? static_cast<double>(support) : 1;
            sum += weight * static_cast<double>(2 * right) / static_cast<double>(support + claimed);
            total += weight;
        }
        return sum / total;
    }

private:
    struct Counts {
        Index support = 0, claimed = 0, right = 0;
    };
    std::vector<Counts> counts_;
};

inline void require_paired(const Labels& gold, const Labels& predicted) {
    require(gold.size() == predicted.size(), "scoring needs one prediction for each gold label, but got ",
            predicted.size(), " for ", gold.size());
    require(!gold.empty(), "there are no rows to score");
}

}  // namespace detail

/// Scores predictions as scikit-learn does, with 0 where a denominator is 0.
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
