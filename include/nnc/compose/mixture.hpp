#pragma once

#include <cmath>
#include <nnc/compose/composer.hpp>
#include <nnc/compose/triples.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/linalg/linear_map.hpp>

namespace nnc {

/// The composers that need no matrix: a weighted sum of these terms in the modifier u and the head v.
struct Mixture {
    double modifier = 0;       ///< u
    double head = 0;           ///< v
    double product = 0;        ///< u * v, cell by cell
    double scaled_head = 0;    ///< (u.u) v
    double projection = 0;     ///< (u.v) u
    bool unit_length = false;  ///< Scale u and v to length 1 first.

    static Index dimension(Index constituent) { return constituent; }

    template <Real T>
    Vector<T> compose(const Constituent<T>& first, const Constituent<T>& second) const {
        const VectorView<T>&u = first.vector, &v = second.vector;
        require(u.size() == v.size(), "cannot mix vectors of ", u.size(), " and ", v.size(), " dimensions");
        const auto dot = [](const auto& a, const auto& b) {
            return a.template cast<double>().dot(b.template cast<double>());
        };
        const auto scale = [&](const VectorView<T>& vector) {
            const double squares = unit_length ? dot(vector, vector) : 1;
            return squares > 0 ? 1 / std::sqrt(squares) : 0;
        };
        const double a = scale(u), b = scale(v);
        const double of_u = a * (modifier + (projection == 0 ? 0 : projection * a * b * dot(u, v)));
        const double of_v = b * (head + (scaled_head == 0 ? 0 : scaled_head * a * a * dot(u, u)));
        return static_cast<T>(of_u) * u + static_cast<T>(of_v) * v +
               (static_cast<T>(product * a * b) * u).cwiseProduct(v);
    }

    template <Real T>
    Matrix<T> compose(const Pairs<T>& pairs) const {
        detail::require_rows(pairs);
        Matrix<T> composed(pairs.size(), pairs.heads.cols());
        each_row(composed, [&](Index i) { composed.row(i) = compose(pairs.modifier(i), pairs.head(i)); });
        return composed;
    }
};

/// u + v at unit length, as in Baroni and Zamparelli.
inline constexpr Mixture additive{.modifier = 1, .head = 1, .unit_length = true};
inline constexpr Mixture multiplicative{.product = 1};
inline constexpr Mixture modifier_only{.modifier = 1};
inline constexpr Mixture head_only{.head = 1};

/// (u.u) v + (stretch - 1) (u.v) u, which stretches the head along the modifier (Mitchell and Lapata 2010).
constexpr Mixture dilation(double stretch) { return {.scaled_head = 1, .projection = stretch - 1}; }

}  // namespace nnc
