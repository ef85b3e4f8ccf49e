#pragma once

#include <algorithm>
#include <map>
#include <nnc/core/labels.hpp>
#include <nnc/core/random.hpp>
#include <utility>
#include <vector>

namespace nnc::detail {

/// For each group of rows, one of the parts, such that every class is spread over the parts by their shares. As in
/// scikit-learn's StratifiedGroupKFold, the largest groups come first, and each goes where it adds the least to the
/// squared imbalance.
inline std::vector<Index> stratified_parts(const std::vector<Labels>& groups, const std::vector<double>& shares,
                                           Seed seed) {
    std::map<Label, double> totals;
    for (const Labels& group : groups) {
        for (const Label label : group) ++totals[label];
    }
    std::vector<Index> order = Random(seed).permutation(std::ssize(groups)), part_of(groups.size());
    std::stable_sort(order.begin(), order.end(),
                     [&](Index a, Index b) { return at(groups, a).size() > at(groups, b).size(); });
    std::vector<std::map<Label, double>> held(shares.size());
    std::vector<double> sizes(shares.size());
    for (const Index group : order) {
        std::map<Label, double> counts;
        for (const Label label : at(groups, group)) ++counts[label];
        // In a tie, the part that is furthest below its share of all the rows.
        std::vector<std::pair<double, double>> costs;
        for (std::size_t part = 0; part < shares.size(); ++part) {
            double growth = 0;
            for (const auto& [label, count] : counts) growth += count * (held[part][label] + count / 2) / totals[label];
            costs.emplace_back(growth / shares[part], sizes[part] / shares[part]);
        }
        const Index best = std::min_element(costs.begin(), costs.end()) - costs.begin();
        for (const auto& [label, count] : counts) at(held, best)[label] += count;
        at(sizes, best) += static_cast<double>(at(groups, group).size());
        at(part_of, group) = best;
    }
    return part_of;
}

}  // namespace nnc::detail
