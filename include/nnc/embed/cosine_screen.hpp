#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/detail/simd.hpp>
#include <numeric>
#include <vector>

namespace nnc::detail {

/// Finds every item whose cosine with a query may reach that query's floor, in single precision.
///
/// For unit vectors cut in two, cos <= head.head + |tail| |tail|. A few queries are multiplied by a panel of items
/// stage by stage, with the sums held in registers, until this bound has ruled out all but a few packets of items.
/// Those go on alone. Where the dimensions come in order of weight, most of the arithmetic is never done.
template <Real T>
class CosineScreen {
    static constexpr Index group = WidestSimd<float>::tile_rows;
    static constexpr Index panel = 3 * WidestSimd<float>::lanes;

public:
    static constexpr Index tile = 4 * panel;  ///< Items that stay in the cache while all queries pass.
    static constexpr float finished = std::numeric_limits<float>::infinity();

    explicit CosineScreen(const Matrix<T>& items)
        : items_(items.rows()),
          stages_(block_count(items.cols(), std::max<Index>(60, items.cols() / 16))),
          stage_(4 * block_count(items.cols(), 4 * std::max<Index>(stages_, 1))),
          panels_(fresh_matrix<float>(block_count(items_, panel), stages_ * (stage_ + 1) * panel)) {
        require(items.cols() > 0, "a cosine needs at least 1 dimension");
        each_row(panels_, [&](Index p) {
            const Matrix<float> rows = staged(items, p * panel, std::min(panel, items_ - p * panel));
            Eigen::Map<Matrix<float>> cells(&panels_(p, 0), rows.cols(), panel);
            cells.rightCols(panel - rows.rows()).setZero();
            cells.leftCols(rows.rows()) = rows.transpose();
        });
    }

    /// A screened cosine is never further than this from the true one.
    float slack() const { return static_cast<float>(stages_ * stage_ + 16) * std::numeric_limits<float>::epsilon(); }

    /// For the queries from row `first`, one for each of `floors`, calls visit(position in floors, item, cosine) on
    /// each item whose screened cosine reaches the floor. The visitor may raise that floor, up to
    /// `finished`.
    template <class Visit>
    void scan(const Matrix<T>& queries, Index first, std::vector<float>& floors, const Visit& visit) const {
        const Matrix<float> rows = staged(queries, first, std::ssize(floors));
        std::vector<Index> live(floors.size());
        std::iota(live.begin(), live.end(), Index{0});
        std::vector<Hit> hits(as_size(group * tile + 1));
        for (Index t = 0; t * tile < items_; ++t) {
            std::erase_if(live, [&](Index query) { return at(floors, query) == finished; });
            // Queries with like floors are ruled out at like stages.
            if (std::has_single_bit(as_size(t + 1))) {
                std::sort(live.begin(), live.end(), [&](Index a, Index b) { return at(floors, a) < at(floors, b); });
            }
            for (Index g = 0; g < std::ssize(live); g += group) {
                const Index count = std::min(group, std::ssize(live) - g);
                std::array<Query, group> members{};
                for (Index i = 0; i < group; ++i) {
                    const Index query = at(live, g + std::min(i, count - 1));
                    at(members, i) = {&rows(query, 0), i < count ? at(floors, query) : finished, i};
                }
                for (const Hit *hit = hits.data(), *end = screen(members.data(), count, t, hits.data()); hit < end;
                     ++hit) {
                    const Index query = at(live, g + hit->place / tile), item = t * tile + hit->place % tile;
                    if (item < items_ && hit->cosine >= at(floors, query)) visit(query, item, hit->cosine);
                }
            }
        }
    }

private:
    struct Query {
        const float* cells;
        float floor;
        Index member;
    };

    struct Hit {
        std::uint32_t place;  ///< The member of the group times `tile`, plus the item's place in the tile.
        float cosine;
    };

    /// Each row at unit length, with the length of the tail after each stage's dimensions.
    Matrix<float> staged(const Matrix<T>& rows, Index first, Index count) const {
        Matrix<float> cells(count, stages_ * (stage_ + 1));
        Vector<T> unit = Vector<T>::Zero(stages_ * stage_);
        for (Index i = 0; i < count; ++i) {
            const auto row = view_row(rows, first + i);
            require(all_finite(row), "a cosine needs finite vectors, but row ", first + i, " is not");
            const T largest = row.cwiseAbs().maxCoeff();
            unit.head(row.size()) = row / (largest > 0 ? largest : 1);
            unit.normalize();
            float squares = 0;
            for (Index s = stages_ - 1; s >= 0; --s) {
                auto part = cells.row(i).segment(s * (stage_ + 1), stage_);
                part = unit.segment(s * stage_, stage_).template cast<float>();
                cells(i, s * (stage_ + 1) + stage_) = std::sqrt(squares);
                squares += part.squaredNorm();
            }
        }
        return cells;
    }

