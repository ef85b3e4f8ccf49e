#pragma once

#include <concepts>
#include <nnc/core/matrix.hpp>
#include <string_view>

namespace nnc {

/// A source of word vectors. `find` returns something like an optional or a pointer: false for an unknown word, else
/// it dereferences to `dimension()` contiguous numbers, such as an Eigen vector or a std::vector.
template <class S>
concept Store = Real<typename S::Scalar> && requires(const S& store, std::string_view word) {
    { store.dimension() } -> std::convertible_to<Index>;
    static_cast<bool>(store.find(word));
    { (*store.find(word)).data() } -> std::convertible_to<const typename S::Scalar*>;
    { (*store.find(word)).size() } -> std::integral;
};

}  // namespace nnc
