#pragma once

#include <algorithm>
#include <nnc/compose/composer.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/detail/memory.hpp>

namespace nnc {

/// z = [x, y], the modifier's vector followed by the head's.
struct Concat {
    static Index dimension(Index constituent) { return 2 * constituent; }

    template <Real T>
    static Vector<T> compose(const Constituent<T>& modifier, const Constituent<T>& head) {
        Vector<T> both(modifier.vector.size() + head.vector.size());
        both.head(modifier.vector.size()) = modifier.vector;
        both.tail(head.vector.size()) = head.vector;
        return both;
    }

    template <Real T>
    static Matrix<T> compose(const Pairs<T>& pairs) {
        detail::require_rows(pairs);
        auto both = detail::fresh_matrix<T>(pairs.size(), pairs.modifiers.cols() + pairs.heads.cols());
        detail::each_row(both, [&](Index i) {
            T* const middle =
                std::copy_n(view_row(pairs.modifiers, i).data(), pairs.modifiers.cols(), both.row(i).data());
            std::copy_n(view_row(pairs.heads, i).data(), pairs.heads.cols(), middle);
        });
        return both;
    }

    static constexpr const char* saved_as = "Concat";
};

}  // namespace nnc
