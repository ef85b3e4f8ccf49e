#pragma once

#include <algorithm>
#include <map>
#include <nnc/classify/pair/product.hpp>
#include <nnc/classify/pair/side.hpp>
#include <nnc/classify/pair/word_space.hpp>
#include <nnc/classify/pair/words.hpp>
#include <nnc/compose/features.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// How a kernel fit ended.
struct KernelStatus {
    bool converged = true;
    Index iterations = 0;
    double residual = 0;  ///< Of the worst class's equations, as a share of their right-hand side.

    std::map<std::string, double> figures() const { return {{"iterations", iterations}, {"residual", residual}}; }
};

/// What PairKernel learns. A class's score is the sum over the training rows of kernel times coefficient, plus its
/// intercept, and the highest wins. The features must come from the same stores as in training, in the same order.
template <Real T>
struct PairKernelModel {
    Labels classes{};                    ///< Those seen in training, ascending.
    std::vector<WordSpace<T>> spaces{};  ///< One for each store.
    KernelSide<T> modifiers{};
    KernelSide<T> heads{};
    Matrix<T> coefficients{};  ///< A row for each training row, and a column for each class.
    Vector<T> intercepts{};
    KernelStatus status{};

    /// A row for each row of the features, and a column for each class.
    Matrix<T> decision_values(const Features<T>& features) const {
        constexpr Index batch = 8192;  // Bounds the word tables.
        require_fitting(features);
        Matrix<T> scores(features.rows(), coefficients.cols());
        for (Index first = 0; first < features.rows(); first += batch) {
            const Index count = std::min(batch, features.rows() - first);
            if (count == 1) {
                scores.row(first).noalias() = view_row(kernel_rows(features, first, 1), 0) * coefficients;
            } else {
                const detail::PairProduct<T> kernel(factor(features, Role::modifier, first, count),
                                                    factor(features, Role::head, first, count));
                scores.middleRows(first, count) = kernel.times(coefficients);
            }
        }
        scores.rowwise() += intercepts;
        return scores;
    }

    Labels predict(const Features<T>& features) const { return best_classes(decision_values(features), classes); }

    /// The kernel, from 0 to 1, between each row of the features and each training row, in the order of training.
    Matrix<T> similarities(const Features<T>& features) const {
        require_fitting(features);
        return kernel_rows(features, 0, features.rows());
    }

    /// Refuses a model whose parts do not fit together, as one from a file might not.
    void require_consistent() const {
        bool fits = coefficients.cols() == std::ssize(classes) && intercepts.size() == coefficients.cols() &&
                    coefficients.size() > 0;
        for (const KernelSide<T>* side : {&modifiers, &heads}) {
            fits = fits && side->directions.size() == spaces.size() && std::ssize(side->rows) == coefficients.rows();
            for (std::size_t s = 0; fits && s < spaces.size(); ++s) {
                fits = spaces[s].axes.cols() == spaces[s].centre.size() &&
                       side->directions[s].cols() == spaces[s].axes.rows();
            }
            const auto is_word = [&](Index word) { return word >= 0 && word < side->words.rows(); };
            fits = fits && side->words.cols() == width(*side) &&
                   std::all_of(side->rows.begin(), side->rows.end(), is_word);
        }
        require(fits, "the parts of the pair kernel's model do not fit together");
    }

    /// A row of coordinates for each of the words.
    Matrix<T> coordinates(const Features<T>& features, const detail::RoleWords& words) const {
        const KernelSide<T>& side = side_of(words.role);
        Matrix<T> all(words.size(), width(side));
        for (Index s = 0, first = 0; s < std::ssize(spaces); ++s) {
            const Matrix<T> placed = at(spaces, s).place(words.vectors(features, s));
            const Matrix<T> learned = detail::along(at(side.directions, s), placed);
            for (const Matrix<T>* part : {&placed, &learned}) {
                all.middleCols(first, part->cols()) = *part;
                first += part->cols();
            }
        }
        return all;
    }

    static constexpr const char* saved_as = "PairKernelModel";
    void serialize(auto& archive) {
        archive(classes, spaces, modifiers, heads, coefficients, intercepts, status.converged, status.iterations,
                status.residual);
        require_consistent();
    }

private:
    using Role = detail::Role;

    const KernelSide<T>& side_of(Role role) const { return role == Role::head ? heads : modifiers; }

    Index width(const KernelSide<T>& side) const {
        Index total = 0;
        for (std::size_t s = 0; s < spaces.size(); ++s) total += spaces[s].axes.rows() + side.directions[s].rows();
        return total;
    }

    void require_fitting(const Features<T>& features) const {
        const Index stores = detail::count_stores(features);
        require(stores == std::ssize(spaces), "the model was trained on ", spaces.size(),
                spaces.size() == 1 ? " store" : " stores", ", but got ", stores);
        for (Index s = 0; s < stores; ++s) {
            const Index given = detail::block_of(features, s, Role::head).vectors.cols();
            require(given == at(spaces, s).centre.size(), "store ", s + 1, " had ", at(spaces, s).centre.size(),
                    " dimensions in training, but has ", given);
        }
    }

    detail::KernelFactor<T> factor(const Features<T>& features, Role role, Index first, Index count) const {
        detail::RoleWords words(features, role, first, count);
        return {side_of(role), coordinates(features, words), std::move(words.of_row)};
    }

    Matrix<T> kernel_rows(const Features<T>& features, Index first, Index count) const {
        const auto left = factor(features, Role::modifier, first, count);
        const auto right = factor(features, Role::head, first, count);
        const Matrix<T> left_table = left.table(), right_table = right.table();
        Matrix<T> kernel(count, coefficients.rows());
        detail::parallel_each(count, kernel.cols(), [&](Index i) {
            const T* modifier = &left_table(at(left.rows, i), 0);
            const T* head = &right_table(at(right.rows, i), 0);
            for (Index j = 0; j < kernel.cols(); ++j) {
                kernel(i, j) = modifier[at(modifiers.rows, j)] * head[at(heads.rows, j)];
            }
        });
        return kernel;
    }
};

}  // namespace nnc
