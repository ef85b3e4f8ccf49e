#pragma once

#include <algorithm>
#include <array>
#include <mutex>
#include <nnc/compose/composer.hpp>
#include <nnc/compose/triples.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/linalg/linear_map.hpp>
#include <nnc/linalg/pls.hpp>
#include <string_view>
#include <vector>

namespace nnc {

/// What stands in for B v when a modifier has no matrix.
enum class Fallback {
    error,
    zeros,
    head,
    add,  ///< The sum of the two vectors at unit length.
};

/// p = B v with a matrix B for each modifier, plus a shared map of [modifier, head] if there is one.
template <Real T>
struct ModifierMaps {
    Vocabulary modifiers{};
    std::vector<LinearMap<T>> maps{};  ///< One for each of `modifiers`.
    LinearMap<T> shared{};             ///< May be empty.
    Fallback fallback = Fallback::error;
    Index triples = 0;  ///< How many it was fitted on.

    /// The modifier's map, under its own spelling or else in lower case; null if it has none.
    const LinearMap<T>* find(std::string_view modifier) const {
        auto position = modifiers.find(modifier);
        if (!position) position = modifiers.find(lower_case(modifier));
        return position ? &maps.at(as_size(*position)) : nullptr;
    }

    /// Whether a phrase with this modifier can be composed.
    bool covers(std::string_view modifier) const { return fallback != Fallback::error || find(modifier) != nullptr; }

    Index dimension(Index constituent) const { return maps.empty() ? constituent : maps.front().outputs(); }

    Matrix<T> compose(const Pairs<T>& pairs) const {
        detail::require_rows(pairs);
        Matrix<T> composed = shared.empty() ? detail::zero_matrix<T>(pairs.size(), dimension(pairs.heads.cols()))
                                            : shared.apply(pairs.modifiers, pairs.heads);
        const auto add = [&](const std::vector<Index>& rows, const Matrix<T>& part) {
            require_width(part, composed);
            for (Index i = 0; i < part.rows(); ++i) composed.row(at(rows, i)) += part.row(i);
        };
        const auto groups = group_by_modifier(pairs.compounds);
        parallel_for(groups.size(), [&](Index group) {
            const auto& rows = at(groups.rows, group);
            if (const auto* map = find(groups.modifiers[group])) {
                add(rows, map->apply(detail::rows_at(pairs.heads, rows)));
            } else if (fallback != Fallback::zeros) {
                add(rows, stand_in(pairs, rows));
            }
        });
        return composed;
    }

    Vector<T> compose(const Constituent<T>& modifier, const Constituent<T>& head) const {
        return compose(detail::pair_of(modifier, head));
    }

    /// Whether a phrase with this modifier gets the fallback.
    bool falls_back(std::string_view modifier) const { return shared.empty() && find(modifier) == nullptr; }

    static constexpr const char* saved_as = "ModifierMaps";
    void serialize(auto& archive) {
        archive(modifiers, maps, shared, fallback, triples);
        archive.check(modifiers.size() == std::ssize(maps) && fallback <= Fallback::add, "composer");
    }

private:
    Matrix<T> stand_in(const Pairs<T>& pairs, const std::vector<Index>& rows) const {
        require(fallback != Fallback::error, "the modifier ", in_quotes(at(pairs.compounds, rows.front()).modifier),
                " has no matrix, since too few of its phrases had an observed vector; choose a fallback, or shrunk "
                "matrices");
        Matrix<T> heads = detail::rows_at(pairs.heads, rows);
        if (fallback == Fallback::head) return heads;
        require_width(pairs.modifiers, heads);
        return unit_rows(detail::rows_at(pairs.modifiers, rows)) + unit_rows(heads);
    }

    static void require_width(const Matrix<T>& part, const Matrix<T>& whole) {
        require(part.cols() == whole.cols(), "vectors of ", part.cols(), " dimensions cannot stand for phrases of ",
                whole.cols());
    }
};

/// Baroni and Zamparelli's p = B v: a regression from head to phrase for each adjective, or each noun modifier.
///
///     const auto alm = nnc::AdjectiveMatrix{nnc::Pls{.components = 50}}.fit(triples);
template <class R = Pls>
struct AdjectiveMatrix {
    R regression{};
    Fallback fallback = Fallback::error;
    Index min_phrases = 1;  ///< A modifier with fewer gets no matrix.
    Progress progress{};

    template <Real T>
    requires Regression<R, T> ModifierMaps<T> fit(const Triples<T>& triples)
    const {
        triples.require_some("AdjectiveMatrix");
        return fit(triples.pairs, triples.observed);
    }

    /// The same, with a row of `observed` for each pair.
    template <Real T>
    requires Regression<R, T> ModifierMaps<T> fit(const Pairs<T>& pairs, const Matrix<T>& observed)
    const {
        detail::require_rows(pairs, observed);
        const auto groups = group_by_modifier(pairs.compounds);
        ModifierMaps<T> model{.fallback = fallback};
        ModifierGroups kept;
        for (Index group = 0; group < groups.size(); ++group) {
            if (std::ssize(at(groups.rows, group)) < min_phrases) continue;
            kept.modifiers.add(groups.modifiers[group]);
            model.triples += std::ssize(kept.rows.emplace_back(at(groups.rows, group)));
        }
        require(kept.size() > 0, "no modifier has the ", min_phrases, " phrases that a matrix needs");
        model.modifiers = kept.modifiers;
        model.maps.resize(kept.rows.size());
        for_each(kept, "fitting matrices", [&](Index group, const std::vector<Index>& rows) {
            at(model.maps, group) = regression.fit(detail::rows_at(pairs.heads, rows), detail::rows_at(observed, rows));
        });
        return model;
    }

    template <Real T>
    requires detail::LeavesOneOut<R, T> Matrix<T> leave_one_out(const Triples<T>& triples)
    const {
        triples.require_some("AdjectiveMatrix");
        Matrix<T> predicted = Matrix<T>::Zero(triples.size(), triples.observed.cols());
        const auto predict = [&](Index /*group*/, const std::vector<Index>& rows) {
            const Triples<T> own = triples.take(rows);
            if (own.size() > std::max<Index>(min_phrases, 1)) {
                detail::set_rows(predicted, rows, regression.leave_one_out(own.pairs.heads, own.observed));
            } else if (fallback != Fallback::zeros) {
                const Matrix<T> guesses = ModifierMaps<T>{.fallback = fallback}.compose(own.pairs);
                require(guesses.cols() == predicted.cols(), "a fallback needs words and phrases of one dimension");
                detail::set_rows(predicted, rows, guesses);
            }
        };
        for_each(group_by_modifier(triples.pairs.compounds), "leaving each phrase out", predict);
        return predicted;
    }

    static constexpr bool learns_by_modifier = true;

    void settings(auto& setting) {
        if constexpr (requires { regression.settings(setting); }) regression.settings(setting);
        setting("fallback", fallback, std::array<std::string_view, 4>{"error", "zeros", "head", "add"});
        setting("min_phrases", min_phrases);
    }

private:
    template <class Task>
    void for_each(const ModifierGroups& groups, std::string_view stage, const Task& task) const {
        std::mutex guard;
        double done = 0;
        parallel_for(groups.size(), [&](Index group) {
            task(group, at(groups.rows, group));
            const std::lock_guard lock(guard);
            progress(stage, ++done / static_cast<double>(groups.size()));
        });
    }
};

AdjectiveMatrix()->AdjectiveMatrix<>;
template <class R, class... Others>
AdjectiveMatrix(R, Others...) -> AdjectiveMatrix<R>;

}  // namespace nnc
