#pragma once

#include <concepts>
#include <nnc/core/matrix.hpp>
#include <string_view>

namespace nnc {
namespace detail {

template <class S>
concept HasScalar = Real<typename S::Scalar>;

template <class S>
concept HasDimension = requires(const S& store) {
    { store.dimension() } -> std::convertible_to<Index>;
};

template <class S>
concept FindsWords = requires(const S& store, std::string_view word) {
    static_cast<bool>(store.find(word));
    { (*store.find(word)).data() } -> std::convertible_to<const typename S::Scalar*>;
    { (*store.find(word)).size() } -> std::integral;
};

}  // namespace detail

/// A source of word vectors. `find` returns something like an optional or a pointer: false for an unknown word, else
/// it dereferences to `dimension()` contiguous numbers, such as an Eigen vector or a std::vector.
///
///     struct MyStore {
///         using Scalar = float;
///         nnc::Index dimension() const;
///         std::optional<std::vector<float>> find(std::string_view word) const;
///     };
template <class S>
concept Store = detail::HasScalar<S> && detail::HasDimension<S> && detail::FindsWords<S>;

/// Compiles if S is a Store, and otherwise says in one line what it lacks.
template <class S>
constexpr bool assert_store() {
    static_assert(detail::HasScalar<S>, "a Store needs `using Scalar = float;` or double");
    static_assert(detail::HasDimension<S>, "a Store needs `Index dimension() const`");
    static_assert(!detail::HasScalar<S> || detail::FindsWords<S>,
                  "a Store needs `find(std::string_view) const`, giving an optional or a pointer to a vector");
    return true;
}

}  // namespace nnc
