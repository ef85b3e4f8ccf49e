#pragma once

#include <concepts>
#include <nnc/compose/composer.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/embed/lookup.hpp>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace nnc {
namespace detail {

template <Real T>
Matrix<T> rows_at(const Matrix<T>& matrix, std::span<const Index> rows) {
    Matrix<T> taken(std::ssize(rows), matrix.cols());
    for (Index i = 0; i < taken.rows(); ++i) taken.row(i) = matrix.row(at(rows, i));
    return taken;
}

template <Real T>
void set_rows(Matrix<T>& matrix, std::span<const Index> rows, const Matrix<T>& values) {
    for (Index i = 0; i < values.rows(); ++i) matrix.row(at(rows, i)) = values.row(i);
}

template <Real T>
void require_rows(const Pairs<T>& pairs, const Matrix<T>& observed) {
    require_rows(pairs);
    require(observed.rows() == pairs.size(), pairs.size(), " phrases need as many observed vectors, but have ",
            observed.rows());
}

/// The batch of one.
template <Real T>
Pairs<T> pair_of(const Constituent<T>& modifier, const Constituent<T>& head) {
    return {{{std::string(modifier.word), std::string(head.word)}}, modifier.vector, head.vector};
}

}  // namespace detail

/// What a composer learns from: pairs, and a row of `observed` for the vector of each whole phrase.
template <Real T>
struct Triples {
    Pairs<T> pairs{};
    Matrix<T> observed{};

    Index size() const { return pairs.size(); }

    Triples take(std::span<const Index> rows) const {
        return {{nnc::take(pairs.compounds, rows), detail::rows_at(pairs.modifiers, rows),
                 detail::rows_at(pairs.heads, rows)},
                detail::rows_at(observed, rows)};
    }

    /// Throws unless the learner, named for the message, can be fitted on these.
    void require_some(const char* learner) const {
        require_enough(size() > 0, learner,
                       " has no triples to learn from: it needs phrases that have an observed vector ",
                       "(under a key such as olive_oil) and a vector for both of their words");
        detail::require_rows(pairs, observed);
    }
};

/// The compounds that have a vector for both words and for the whole phrase, each once and in the order given.
template <Store Words, Store Phrases>
requires std::same_as<typename Words::Scalar, typename Phrases::Scalar> Triples<typename Words::Scalar> triples(
    const Compounds& compounds, const Words& word_store, const Phrases& phrase_store, const KeyRules& rules = {}) {
    const auto modifiers = look_up(word_store, constituents(compounds, &Compound::modifier), rules);
    const auto heads = look_up(word_store, constituents(compounds, &Compound::head), rules);
    const auto wholes = look_up(phrase_store, phrases(compounds), rules);
    std::vector<Index> kept;
    std::vector<bool> seen(as_size(wholes.vectors.rows()));
    for (Index i = 0; i < wholes.size(); ++i) {
        if (!modifiers.has(i) || !heads.has(i) || !wholes.has(i) || seen[as_size(at(wholes.rows, i))]) continue;
        seen[as_size(at(wholes.rows, i))] = true;
        kept.push_back(i);
    }
    const auto vectors = [&](const auto& found) { return detail::rows_at(found.vectors, take(found.rows, kept)); };
    return {{take(compounds, kept), vectors(modifiers), vectors(heads)}, vectors(wholes)};
}

namespace detail {

/// The method fitted on the triples, or itself if it learns nothing.
template <class Method, Real T>
auto composer_from(const Method& method, [[maybe_unused]] const Triples<T>& triples) {
    if constexpr (requires { method.fit(triples); }) {
        return method.fit(triples);
    } else {
        return method;
    }
}

/// Its type, without compiling the fit.
template <class Method, Real T>
struct FittedBy : std::type_identity<Method> {};

template <class Method, Real T>
requires requires(Method method, Triples<T> triples) { method.fit(triples); }
struct FittedBy<Method, T> : std::type_identity<decltype(std::declval<Method>().fit(Triples<T>()))> {};

}  // namespace detail

/// The positions of the compounds that share each modifier.
struct ModifierGroups {
    Vocabulary modifiers{};
    std::vector<std::vector<Index>> rows{};

    Index size() const { return modifiers.size(); }
};

/// The groups come in order of their first compounds.
inline ModifierGroups group_by_modifier(const Compounds& compounds) {
    ModifierGroups groups;
    for (Index i = 0; i < std::ssize(compounds); ++i) {
        const Index group = groups.modifiers.add(at(compounds, i).modifier);
        groups.rows.resize(as_size(groups.size()));
        at(groups.rows, group).push_back(i);
    }
    return groups;
}

}  // namespace nnc
