#pragma once

#include <nnc/compose/composer.hpp>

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
};

}  // namespace nnc
