#pragma once

#include <nnc/compose/composer.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/detail/vector_product.hpp>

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
        Vector<T> phrase(second.vector.size());
        compose_into(first.vector, second.vector, phrase.data());
        return phrase;
    }

    template <Real T>
    Matrix<T> compose(const Pairs<T>& pairs) const {
        detail::require_rows(pairs);
        auto composed = detail::fresh_matrix<T>(pairs.size(), pairs.heads.cols());
        detail::each_row(composed, [&](Index i) {
            compose_into(view_row(pairs.modifiers, i), view_row(pairs.heads, i), composed.row(i).data());
        });
        return composed;
    }

    /// Writes as many cells as v has.
    template <Real T>
    void compose_into(const VectorView<T>& u, const VectorView<T>& v, T* phrase) const {
        require(u.size() == v.size(), "cannot mix vectors of ", u.size(), " and ", v.size(), " dimensions");
        const auto scale = [&](const VectorView<T>& vector) {
            const double length = unit_length ? detail::precise_length(vector) : 1;
            return length > 0 ? 1 / length : 0;
        };
        const double a = scale(u), b = scale(v);
        const double of_u = a * (modifier + (projection == 0 ? 0 : projection * a * b * detail::precise_dot(u, v)));
        const double of_v = b * (head + (scaled_head == 0 ? 0 : scaled_head * a * a * detail::precise_dot(u, u)));
        Vector<T>::Map(phrase, v.size()) =
            static_cast<T>(of_u) * u + static_cast<T>(of_v) * v + (static_cast<T>(product * a * b) * u).cwiseProduct(v);
    }

    static constexpr const char* saved_as = "Mixture";
    void serialize(auto& archive) { archive(modifier, head, product, scaled_head, projection, unit_length); }

    void settings(auto& setting) {
        setting("modifier", modifier);
        setting("head", head);
        setting("product", product);
        setting("scaled_head", scaled_head);
        setting("projection", projection);
        setting("unit_length", unit_length);
    }
};

/// u + v at unit length, as in Baroni and Zamparelli.
inline constexpr Mixture additive{.modifier = 1, .head = 1, .unit_length = true};
/// u times v, cell by cell.
inline constexpr Mixture multiplicative{.product = 1};
/// u alone.
inline constexpr Mixture modifier_only{.modifier = 1};
/// v alone.
inline constexpr Mixture head_only{.head = 1};

/// (u.u) v + (stretch - 1) (u.v) u, which stretches the head along the modifier (Mitchell and Lapata 2010).
constexpr Mixture dilation(double stretch) { return {.scaled_head = 1, .projection = stretch - 1}; }

}  // namespace nnc