    /// Writes the hits of a group in one tile, and returns their end.
    Hit* screen(const Query* members, Index count, Index t, Hit* hits) const {
        const Index size = std::min(tile, items_ - t * tile);
        with_simd<float>([&]<class S>(S) NNC_INLINE {
            for (Index place = 0; place < size; place += 3 * S::lanes) {
                const float* cells = &panels_((t * tile + place) / panel, place % panel);
                for (Index i = 0; i < count; i += S::tile_rows) hits = screen_strip<S>(members + i, cells, place, hits);
            }
        });
        return hits;
    }

    template <class S, Index Rows = S::tile_rows>
    NNC_INLINE Hit* screen_strip(const Query* queries, const float* cells, Index place, Hit* hits) const {
        Tile<S, Rows, 3> sums;
        sums.clear();
        Index k = 0;
        const Index last = stages_ * (stage_ + 1);
        std::uint32_t open = 0;
        do {
            for (const Index end = k + stage_; k < end; ++k) {
                sums.add([&](Index i) NNC_INLINE { return queries[i].cells[k]; }, cells + k * panel);
            }
            open = may_reach(sums, queries, k, cells);
        } while (++k < last && std::popcount(open) > Rows);

        std::array<float, as_size(3 * Rows * S::lanes)> stored;
        sums.store(stored.data(), 3 * S::lanes);
        for (; open != 0; open &= open - 1) {
            const Index packet = 3 * Rows - 1 - std::countr_zero(open), column = packet % 3 * S::lanes;
            const Query& query = queries[packet / 3];
            float* const cosines = &at(stored, packet * S::lanes);
            if (k < last && !finish<S>(query, cells + column, k, cosines)) continue;
            for (Index j = 0; j < S::lanes; ++j) {
                *hits = {static_cast<std::uint32_t>(query.member * tile + place + column + j), cosines[j]};
                hits += cosines[j] >= query.floor ? 1 : 0;
            }
        }
        return hits;
    }

    /// A bit for each packet, the first highest, if any of its sums may reach the floor given the tails in place k.
    template <class S, Index Rows, Index Width>
    NNC_INLINE static std::uint32_t may_reach(Tile<S, Rows, Width>& sums, const Query* queries, Index k,
                                              const float* cells) {
        using Bits = typename S::template Of<std::uint32_t>;
        typename Bits::Packet below{};
        sums.each([&](Index i, Index j, const auto& sum) NNC_INLINE {
            typename S::Packet lead = sum - queries[i].floor;
            S::add(lead, queries[i].cells[k], cells + k * panel + j);
            below = below + below + (reinterpret_cast<typename Bits::Packet>(lead) >> 31U);
        });
        const std::uint32_t ruled_out = Bits::fold(below, [](auto& a, const auto& b) NNC_INLINE { a &= b; });
        return ~ruled_out & ((1U << (Rows * Width)) - 1);
    }

    /// Takes one packet of sums through the stages from place k on. False as soon as it is ruled out.
    template <class S>
    NNC_INLINE bool finish(const Query& query, const float* cells, Index k, float* cosines) const {
        Tile<S, 1, 1> total;
        total.load(cosines, 0);
        for (const Index last = stages_ * (stage_ + 1); k < last; ++k) {
            Tile<S, 4, 1> parts;
            parts.clear();
            for (const Index end = k + stage_; k < end; k += 4) {
                parts.each([&](Index i, Index, auto& sum)
                               NNC_INLINE { S::add(sum, query.cells[k + i], cells + (k + i) * panel); });
            }
            total.sums[0] += parts.sums[0] + parts.sums[1] + (parts.sums[2] + parts.sums[3]);
            if (may_reach(total, &query, k, cells) == 0) return false;
        }
        total.store(cosines, 0);
        return true;
    }

    Index items_, stages_, stage_;
    Matrix<float> panels_;  // A row for each panel, which holds its items side by side, a dimension at a time.
};

}  // namespace nnc::detail
