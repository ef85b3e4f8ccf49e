#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <numeric>
#include <vector>

namespace nnc::detail {

/// Finds every item whose cosine with a query may reach that query's floor, in single precision.
///
/// A unit vector is split into a head and a tail, and cos <= head.head + |tail| |tail|. One thin matrix product gives
/// that bound for all pairs. Where the dimensions come in order of weight it rules out nearly all of them, and the
/// tails are multiplied for the rest alone.
template <Real T>
class CosineScreen {
public:
    static constexpr Index tile = 384;
    static constexpr float finished = std::numeric_limits<float>::infinity();

    explicit CosineScreen(const Matrix<T>& items)
        : head_(head_size(items)), heads_(as_size(block_count(items.rows(), tile))), tails_(heads_.size()) {
        parallel_blocks(items.rows(), tile, [&](Index first, Index count) {
            const Matrix<float> split = split_rows(items, first, count);
            at(heads_, first / tile) = split.leftCols(head_ + 1).transpose();
            at(tails_, first / tile) = split.rightCols(split.cols() - head_);
        });
    }

    Index tiles() const { return std::ssize(heads_); }

    /// A screened cosine is never further than this from the true one.
    float slack() const { return slack_for(tails_.empty() ? 0 : head_ + tails_.front().cols()); }

    /// For the queries from row `first`, one for each of `floors`, calls visit(position in floors, item, cosine) on
    /// each item of these tiles whose screened cosine reaches the floor. The visitor may raise that floor, up to
    /// `finished`.
    template <class Visit>
    void scan(const Matrix<T>& queries, Index first, std::vector<float>& floors, Index first_tile, Index tile_count,
              const Visit& visit) const {
        Matrix<float> split = split_rows(queries, first, std::ssize(floors));
        Matrix<float> heads = split.leftCols(head_ + 1), tails = split.rightCols(split.cols() - head_);
        tails.col(0) *= -1;  // So that adding the tails' product takes the bound back out.
        std::vector<Index> live(floors.size()), crowded;
        std::iota(live.begin(), live.end(), Index{0});
        Matrix<float> scores = Matrix<float>::Zero(heads.rows(), tile);
        Flags flags{};
        for (Index t = first_tile; t < first_tile + tile_count; ++t) {
            drop_finished(floors, live, heads);
            const Matrix<float>& items = at(tails_, t);
            const Index count = std::ssize(live), width = items.rows();
            if (count == 1) {
                scores.row(0).head(width).noalias() = view_row(heads, 0) * at(heads_, t);
            } else {
                multiply_into(scores.topLeftCorner(count, width), heads.topRows(count), at(heads_, t));
            }
            const auto offer = [&](Index query, Index j, float cosine) {
                if (cosine >= at(floors, query)) visit(query, t * tile + j, cosine);
            };
            crowded.clear();
            for (Index row = 0; row < count; ++row) {
                const Index query = at(live, row);
                const Index passed = mark(&scores(row, 0), at(floors, query), flags);
                if (passed > tile / 10 && count >= 16) {
                    scores.row(std::ssize(crowded)) = scores.row(row);
                    split.row(std::ssize(crowded)).head(tails.cols()) = tails.row(query);
                    crowded.push_back(query);
                } else if (passed > 0) {
                    each_marked(flags, width, [&](Index j) {
                        offer(query, j, scores(row, j) + view_row(tails, query).dot(view_row(items, j)));
                    });
                }
            }
            multiply_add(scores.topLeftCorner(std::ssize(crowded), width),
                         split.topLeftCorner(std::ssize(crowded), tails.cols()), items.transpose());
            for (Index row = 0; row < std::ssize(crowded); ++row) {
                if (mark(&scores(row, 0), at(floors, at(crowded, row)), flags) == 0) continue;
                each_marked(flags, width, [&](Index j) { offer(at(crowded, row), j, scores(row, j)); });
            }
        }
    }

private:
    using Flags = std::array<unsigned char, tile>;

    static float slack_for(Index terms) {
        return static_cast<float>(terms + 16) * std::numeric_limits<float>::epsilon();
    }

    /// Enough leading dimensions to hold most of the length of a sample of the items, but at most a third.
    static Index head_size(const Matrix<T>& items) {
        Vector<double> weight = Vector<double>::Zero(items.cols());
        for (Index i = 0; i < items.rows(); i += 1 + items.rows() / 500) {
            weight += Vector<double>(items.row(i).template cast<double>()).normalized().cwiseAbs2();
        }
        Index size = 0;
        for (double rest = 0.7 * weight.sum(); rest > 0 && 3 * size < items.cols();) rest -= weight[size++];
        return size;
    }

    /// Each row at unit length, as its head, the length of its tail, and its tail.
    Matrix<float> split_rows(const Matrix<T>& rows, Index first, Index count) const {
        const Index tail = rows.cols() - head_;
        Matrix<float> split(count, rows.cols() + 1);
        Vector<T> unit;
        for (Index i = 0; i < count; ++i) {
            const auto row = view_row(rows, first + i);
            require(all_finite(row), "a cosine needs finite vectors, but row ", first + i, " is not");
            const T largest = row.size() > 0 ? row.cwiseAbs().maxCoeff() : 0;
            unit = row / (largest > 0 ? largest : 1);
            unit.normalize();
            split.row(i).head(head_) = unit.head(head_).template cast<float>();
            split(i, head_) = static_cast<float>(unit.tail(tail).norm());
            split.row(i).tail(tail) = unit.tail(tail).template cast<float>();
        }
        return split;
    }

    static void drop_finished(const std::vector<float>& floors, std::vector<Index>& live, Matrix<float>& heads) {
        for (Index row = std::ssize(live) - 1; row >= 0; --row) {
            if (at(floors, at(live, row)) != finished) continue;
            heads.row(row) = heads.row(std::ssize(live) - 1);
            at(live, row) = live.back();
            live.pop_back();
        }
    }

    // A fixed length and no aliasing let the compiler vectorise this.
    static Index mark(const float* __restrict scores, float floor, Flags& __restrict flags) {
        unsigned short passed = 0;
        for (std::size_t j = 0; j < tile; ++j) flags[j] = scores[j] >= floor ? 1 : 0;
        for (const unsigned char flag : flags) passed = static_cast<unsigned short>(passed + flag);
        return passed;
    }

    template <class Visit>
    static void each_marked(const Flags& flags, Index width, const Visit& visit) {
        for (Index j = 0; j < width; ++j) {
            const void* next = std::memchr(flags.data() + j, 1, as_size(width - j));
            if (next == nullptr) return;
            j = static_cast<const unsigned char*>(next) - flags.data();
            visit(j);
        }
    }

    Index head_;
    std::vector<Matrix<float>> heads_;  // For each tile, a column an item.
    std::vector<Matrix<float>> tails_;  // A row an item.
};

}  // namespace nnc::detail
