#pragma once

#include <algorithm>
#include <bit>
#include <nnc/core/matrix.hpp>
#include <nnc/core/memory.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/core/simd.hpp>
#include <utility>
#include <vector>

// Products with scale (X - mean), which is never held whole.
namespace nnc::detail {

template <Real T, Real Work>
struct Centred {
    const Matrix<T>& x;
    Vector<Work> mean;
    Work scale = 1;
    bool wide = x.rows() < x.cols();
    Index size = std::min(x.rows(), x.cols()), longer = std::max(x.rows(), x.cols());

    /// A panel of the matrix, turned if need be to have `size` rows.
    using Slice = Eigen::Map<const Matrix<Work>, 0, Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>>;

    /// Calls visit(position, slice) for panels that cut this stretch of the longer side.
    template <class Visit>
    void for_slices(Index first, Index end, const Visit& visit) const {
        Matrix<Work> panel;
        for (constexpr Index step = 3 * Product<Work>::depth; first < end; first += step) {
            const Index length = std::min(step, end - first);
            panel.resize(wide ? size : length, wide ? length : size);
            fill(panel, wide ? 0 : first, wide ? first : 0);
            visit(first,
                  wide ? Slice(panel.data(), size, length, {length, 1}) : Slice(panel.data(), size, length, {1, size}));
        }
    }

    /// This matrix times `right`.
    template <class Right>
    Matrix<Work> times(const Right& right) const {
        auto out = fresh_matrix<Work>(x.rows(), right.cols());
        if (wide) {
            out.setZero();
            for_slices(0, longer, [&](Index j, const Slice& slice) {
                multiply_add(out, slice, right.middleRows(j, slice.cols()));
            });
            return out;
        }
        in_parts([&](Index, Index first, Index end) {
            for_slices(first, end, [&](Index i, const Slice& slice) {
                multiply_into(out.middleRows(i, slice.cols()), slice.transpose(), right);
            });
        });
        return out;
    }

    /// The smaller of the two Gram matrices.
    Matrix<Work> gram(const Progress& progress) const {
        std::vector<Matrix<Work>> sums(as_size(parts()));
        in_parts([&](Index part, Index first, Index end) {
            at(sums, part) = fresh_matrix<Work>(size, size);
            at(sums, part).setZero();
            for_slices(first, end, [&](Index position, const Slice& slice) {
                if (part == 0)
                    progress("comparing the vectors", static_cast<double>(position) / static_cast<double>(end));
                lower_product(at(sums, part), slice, slice.transpose(), 1, true);
            });
        });
        for (Index part = 1; part < parts(); ++part) sums.front() += at(sums, part);
        mirror_lower(sums.front());
        return std::move(sums.front());
    }

private:
    /// The products of a narrow matrix are too small to share, so its threads take whole stretches. Their number
    /// depends on the shape alone.
    Index parts() const {
        if (size > 1024) return 1;
        return static_cast<Index>(std::bit_floor(as_size(std::clamp<Index>(longer / (6 * size + 320), 1, 16))));
    }

    template <class Task>
    void in_parts(const Task& task) const {
        const Index count = parts();
        parallel_for(count, [&](Index part) { task(part, longer * part / count, longer * (part + 1) / count); });
    }

    void fill(Matrix<Work>& panel, Index row, Index col) const {
        parallel_blocks(panel.rows(), 1 + 65'536 / panel.cols(), [&](Index top, Index height) {
            with_simd<Work>([&, width = panel.cols(), factor = scale, centre = mean.data() + col]<class S>(S)
                                NNC_INLINE {
                                    for (Index i = top; i < top + height; ++i) {
                                        const T* const cells = &x(row + i, col);
                                        Work* const out = &panel(i, 0);
                                        Index j = 0;
                                        for (; j + S::lanes <= width; j += S::lanes) {
                                            typename S::Packet packet;
                                            S::load(packet, cells + j);
                                            S::add(packet, Work{-1}, centre + j);
                                            S::store(factor * packet, out + j);
                                        }
                                        for (; j < width; ++j) out[j] = factor * (cells[j] - centre[j]);
                                    }
                                });
        });
    }
};

}  // namespace nnc::detail
