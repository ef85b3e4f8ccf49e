#pragma once

#include <algorithm>
#include <array>
#include <cmath>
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

inline constexpr std::size_t few_items = 16;

/// Each item's place is the number that come before it, which needs no branch either.
template <class Item, class Key>
void sort_few(std::span<Item> items, const Key& key) {
    std::array<Item, few_items> unsorted{};
    std::array<double, few_items> keys{};
    keys.fill(HUGE_VAL);
    for (std::size_t i = 0; i < items.size(); ++i) keys[i] = key(unsorted[i] = items[i]);
    std::array<unsigned char, few_items> equals_placed{};
    for (std::size_t i = 0; i < items.size(); ++i) {
        std::size_t smaller = 0;
        for (const double other : keys) smaller += static_cast<std::size_t>(other < keys[i]);
        items[smaller + equals_placed[smaller]++] = unsorted[i];
    }
}

/// Gives the positions from `from` up to `to` the items that a full sort by `key` would. Sorting is most of the cost
/// of a rank statistic, and most of the cost of std::sort is mispredicted branches.
template <class Item, class Key>
void sort_between(std::span<Item> items, const Item* from, const Item* to, const Key& key, int depth = 0) {
    Item* const first = items.data();
    Item* const last = first + items.size();
    if (last <= from || first >= to) return;
    if (items.size() <= few_items) return sort_few(items, key);
    if (depth == 64) return std::sort(first, last, [&](const Item& a, const Item& b) { return key(a) < key(b); });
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

template <class Item, class Key>
void sort_by(std::span<Item> items, const Key& key) {
    sort_between(items, items.data(), items.data() + items.size(), key);
}

/// Sorts the items, and calls visit(item, rank) on each. Ranks start at 1, and equal keys share the mean of theirs.
template <class Item, class Key, class Visit>
void for_each_ranked(std::span<Item> items, const Key& key, const Visit& visit) {
    sort_by(items, key);
    for (std::size_t first = 0, end = 0; first < items.size();) {
        while (end < items.size() && key(items[end]) == key(items[first])) ++end;
        const double rank = static_cast<double>(first + 1 + end) / 2;
        for (; first < end; ++first) visit(items[first], rank);
    }
}

}  // namespace nnc::detail
