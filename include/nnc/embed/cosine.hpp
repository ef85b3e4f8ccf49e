#pragma once

#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/detail/vector_product.hpp>
#include <string_view>
#include <type_traits>

namespace nnc {
namespace detail {

template <class V>
concept EigenExpression = requires(const V& vector) {
    vector.matrix().rows();
};

template <class V>
concept Numbers = EigenExpression<V> || requires(const V& vector) {
    requires Real<typename V::value_type>;
    vector.data();
    vector.size();
};

/// Numbers, or an optional or a pointer that may hold them.
template <class V>
concept MaybeNumbers = Numbers<V> || requires(const V& vector) {
    static_cast<bool>(vector);
    requires Numbers<std::remove_cvref_t<decltype(*vector)>>;
};

/// An argument of `cosine`, which an error calls `which`.
template <MaybeNumbers V>
Vector<double> cosine_argument(const V& vector, std::string_view which) {
    if constexpr (EigenExpression<V>) {
        require(vector.rows() == 1 || vector.cols() == 1 || vector.size() == 0, "the ", which,
                " argument of a cosine must be one row or one column, but is ", vector.rows(), " x ", vector.cols());
        const Matrix<double> cells = vector.matrix().template cast<double>();
        return VectorView<double>(cells.data(), cells.size());
    } else if constexpr (Numbers<V>) {
        return VectorView<typename V::value_type>(vector.data(), static_cast<Index>(vector.size()))
            .template cast<double>();
    } else {
        require(static_cast<bool>(vector), "the ", which, " argument of a cosine has no vector: a word was not found");
        return cosine_argument(*vector, which);
    }
}

}  // namespace detail

/// The cosine of two vectors, in double precision; 0 if either is zero.
template <Real T>
double cosine(const VectorView<T>& a, const VectorView<T>& b) {
    require(a.size() == b.size(), "no cosine between vectors of ", a.size(), " and ", b.size(), " dimensions");
    const double lengths = detail::precise_length(a) * detail::precise_length(b);
    return lengths > 0 ? detail::precise_dot(a, b) / lengths : 0;
}

/// The cosine of any two Eigen vectors, rows or expressions, or std::vectors, of either precision. Each may also be an
/// optional or a pointer, as from compose_phrase or a store's `find`, and then an empty one is an Error.
///
///     nnc::cosine(nnc::compose_phrase({"olive", "oil"}, vectors, composer), vectors.find("butter"));
template <detail::MaybeNumbers A, detail::MaybeNumbers B>
double cosine(const A& a, const B& b) {
    const Vector<double> x = detail::cosine_argument(a, "first"), y = detail::cosine_argument(b, "second");
    return cosine(VectorView<double>(x.data(), x.size()), VectorView<double>(y.data(), y.size()));
}

}  // namespace nnc
