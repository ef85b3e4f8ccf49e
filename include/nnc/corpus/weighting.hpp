#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/linalg/sparse.hpp>
#include <numeric>
#include <string_view>
#include <vector>

namespace nnc {

/// With c a count and PMI = log(c * total / (row sum * column sum)).
enum class Weighting {
    lmi,   ///< max(0, c * PMI): Local Mutual Information.
    ppmi,  ///< max(0, PMI).
    log,   ///< log(1 + c).
    raw,   ///< c.
};

/// What programs call the weightings, in their order.
inline constexpr std::array<std::string_view, 4> weighting_names{"lmi", "ppmi", "log", "raw"};

/// One of `weighting_names`.
constexpr std::string_view name_of(Weighting weighting) { return weighting_names[static_cast<std::size_t>(weighting)]; }

/// The weighted counts, without zeros. The total and the column sums come from the first `core` rows alone, so that
/// adding a phrase changes no other row. A column that is empty in those rows has no PMI, and gets 0.
template <Real T = float>
SparseRows<T> weigh(const SparseRows<double>& counts, Weighting weighting, Index core) {
    require(core >= 0 && core <= counts.rows(), "cannot take ", core, " of ", counts.rows(), " rows as the core");
    require(std::all_of(counts.values.begin(), counts.values.end(), [](double c) { return c >= 0 && c <= 1e30; }),
            "counts must be from 0 to 1e30");
    std::vector<double> column_sums(as_size(counts.cols));
    for (Index e = 0; e < at(counts.starts, core); ++e) column_sums[at(counts.columns, e)] += at(counts.values, e);
    const double total = std::accumulate(column_sums.begin(), column_sums.end(), 0.0);

    SparseRows<T> weighted{counts.cols, counts.starts, counts.columns, std::vector<T>(counts.values.size())};
    detail::parallel_blocks(counts.rows(), 256, [&](Index first, Index rows) {
        for (Index i = first; i < first + rows; ++i) {
            const double row_sum = std::accumulate(counts.values_of(i).begin(), counts.values_of(i).end(), 0.0);
            for (Index e = at(counts.starts, i); e < at(counts.starts, i + 1); ++e) {
                const double count = at(counts.values, e), expected = row_sum * column_sums[at(counts.columns, e)];
                double weight = weighting == Weighting::log ? std::log1p(count) : count;
                if (weighting == Weighting::lmi || weighting == Weighting::ppmi) {
                    const double pmi =
                        expected > 0 && count * total > expected ? std::log(count * total / expected) : 0;
                    weight = weighting == Weighting::lmi ? count * pmi : pmi;
                }
                at(weighted.values, e) = static_cast<T>(weight);
            }
        }
    });
    Index kept = 0;
    for (Index i = 0; i < counts.rows(); ++i) {
        for (Index e = at(counts.starts, i); e < at(counts.starts, i + 1); ++e) {
            at(weighted.columns, kept) = at(weighted.columns, e);
            at(weighted.values, kept) = at(weighted.values, e);
            kept += at(weighted.values, kept) > 0 ? 1 : 0;
        }
        at(weighted.starts, i + 1) = kept;
    }
    weighted.columns.resize(as_size(kept));
    weighted.values.resize(as_size(kept));
    return weighted;
}

}  // namespace nnc
