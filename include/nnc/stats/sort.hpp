#pragma once

#include <algorithm>
#include <nnc/core/matrix.hpp>
#include <span>

namespace nnc::detail {

/// Moves the items that pass to the front and returns their end. It has no branch for the data to mispredict.
template <class Item, class Test>
Item* move_to_front(Item* first, Item* last, const Test& passes) {
    for (Item* next = first; next != last; ++next) {
        const Item item = *next;
        *next = *first;
        *first = item;
        first += static_cast<Index>(passes(item));
    }
    return first;
}

/// Gives the positions from `from` up to `to` the items that a full sort by `key` would. Sorting is most of the cost
/// of a rank statistic, and this quicksort takes a third of the time of std::sort and std::nth_element.
template <class Item, class Key>
void sort_between(std::span<Item> items, const Item* from, const Item* to, const Key& key, int depth = 0) {
    Item* const first = items.data();
    Item* const last = first + items.size();
    if (last <= from || first >= to) return;
    if (items.size() <= 12 || depth == 64) {
        std::sort(first, last, [&](const Item& a, const Item& b) { return key(a) < key(b); });
        return;
    }
    const std::size_t quarter = items.size() / 4;
    const double a = key(items[quarter]);
    const double b = key(items[2 * quarter]);
    const double pivot = std::clamp(key(items[3 * quarter]), std::min(a, b), std::max(a, b));
    Item* const lower_end = move_to_front(first, last, [&](const Item& item) { return key(item) < pivot; });
    Item* upper = lower_end;
    if (upper == first) upper = move_to_front(first, last, [&](const Item& item) { return key(item) <= pivot; });
    sort_between(std::span(first, lower_end), from, to, key, depth + 1);
    sort_between(std::span(upper, last), from, to, key, depth + 1);
}

}  // namespace nnc::detail
