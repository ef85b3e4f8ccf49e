#pragma once

#include <algorithm>
#include <bit>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/detail/simd.hpp>
#include <utility>
#include <vector>

// Products with scale (X - mean), which is formed a slice at a time.
namespace nnc::detail {

template <Real T, Real Work>
struct Centred {
    const Matrix<T>& x;
    Vector<Work> mean = Vector<Work>::Zero(x.cols());
    Work scale = 1;
    bool wide = x.rows() < x.cols();
    Index size = std::min(x.rows(), x.cols()), longer = std::max(x.rows(), x.cols());

    /// A panel of the matrix, turned if need be to have `size` rows.
    using Slice = Eigen::Map<const Matrix<Work>, 0, Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>>;

    Matrix<Work> whole() const {
        auto cells = fresh_matrix<Work>(x.rows(), x.cols());
        fill(cells, 0, 0);
        return cells;
    }

    /// Calls visit(position, slice) in order, for panels that cut this stretch of the longer side.
    template <class Visit>
    void for_slices(Index first, Index end, const Visit& visit) const {
        Matrix<Work> panel;
        // A thread that works alone on long rows takes fewer, so that they stay near its cache.
        const Index step = (parts() > 1 && as_size(size) * sizeof(Work) > 2048 ? 1 : 3) * Product<Work>::depth;
        for (; first < end; first += step) {
            const Index length = std::min(step, end - first);
            panel.resize(wide ? size : length, wide ? length : size);
            fill(panel, wide ? 0 : first, wide ? first : 0);
            visit(first,
                  wide ? Slice(panel.data(), size, length, {length, 1}) : Slice(panel.data(), size, length, {1, size}));
        }
    }

    /// Calls visit(part, position, slice) for all the panels, with several parts at once.
    template <class Visit>
    void share_slices(const Visit& visit) const {
        const Index count = parts();
        parallel_for(count, [&](Index part) {
            for_slices(longer * part / count, longer * (part + 1) / count,
                       [&](Index position, const Slice& slice) { visit(part, position, slice); });
        });
    }

    /// This matrix times `right`.
    template <class Right>
    Matrix<Work> times(const Right& right) const {
        if (size == 0) return Matrix<Work>::Zero(x.rows(), right.cols());
        if (wide) {
            return sum_slices(right.cols(), [&](Matrix<Work>& sum, Index j, const Slice& slice) {
                multiply_add(sum, slice, right.middleRows(j, slice.cols()));
            });
        }
        auto out = fresh_matrix<Work>(x.rows(), right.cols());
        share_slices([&](Index, Index i, const Slice& slice) {
            multiply_into(out.middleRows(i, slice.cols()), slice.transpose(), right);
        });
        return out;
    }

    /// `weights` times this matrix, which is wide.
    Matrix<Work> combine(const Matrix<Work>& weights) const {
        auto out = fresh_matrix<Work>(weights.rows(), longer);
        share_slices([&](Index, Index j, const Slice& slice) {
            multiply_into(out.middleCols(j, slice.cols()), weights, slice);
        });
        return out;
    }

    /// The transpose of this matrix, which is not wide, times the other.
    Matrix<Work> against(const Centred& other) const {
        return sum_slices(other.x.cols(), [&](Matrix<Work>& sum, Index i, const Slice& slice) {
            Matrix<Work> panel(slice.cols(), sum.cols());
            other.fill(panel, i, 0);
            multiply_add(sum, slice, panel);
        });
    }

    /// The smaller of the two Gram matrices.
    Matrix<Work> gram(const Progress& progress = {}) const {
        const Index first_part = longer / parts();
        Matrix<Work> lower = sum_slices(size, [&](Matrix<Work>& sum, Index position, const Slice& slice) {
            const double done = static_cast<double>(position) / static_cast<double>(first_part);
            if (done < 1) progress("comparing the vectors", done);
            lower_product(sum, slice, slice.transpose(), 1, true);
        });
        mirror_lower(lower);
        return lower;
    }

private:
    /// The products of a narrow matrix are too small to share, so its threads take whole stretches. Their number
    /// depends on the shape alone.
    Index parts() const {
        if (size > 1024) return 1;
        return static_cast<Index>(std::bit_floor(as_size(std::clamp<Index>(longer / (6 * size + 320), 1, 16))));
    }

    /// A matrix of `size` rows, to which add(sum, position, slice) has added each slice's share.
    template <class Add>
    Matrix<Work> sum_slices(Index cols, const Add& add) const {
        std::vector<Matrix<Work>> sums(as_size(parts()));
        share_slices([&](Index part, Index position, const Slice& slice) {
            Matrix<Work>& sum = at(sums, part);
            if (sum.rows() == 0) sum = zero_matrix<Work>(size, cols);
            add(sum, position, slice);
        });
        for (Index part = 1; part < std::ssize(sums); ++part) sums.front() += at(sums, part);
        return std::move(sums.front());
    }

    void fill(Matrix<Work>& panel, Index row, Index col) const {
        parallel_blocks(panel.rows(), 1 + 65'536 / (panel.cols() + 1), [&](Index top, Index height) {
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
