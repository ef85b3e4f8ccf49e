#pragma once

#include <algorithm>
#include <cstdint>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/detail/simd.hpp>
#include <nnc/linalg/sparse.hpp>
#include <numeric>
#include <vector>

namespace nnc::detail {

/// The transpose of the first `rows` rows.
template <Real T>
SparseRows<T> transpose_top(const SparseRows<T>& matrix, Index rows) {
    const Index entries = at(matrix.starts, rows);
    SparseRows<T> transposed{rows, std::vector<Index>(as_size(matrix.cols + 1)),
                             std::vector<std::uint32_t>(as_size(entries)), std::vector<T>(as_size(entries))};
    for (Index e = 0; e < entries; ++e) ++transposed.starts[at(matrix.columns, e) + 1];
    std::partial_sum(transposed.starts.begin(), transposed.starts.end(), transposed.starts.begin());
    // A band of columns at a time, so that the places being written stay in cache.
    const Index band = std::max<Index>(512, matrix.cols / 64);
    parallel_blocks(matrix.cols, band, [&](Index first, Index width) {
        std::vector<Index> next(transposed.starts.begin() + first, transposed.starts.begin() + first + width);
        for (Index i = 0; i < rows; ++i) {
            const auto columns = matrix.columns_of(i);
            Index e = std::lower_bound(columns.begin(), columns.end(), first) - columns.begin();
            for (; e < std::ssize(columns) && at(columns, e) < first + width; ++e) {
                const Index place = at(next, at(columns, e) - first)++;
                at(transposed.columns, place) = static_cast<std::uint32_t>(i);
                at(transposed.values, place) = matrix.values_of(i)[as_size(e)];
            }
        }
    });
    return transposed;
}

/// The columns of a dense factor that one pass over a sparse matrix serves: as many as stay in registers.
template <Real T>
constexpr Index sparse_strip = 3 * WidestSimd<T>::lanes;

/// Adds some rows of a, times a strip, to `sums`. A band of the strip at a time, so that it stays in a core's cache.
template <Real T, Real Work>
void add_sparse_rows(const SparseRows<T>& a, Index first, const Work* strip, Matrix<Work>& sums) {
    constexpr Index width = sparse_strip<Work>;
    constexpr Index per_line = 16, prefetched = 16 * per_line;  // In entries.
    std::vector<Index> next(a.starts.begin() + first, a.starts.begin() + first + sums.rows());
    const Index per_row = (at(a.starts, first + sums.rows()) - next.front()) / sums.rows();
    const Index band = std::max<Index>(2048, a.cols / (1 + per_row / 64));
    with_simd<Work>([&]<class S>(S) NNC_INLINE {
        const std::uint32_t* const columns = a.columns.data();
        const T* const values = a.values.data();
        for (Index limit = band; limit < a.cols + band; limit += band) {
            for (Index i = 0; i < sums.rows(); ++i) {
                // The processor cannot foresee where the next row's band starts.
                const Index ahead = at(next, std::min(i + 1, sums.rows() - 1));
                for (Index e = ahead, end = std::min(ahead + prefetched, a.entries()); e < end; e += per_line) {
                    __builtin_prefetch(columns + e);
                    __builtin_prefetch(values + e);
                }
                Tile<S, 1, width / S::lanes> part;
                part.clear();
                Index e = at(next, i);
                for (const Index end = at(a.starts, first + i + 1); e < end && columns[e] < limit; ++e) {
                    part.add([&](Index) NNC_INLINE { return static_cast<Work>(values[e]); },
                             strip + columns[e] * width);
                }
                at(next, i) = e;
                part.add([](Index) NNC_INLINE { return Work{1}; }, &sums(i, 0));
                part.store(&sums(i, 0), 0);
            }
        }
    });
}

/// `scale` times the first `rows` rows of a, times b, in the precision of b and the same at any thread count.
template <Real T, Real Work>
Matrix<Work> multiply_top(const SparseRows<T>& a, Index rows, const Matrix<Work>& b, Work scale = 1) {
    require(a.cols == b.rows(), "cannot multiply ", rows, " x ", a.cols, " by ", b.rows(), " x ", b.cols());
    constexpr Index width = sparse_strip<Work>;
    auto out = fresh_matrix<Work>(rows, b.cols());
    AlignedCells<Work> room(b.rows() * width);
    Eigen::Map<Matrix<Work>> strip(room.data(), b.rows(), width);
    for (Index j = 0; j < b.cols(); j += width) {
        const Index used = std::min(width, b.cols() - j);
        strip.leftCols(used) = scale * b.middleCols(j, used);
        strip.rightCols(width - used).setZero();
        parallel_blocks(rows, 256, [&](Index first, Index count) {
            Matrix<Work> sums = Matrix<Work>::Zero(count, width);
            add_sparse_rows(a, first, strip.data(), sums);
            out.block(first, j, count, used) = sums.leftCols(used);
        });
    }
    return out;
}

}  // namespace nnc::detail
