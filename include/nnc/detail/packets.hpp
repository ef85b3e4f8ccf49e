#pragma once

#include <cstdint>
#include <nnc/core/matrix.hpp>
#include <nnc/detail/simd.hpp>
#include <nnc/detail/vector_product.hpp>
#include <span>
#include <type_traits>

// The classifiers' arithmetic on long vectors. Eigen's is only as wide as the compiler's flags allow, and each of its
// expressions adds a tenth of a second to the build of every program that fits a model.
namespace nnc::detail {

/// The bits of a packet of S, as signed numbers.
template <class S>
using Bits = typename S::template Of<std::conditional_t<sizeof(typename S::Scalar) == 4, std::int32_t, std::int64_t>>;

/// Runs `[&]<class S>(S, first, end) NNC_INLINE {...}` on the whole packets of `count` cells, and then on the rest with
/// packets of one lane.
template <Real T, class Kernel>
void with_packets(Index count, const Kernel& kernel) {
    with_simd<T>([&]<class S>(S) NNC_INLINE {
        const Index whole = count / S::lanes * S::lanes;
        kernel(S{}, Index{0}, whole);
        kernel(Simd<T, sizeof(T)>{}, whole, count);
    });
}

template <Real T>
std::span<T> rows_of(Matrix<T>& matrix, Index first, Index count = 1) {
    return {matrix.data() + first * matrix.cols(), as_size(count * matrix.cols())};
}

/// The inner product of two contiguous ranges of one size.
template <class A, class B>
double inner(const A& a, const B& b) {
    using View = VectorView<typename A::value_type>;
    return precise_dot(View(a.data(), std::ssize(a)), View(b.data(), std::ssize(b)));
}

template <Real T>
void combine_cells(T keep, T* y, T factor, const T* x, Index count) {
    with_packets<T>(count, [=]<class S>(S, Index first, Index end) NNC_INLINE {
        for (Index i = first; i < end; i += S::lanes) {
            typename S::Packet sum;
            S::load(sum, y + i);
            sum *= keep;
            S::add(sum, factor, x + i);
            S::store(sum, y + i);
        }
    });
}

/// y = keep y + factor x.
template <class Y, class X, class T = typename X::value_type>
void combine(double keep, Y&& y, double factor, const X& x) {
    combine_cells(static_cast<T>(keep), y.data(), static_cast<T>(factor), x.data(), std::ssize(x));
}

template <class Y>
void scale(Y&& y, double factor) {
    combine(factor, y, 0, y);
}

}  // namespace nnc::detail
