#pragma once

#include <cstddef>
#include <memory>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace nnc::detail {

/// A matrix of unset cells that is about to be filled. Page faults are most of the cost of filling fresh memory, so a
/// large one asks for huge pages, as NumPy does.
template <class T>
Matrix<T> fresh_matrix(Index rows, Index cols) {
    Matrix<T> matrix(rows, cols);
#ifdef __linux__
    constexpr std::size_t huge_page = 1U << 21U;
    void* start = matrix.data();
    std::size_t size = as_size(matrix.size()) * sizeof(T);
    if (std::align(huge_page, huge_page, start, size) != nullptr) madvise(start, size, MADV_HUGEPAGE);
#endif
    return matrix;
}

/// A fresh matrix of zeros, whose pages the threads touch side by side.
template <class T>
Matrix<T> zero_matrix(Index rows, Index cols) {
    auto matrix = fresh_matrix<T>(rows, cols);
    each_row(matrix, [&](Index i) { matrix.row(i).setZero(); });
    return matrix;
}

/// Unset cells from the start of a cache line. Packets that straddle two lines would slow a kernel's every step, and
/// Eigen aligns only to the compiler's width.
template <class T>
class AlignedCells {
public:
    explicit AlignedCells(Index count) : room_(fresh_matrix<T>(1, count + Index{line / sizeof(T)})) {}

    T* data() {
        void* start = room_.data();
        std::size_t space = line;
        return static_cast<T*>(std::align(line, 0, start, space));
    }

private:
    static constexpr std::size_t line = 64;
    Matrix<T> room_;
};

}  // namespace nnc::detail
