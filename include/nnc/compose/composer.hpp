#pragma once

#include <concepts>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/detail/memory.hpp>
#include <string_view>

namespace nnc {

/// A composer sees the word as well as its vector, since it may choose a matrix by the word.
template <Real T>
struct Constituent {
    std::string_view word;
    VectorView<T> vector;
};

/// A batch of compounds, with a row of `modifiers` and a row of `heads` for each.
template <Real T>
struct Pairs {
    Compounds compounds{};
    Matrix<T> modifiers{};
    Matrix<T> heads{};

    Index size() const { return std::ssize(compounds); }
    Constituent<T> modifier(Index i) const { return {at(compounds, i).modifier, view_row(modifiers, i)}; }
    Constituent<T> head(Index i) const { return {at(compounds, i).head, view_row(heads, i)}; }
};

namespace detail {

template <Real T>
void require_rows(const Pairs<T>& pairs) {
    require(pairs.modifiers.rows() == pairs.size() && pairs.heads.rows() == pairs.size(), pairs.size(),
            " compounds need as many vectors, but have ", pairs.modifiers.rows(), " modifiers and ", pairs.heads.rows(),
            " heads");
}

template <class C>
concept SizesPhrases = requires(const C& composer, Index dimension) {
    { composer.dimension(dimension) } -> std::convertible_to<Index>;
};

template <class C, class T>
concept Composes = requires(const C& composer, const Constituent<T>& constituent) {
    { composer.compose(constituent, constituent) } -> std::convertible_to<Vector<T>>;
};

}  // namespace detail

/// Makes a phrase's vector from its constituents'. `dimension(d)` is its size when theirs is d.
template <class C, class T>
concept Composer = detail::SizesPhrases<C> && detail::Composes<C, T>;

/// Compiles if C is a Composer, and otherwise says in one line what it lacks.
template <class C, class T>
constexpr bool assert_composer() {
    static_assert(detail::SizesPhrases<C>, "a Composer needs `Index dimension(Index) const`; fit one that learns");
    static_assert(detail::Composes<C, T>, "a Composer needs `Vector<T> compose(Constituent<T>, Constituent<T>) const`");
    return true;
}

/// A row for each pair: by the composer's own `compose(pairs)` if it has one, else pair by pair.
template <Real T, Composer<T> C>
Matrix<T> compose_all(const C& composer, const Pairs<T>& pairs) {
    if constexpr (requires { composer.compose(pairs); }) {
        return composer.compose(pairs);
    } else {
        auto composed = detail::fresh_matrix<T>(pairs.size(), composer.dimension(pairs.heads.cols()));
        for (Index i = 0; i < pairs.size(); ++i) {
            const Vector<T> phrase = composer.compose(pairs.modifier(i), pairs.head(i));
            require(phrase.size() == composed.cols(), "a composer promised ", composed.cols(), " dimensions but gave ",
                    phrase.size());
            composed.row(i) = phrase;
        }
        return composed;
    }
}

}  // namespace nnc
