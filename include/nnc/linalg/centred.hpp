#pragma once

#include <algorithm>
#include <bit>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/detail/memory.hpp>
#include <utility>
#include <vector>

namespace nnc::detail {

/// The matrix scale (X - mean), as `singular_vectors` asks for it. X may fill most of the memory, so this is formed
/// only a slice at a time, cut across its longer side.
template <Real T, Real Work>
struct Centred {
    const Matrix<T>& x;
    Vector<Work> mean;
    Work scale = 1;
    bool wide = x.rows() < x.cols();
    Index size = std::min(x.rows(), x.cols()), longer = std::max(x.rows(), x.cols());
    Matrix<Work> gram{};  ///< The smaller of the two Gram matrices, once formed.

    /// This matrix times `right`.
    template <class Right>
    Matrix<Work> times(const Right& right) const {
        Matrix<Work> out = Matrix<Work>::Zero(x.rows(), right.cols());
        for_slices(0, longer, [&](Index first, const Slice& slice) {
            if (wide) return multiply_add(out, slice, right.middleRows(first, slice.cols()));
            multiply_into(out.middleRows(first, slice.cols()), slice.transpose(), right);
        });
        return out;
    }

    /// `weights` times this matrix, which is wide.
    Matrix<Work> combine(const Matrix<Work>& weights) const {
        auto out = fresh_matrix<Work>(weights.rows(), longer);
        for_slices(0, longer, [&](Index first, const Slice& slice) {
            multiply_into(out.middleCols(first, slice.cols()), weights, slice);
        });
        return out;
    }

    /// The smaller Gram matrix times the block.
    Matrix<Work> square(const Matrix<Work>& block) const {
        if (gram.size() > 0) return multiply(gram, block);
        Matrix<Work> out = Matrix<Work>::Zero(size, block.cols());
        for_slices(0, longer,
                   [&](Index, const Slice& slice) { multiply_add(out, slice, multiply(slice.transpose(), block)); });
        return out;
    }

    void form_gram(const Progress& progress) {
        // A narrow matrix's products are too small to share, so threads take whole parts. The shape alone sets them.
        const Index most_parts = size > 1024 ? 1 : std::clamp<Index>(longer / (6 * size + 320), 1, 16);
        const auto parts = static_cast<Index>(std::bit_floor(as_size(most_parts)));
        std::vector<Matrix<Work>> sums(as_size(parts), Matrix<Work>::Zero(size, size));
        parallel_for(parts, [&](Index part) {
            const Index end = longer * (part + 1) / parts;
            for_slices(longer * part / parts, end, [&](Index first, const Slice& slice) {
                if (part == 0) progress("comparing the vectors", static_cast<double>(first) / static_cast<double>(end));
                lower_product(at(sums, part), slice, slice.transpose(), 1, true);
            });
        });
        gram = std::move(sums.front());
        for (Index part = 1; part < parts; ++part) gram += at(sums, part);
        mirror_lower(gram);
    }

private:
    /// Some rows or columns, turned if need be to have `size` rows.
    using Slice = Eigen::Map<const Matrix<Work>, 0, Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>>;

    /// Calls visit(position, slice) in order, over this stretch of the longer side.
    template <class Visit>
    void for_slices(Index first, Index end, const Visit& visit) const {
        constexpr Index step = 3 * Product<Work>::depth;
        for (Matrix<Work> cells; first < end; first += step) {
            const Index length = std::min(step, end - first);
            const Index top = wide ? 0 : first, left = wide ? first : 0;
            cells.resize(wide ? size : length, wide ? length : size);
            each_row(cells, [&](Index i) {
                const auto row = view_row(x, top + i).segment(left, cells.cols()).template cast<Work>();
                cells.row(i) = scale * (row - mean.segment(left, cells.cols()));
            });
            visit(first, Slice(cells.data(), size, length, {wide ? length : 1, wide ? 1 : size}));
        }
    }
};

}  // namespace nnc::detail
