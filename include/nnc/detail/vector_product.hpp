#pragma once

#include <cmath>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/detail/simd.hpp>

// Products in which each cell is used once, so that nothing is gained by copying it into a panel.
namespace nnc::detail {

/// a . b, summed in the precision of S.
template <class S, Real T>
NNC_INLINE inline typename S::Scalar dot(const T* a, const T* b, Index size) {
    using Sum = typename S::Scalar;
    Tile<S, 1, 4> parts;
    parts.clear();
    const auto add = [&](auto& sum, Index j) NNC_INLINE {
        typename S::Packet factor;
        S::load(factor, a + j);
        S::add(sum, factor, b + j);
    };
    Index j = 0;
    for (; j + 4 * S::lanes <= size; j += 4 * S::lanes) {
        parts.each([&](Index, Index k, auto& sum) NNC_INLINE { add(sum, j + k); });
    }
    for (; j + S::lanes <= size; j += S::lanes) add(parts.sums[0], j);
    parts.sums[0] += parts.sums[1] + (parts.sums[2] + parts.sums[3]);
    Sum rest = 0;
    for (; j < size; ++j) rest += static_cast<Sum>(a[j]) * static_cast<Sum>(b[j]);
    return S::sum(parts.sums[0]) + rest;
}

/// out += weights times a matrix of `count` rows, of `size` cells each, that lie `step` apart.
template <Real T>
void add_rows(T* out, Index size, const T* weights, Index count, const T* rows, Index step) {
    with_simd<T>([&]<class S>(S) NNC_INLINE {
        Index j = 0;
        const auto strips = [&]<Index Width>(Tile<S, 1, Width>&& sums) NNC_INLINE {
            for (; j + Width * S::lanes <= size; j += Width * S::lanes) {
                sums.load(out + j, 0);
                for (Index k = 0; k < count; ++k)
                    sums.add([&](Index) NNC_INLINE { return weights[k]; }, rows + k * step + j);
                sums.store(out + j, 0);
            }
        };
        strips(Tile<S, 1, 6>{});
        strips(Tile<S, 1, 1>{});
        for (; j < size; ++j) {
            T sum = out[j];
            for (Index k = 0; k < count; ++k) sum += weights[k] * rows[k * step + j];
            out[j] = sum;
        }
    });
}

/// The inner product of two vectors of one size, in double precision.
template <Real T>
double precise_dot(const VectorView<T>& a, const VectorView<T>& b) {
    eigen_assert(a.size() == b.size());
    double sum = 0;
    with_simd<double>([&]<class S>(S) NNC_INLINE { sum = dot<S>(a.data(), b.data(), a.size()); });
    return sum;
}

/// The same over all the cells of two matrices of one shape.
template <Real T>
double precise_dot(const Matrix<T>& a, const Matrix<T>& b) {
    Vector<double> sums(a.rows());
    each_row(a, [&](Index i) { sums[i] = precise_dot(view_row(a, i), view_row(b, i)); });
    return sums.sum();
}

template <Real T>
double precise_length(const VectorView<T>& vector) {
    return std::sqrt(precise_dot(vector, vector));
}

}  // namespace nnc::detail
