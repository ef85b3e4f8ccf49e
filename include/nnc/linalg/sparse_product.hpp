#pragma once

#include <algorithm>
#include <cstdint>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/linalg/sparse.hpp>
#include <numeric>
#include <vector>

namespace nnc {

/// The transpose of the first `rows` rows.
template <Real T>
SparseRows<T> transpose_top(const SparseRows<T>& matrix, Index rows) {
    const Index entries = at(matrix.starts, rows);
    SparseRows<T> turned{rows, std::vector<Index>(as_size(matrix.cols + 1)),
                         std::vector<std::uint32_t>(as_size(entries)), std::vector<T>(as_size(entries))};
    for (Index e = 0; e < entries; ++e) ++turned.starts[at(matrix.columns, e) + 1];
    std::partial_sum(turned.starts.begin(), turned.starts.end(), turned.starts.begin());
    // A band of columns at a time, so that the places being written stay in cache.
    const Index band = std::max<Index>(512, matrix.cols / 64);
    parallel_blocks(matrix.cols, band, [&](Index first, Index width) {
        std::vector<Index> next(turned.starts.begin() + first, turned.starts.begin() + first + width);
        for (Index i = 0; i < rows; ++i) {
            const auto columns = matrix.columns_of(i);
            Index e = std::lower_bound(columns.begin(), columns.end(), first) - columns.begin();
            for (; e < std::ssize(columns) && at(columns, e) < first + width; ++e) {
                const Index place = at(next, at(columns, e) - first)++;
                at(turned.columns, place) = static_cast<std::uint32_t>(i);
                at(turned.values, place) = matrix.values_of(i)[as_size(e)];
            }
        }
    });
    return turned;
}

/// `scale` times the first `rows` rows of a, times b, in the precision of b and the same at any thread count.
template <Real T, Real Work>
Matrix<Work> multiply_top(const SparseRows<T>& a, Index rows, const Matrix<Work>& b, Work scale = 1) {
    require(a.cols == b.rows(), "cannot multiply ", rows, " x ", a.cols, " by ", b.rows(), " x ", b.cols());
    // A strip of b is as wide as the sums that stay in registers.
    constexpr int lanes = Eigen::internal::packet_traits<Work>::size;
    constexpr int width = (lanes == 16 ? 3 : 6) * lanes;
    using Sums = Eigen::Array<Work, 1, width>;
    Matrix<Work> out(rows, b.cols()), strip = Matrix<Work>::Zero(b.rows(), width);
    for (Index j = 0; j < b.cols(); j += width) {
        const Index used = std::min<Index>(width, b.cols() - j);
        strip.leftCols(used) = scale * b.middleCols(j, used);
        parallel_blocks(rows, 128, [&](Index first, Index count) {
            const Work* cells = strip.data();
            const auto term = [&](Index e) {
                return static_cast<Work>(at(a.values, e)) *
                       Eigen::Map<const Sums>(cells + Index{at(a.columns, e)} * width);
            };
            for (Index i = first; i < first + count; ++i) {
                Sums even = Sums::Zero(), odd = Sums::Zero();
                Index e = at(a.starts, i);
                const Index end = at(a.starts, i + 1);
                for (; e + 1 < end; e += 2) {
                    even += term(e);
                    odd += term(e + 1);
                }
                if (e < end) even += term(e);
                const Sums sums = even + odd;
                std::copy_n(sums.data(), used, &out(i, j));
            }
        });
    }
    return out;
}

}  // namespace nnc
