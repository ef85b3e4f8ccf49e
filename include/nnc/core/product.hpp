#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/memory.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product_kernel.hpp>
#include <type_traits>

// Threaded matrix products whose every bit is the same at any thread count. A factor is anything with storage: a
// matrix, a map, a block or a transpose.
namespace nnc {
namespace detail {

template <class M>
auto strided(M& m) {
    using Cell = std::remove_pointer_t<decltype(m.data())>;
    return Strided<Cell>{m.data(), m.rows(), m.cols(), m.rowStride(), m.colStride()};
}

template <Real T>
void product(Strided<T> c, Strided<const T> a, Strided<const T> b, T scale, bool add) {
    require(a.cols == b.rows && c.rows == a.rows && c.cols == b.cols, "cannot multiply ", a.rows, " x ", a.cols, " by ",
            b.rows, " x ", b.cols, " into ", c.rows, " x ", c.cols);
    if (c.rows == 0 || c.cols == 0) return;
    require(c.col_step == 1 || c.cols == 1, "the rows of a product must be contiguous");
    for (Index i = 0; a.cols == 0 && !add && i < c.rows; ++i) std::fill_n(&c(i, 0), c.cols, T{0});
    if (a.cols == 0) return;

    // Below this many multiplications a share is not worth a thread.
    constexpr Index least_share = 1'500'000;
    using Kernel = ProductKernel<T>;
    const Index work = c.rows * a.cols * std::max(c.cols, Kernel::lanes);
    const Index shares = std::clamp<Index>(work / least_share, 1, ThreadLimit::current());
    const auto share = [&](Index count, Index unit) { return block_count(count, shares * unit) * unit; };
    if (c.rows >= c.cols) {
        parallel_blocks(c.rows, std::min<Index>(share(c.rows, Kernel::tile_rows), 1024), [&](Index i, Index n) {
            Kernel::run(c.block(i, 0, n, c.cols), a.block(i, 0, n, a.cols), b, scale, add);
        });
    } else {
        parallel_blocks(c.cols, share(c.cols, Kernel::tile_cols), [&](Index j, Index n) {
            Kernel::run(c.block(0, j, c.rows, n), a, b.block(0, j, b.rows, n), scale, add);
        });
    }
}

}  // namespace detail

/// out = a b, into a row-major matrix or block of the right size that overlaps neither factor.
template <class Out, class A, class B>
void multiply_into(Out&& out, const A& a, const B& b) {
    detail::product<typename A::Scalar>(detail::strided(out), detail::strided(a), detail::strided(b), 1, false);
}

/// out += scale a b.
template <class Out, class A, class B>
void multiply_add(Out&& out, const A& a, const B& b, typename A::Scalar scale = 1) {
    detail::product<typename A::Scalar>(detail::strided(out), detail::strided(a), detail::strided(b), scale, true);
}

template <class A, class B>
Matrix<typename A::Scalar> multiply(const A& a, const B& b) {
    auto out = fresh_matrix<typename A::Scalar>(a.rows(), b.cols());
    multiply_into(out, a, b);
    return out;
}

/// a b when it is known to be symmetric, at about half the cost.
template <class A, class B>
Matrix<typename A::Scalar> multiply_symmetric(const A& a, const B& b) {
    using T = typename A::Scalar;
    const Index size = a.rows();
    require(size == b.cols(), "a symmetric product must be square, but is ", size, " x ", b.cols());
    auto out = fresh_matrix<T>(size, size);
    const Index band = size > 1500 ? detail::ProductKernel<T>::panel_cols : 96;
    parallel_blocks(size, band, [&](Index j, Index n) {
        const Index below = size - j - n;
        multiply_into(out.block(j, j, n + below, n), a.bottomRows(n + below), b.middleCols(j, n));
        for (Index i = j; i < size; ++i) {
            for (Index k = j; k < std::min(i, j + n); ++k) out(k, i) = out(i, k);
        }
    });
    return out;
}

/// a' a, the inner products of the columns. For those of the rows, pass the transpose.
template <class A>
Matrix<typename A::Scalar> gram(const A& a) {
    return multiply_symmetric(a.transpose(), a);
}

}  // namespace nnc
