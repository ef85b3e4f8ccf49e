#pragma once

#include <algorithm>
#include <nnc/core/matrix.hpp>
#include <span>
#include <unordered_set>
#include <vector>

namespace nnc {

/// A class, as its number in a label table.
using Label = Index;
/// A label for each row.
using Labels = std::vector<Label>;

/// The labels that occur, in ascending order.
inline Labels distinct(const Labels& labels) {
    std::unordered_set<Label> seen;
    for (const Label label : labels) seen.insert(label);
    Labels classes(seen.begin(), seen.end());
    std::ranges::sort(classes);
    return classes;
}

/// Where `label` stands among `classes`, which are ascending and include it.
inline Index position_of(Label label, const Labels& classes) {
    return std::lower_bound(classes.begin(), classes.end(), label) - classes.begin();
}

/// For each row, the class whose column scores highest; the first of them in a tie.
template <Real T>
Labels best_classes(const Matrix<T>& scores, const Labels& classes) {
    Labels best(as_size(scores.rows()));
    for (Index i = 0; i < scores.rows(); ++i) {
        const T* row = scores.row(i).data();
        at(best, i) = at(classes, std::max_element(row, row + scores.cols()) - row);
    }
    return best;
}

/// The items at the given positions, which may repeat.
template <class Item>
std::vector<Item> take(const std::vector<Item>& items, std::span<const Index> positions) {
    std::vector<Item> taken;
    taken.reserve(positions.size());
    for (const Index position : positions) taken.push_back(items.at(as_size(position)));
    return taken;
}

}  // namespace nnc
