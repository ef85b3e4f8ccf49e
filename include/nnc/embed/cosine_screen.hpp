#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product_kernel.hpp>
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
    using Packet = Eigen::internal::packet_traits<float>::type;
    static constexpr Index lanes = ProductKernel<float>::lanes;
    static constexpr Index group = ProductKernel<float>::tile_rows;
    static constexpr Index panel = 3 * lanes;

public:
    static constexpr Index tile = 4 * panel;  ///< Items that stay in the cache while all queries pass.
    static constexpr float finished = std::numeric_limits<float>::infinity();

    explicit CosineScreen(const Matrix<T>& items)
        : items_(items.rows()),
          stages_(block_count(items.cols(), std::max<Index>(60, items.cols() / 16))),
          stage_(4 * block_count(items.cols(), 4 * std::max<Index>(stages_, 1))),
          panels_(block_count(items_, panel), stages_ * (stage_ + 1) * panel) {
        require(items.cols() > 0, "a cosine needs at least 1 dimension");
        parallel_each(panels_.rows(), panels_.cols(), [&](Index p) {
            const Matrix<float> rows = staged(items, p * panel, std::min(panel, items_ - p * panel));
            Eigen::Map<Matrix<float>> cells(&panels_(p, 0), rows.cols(), panel);
            cells.rightCols(panel - rows.rows()).setZero();
            cells.leftCols(rows.rows()) = rows.transpose();
        });
    }

    Index tiles() const { return block_count(items_, tile); }

    /// A screened cosine is never further than this from the true one.
    float slack() const { return static_cast<float>(stages_ * stage_ + 16) * std::numeric_limits<float>::epsilon(); }

    /// For the queries from row `first`, one for each of `floors`, calls visit(position in floors, item, cosine) on
    /// each item of these tiles whose screened cosine reaches the floor. The visitor may raise that floor, up to
    /// `finished`.
    template <class Visit>
    void scan(const Matrix<T>& queries, Index first, std::vector<float>& floors, Index first_tile, Index tile_count,
              const Visit& visit) const {
        const Matrix<float> rows = staged(queries, first, std::ssize(floors));
        std::vector<Index> live(floors.size());
        std::iota(live.begin(), live.end(), Index{0});
        Sums sums;
        for (Index t = first_tile; t < first_tile + tile_count; ++t) {
            std::erase_if(live, [&](Index query) { return at(floors, query) == finished; });
            // Queries with like floors are ruled out at like stages.
            if (std::has_single_bit(as_size(t - first_tile + 1))) {
                std::sort(live.begin(), live.end(), [&](Index a, Index b) { return at(floors, a) < at(floors, b); });
            }
            for (Index g = 0; g < std::ssize(live); g += group) {
                const Index count = std::min(group, std::ssize(live) - g);
                Group members{};
                for (Index i = 0; i < group; ++i) {
                    const Index query = at(live, g + std::min(i, count - 1));
                    at(members.rows, i) = &rows(query, 0);
                    at(members.floors, i) = i < count ? at(floors, query) : finished;
                }
                for (Index item = t * tile; item < std::min((t + 1) * tile, items_); item += panel) {
                    const float* cells = &panels_(item / panel, 0);
                    const Open open = count > 1 ? multiply_group(members, cells, sums) : open_first(sums);
                    for (unsigned left = open.packets; left != 0; left &= left - 1) {
                        const Index packet = std::countr_zero(left), query = at(live, g + packet / 3),
                                    column = packet % 3 * lanes;
                        float* sum = &sums(packet, 0);
                        if (!finish(&rows(query, 0), at(floors, query), cells + column, open.stage, sum)) continue;
                        for (Index j = 0; j < std::min(lanes, items_ - item - column); ++j) {
                            if (sum[j] >= at(floors, query)) visit(query, item + column + j, sum[j]);
                        }
                    }
                }
            }
        }
    }

private:
    using Sums = Eigen::Array<float, 3 * group, lanes, lanes == 1 ? Eigen::ColMajor : Eigen::RowMajor>;

    struct Group {
        std::array<const float*, group> rows;
        std::array<float, group> floors;
    };

    /// A bit for each packet of sums that is not ruled out, and the stage at which they go on.
    struct Open {
        unsigned packets;
        Index stage;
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

    static bool may_reach(const Packet& sum, float query_tail, const float* item_tails, float floor) {
        using namespace Eigen::internal;
        return predux_any(
            pcmp_le(pset1<Packet>(floor), pmadd(pset1<Packet>(query_tail), ploadu<Packet>(item_tails), sum)));
    }

    static Open open_first(Sums& sums) {
        sums.template topRows<3>().setZero();
        return {0b111U, 0};
    }

    EIGEN_DONT_INLINE Open multiply_group(const Group& members, const float* cells, Sums& out) const {
        using namespace Eigen::internal;
        // NOLINTNEXTLINE(modernize-avoid-c-arrays): std::array would drop the packet's alignment attribute.
        Packet sums[3 * group];
#pragma GCC unroll 24
        for (Packet& sum : sums) sum = pset1<Packet>(0);
        Open open{0, 0};
        Index k = 0;
        do {
            for (const Index end = k + stage_; k < end; ++k, cells += panel) {
#pragma GCC unroll 24
                for (Index n = 0; n < 3 * group; ++n) {
                    sums[n] = pmadd(pset1<Packet>(at(members.rows, n / 3)[k]), ploadu<Packet>(cells + n % 3 * lanes),
                                    sums[n]);
                }
            }
            open.packets = 0;
#pragma GCC unroll 24
            for (Index n = 3 * group - 1; n >= 0; --n) {
                const bool reaches =
                    may_reach(sums[n], at(members.rows, n / 3)[k], cells + n % 3 * lanes, at(members.floors, n / 3));
                open.packets = 2 * open.packets + (reaches ? 1 : 0);
            }
            ++k;
            cells += panel;
        } while (++open.stage < stages_ && std::popcount(open.packets) > group);
#pragma GCC unroll 24
        for (Index n = 0; n < 3 * group; ++n) pstoreu(&out(n, 0), sums[n]);
        return open;
    }

    /// Takes one packet of sums through the remaining stages. False as soon as it is ruled out.
    bool finish(const float* query, float floor, const float* cells, Index stage, float* sums) const {
        using namespace Eigen::internal;
        const auto add = [&](Index k, const Packet& sum) {
            return pmadd(pset1<Packet>(query[k]), ploadu<Packet>(cells + k * panel), sum);
        };
        Packet sum = ploadu<Packet>(sums);
        for (Index k = stage * (stage_ + 1); stage < stages_; ++stage, ++k) {
            Packet second = pset1<Packet>(0), third = second, fourth = second;
            for (const Index end = k + stage_; k < end; k += 4) {
                sum = add(k, sum);
                second = add(k + 1, second);
                third = add(k + 2, third);
                fourth = add(k + 3, fourth);
            }
            sum = padd(padd(sum, second), padd(third, fourth));
            if (!may_reach(sum, query[k], cells + k * panel, floor)) return false;
        }
        pstoreu(sums, sum);
        return true;
    }

    Index items_, stages_, stage_;
    Matrix<float> panels_;  // A row for each panel, which holds its items side by side, a dimension at a time.
};

}  // namespace nnc::detail
