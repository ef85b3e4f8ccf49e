#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/detail/product_kernel.hpp>
#include <nnc/detail/vector_product.hpp>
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

/// Runs the product, on several threads if it is large.
template <Real T>
void share_out(const Product<T>& job) {
    const auto& c = job.c;
    const auto &a = job.a, &b = job.b;
    require(a.cols == b.rows && c.rows == a.rows && c.cols == b.cols, "cannot multiply ", a.rows, " x ", a.cols, " by ",
            b.rows, " x ", b.cols, " into ", c.rows, " x ", c.cols);
    if (c.rows == 0 || c.cols == 0) return;
    require(c.col_step == 1 || c.cols == 1, "the rows of a product must be contiguous");
    for (Index i = 0; a.cols == 0 && !job.add && i < c.rows; ++i) std::fill_n(&c(i, 0), c.cols, T{0});
    if (a.cols == 0) return;

    // Below this many multiplications a part is not worth a thread.
    constexpr Index least_work = 1'500'000;
    constexpr Index most_rows = 1024;  // Of one task.
    using S = WidestSimd<T>;
    const Index work = c.rows * a.cols * std::max(c.cols, S::lanes);
    const Index threads = std::clamp<Index>(work / least_work, 1, ThreadLimit::current());
    if (threads == 1 && c.rows <= most_rows) return job.run();
    // The size of each of so many parts, rounded up to a multiple of `unit`.
    const auto part_size = [](Index count, Index parts, Index unit) { return block_count(count, parts * unit) * unit; };
    const Index rows = c.rows, cols = c.cols;
    if (job.reach < cols) {
        // The bands of a triangle shrink, so taking them in order keeps the threads level.
        const Index band = std::min(part_size(cols, 3 * threads - 2, 3 * S::lanes), Product<T>::panel_cols);
        parallel_blocks(cols, band, [&](Index j, Index n) { job.block(j, j, rows - j, n).run(); });
    } else if (rows >= cols) {
        const Index height = part_size(rows, threads * block_count(rows, threads * most_rows), S::tile_rows);
        parallel_blocks(rows, height, [&](Index i, Index n) { job.block(i, 0, n, cols).run(); });
    } else {
        parallel_blocks(cols, part_size(cols, threads, S::lanes),
                        [&](Index j, Index n) { job.block(0, j, rows, n).run(); });
    }
}

/// Sets the lower triangle of out to that of scale a b, or adds to it. Some cells above the diagonal change too.
template <class Out, class A, class B>
void lower_product(Out&& out, const A& a, const B& b, typename A::Scalar scale, bool add) {
    require(a.rows() == b.cols(), "a symmetric product must be square, but is ", a.rows(), " x ", b.cols());
    share_out<typename A::Scalar>({strided(out), strided(a), strided(b), scale, add, 0});
}

/// Copies the lower triangle onto the upper.
template <Real T>
void mirror_lower(Matrix<T>& square) {
    square.template triangularView<Eigen::StrictlyUpper>() = square.transpose();
}

/// out = a b, into a row-major matrix or block of the right size that overlaps neither factor.
template <class Out, class A, class B>
void multiply_into(Out&& out, const A& a, const B& b) {
    share_out<typename A::Scalar>({strided(out), strided(a), strided(b)});
}

/// out += scale a b.
template <class Out, class A, class B>
void multiply_add(Out&& out, const A& a, const B& b, typename A::Scalar scale = 1) {
    share_out<typename A::Scalar>({strided(out), strided(a), strided(b), scale, true});
}

/// a b when it is known to be symmetric, at about half the cost.
template <class A, class B>
Matrix<typename A::Scalar> multiply_symmetric(const A& a, const B& b) {
    auto out = fresh_matrix<typename A::Scalar>(a.rows(), a.rows());
    lower_product(out, a, b, 1, false);
    mirror_lower(out);
    return out;
}

}  // namespace detail

/// The product a b.
template <class A, class B>
Matrix<typename A::Scalar> multiply(const A& a, const B& b) {
    auto out = detail::fresh_matrix<typename A::Scalar>(a.rows(), b.cols());
    detail::multiply_into(out, a, b);
    return out;
}

/// a' a, the inner products of the columns. For those of the rows, pass the transpose.
template <class A>
Matrix<typename A::Scalar> gram(const A& a) {
    return detail::multiply_symmetric(a.transpose(), a);
}

/// The rows scaled to length 1. A zero row stays zero.
template <Real T>
Matrix<T> unit_rows(Matrix<T> rows) {
    detail::each_row(rows, [&](Index i) {
        const double length = detail::precise_length(view_row(rows, i));
        if (length > 0) rows.row(i) /= static_cast<T>(length);
    });
    return rows;
}

}  // namespace nnc
