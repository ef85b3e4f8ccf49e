#pragma once

#include <limits>
#include <nnc/compose/mixture.hpp>
#include <nnc/compose/triples.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/detail/vector_product.hpp>
#include <nnc/linalg/regression.hpp>
#include <optional>

namespace nnc {

/// Learns two of a Mixture's weights by least squares.
template <double Mixture::*First, double Mixture::*Second>
struct LearnedMixture {
    bool unit_length = false;

    template <Real T>
    Mixture fit(const Triples<T>& triples) const {
        return solve<T>(products(triples).colwise().sum());
    }

    template <Real T>
    Matrix<T> leave_one_out(const Triples<T>& triples) const {
        const Matrix<double> each = products(triples);
        detail::require_others(triples.size());
        const Vector<double> all = each.colwise().sum();
        Matrix<T> predicted(triples.size(), triples.observed.cols());
        for (Index i = 0; i < triples.size(); ++i) {
            predicted.row(i) = solve<T>(all - each.row(i)).compose(triples.pairs.modifier(i), triples.pairs.head(i));
        }
        return predicted;
    }

    void settings(auto& setting) { setting("unit_length", unit_length); }

private:
    Mixture weighted(double first, double second) const {
        Mixture mixture{.unit_length = unit_length};
        mixture.*First = first;
        mixture.*Second = second;
        return mixture;
    }

    /// For each phrase p with terms a and b: a.a, a.b, b.b, a.p and b.p.
    template <Real T>
    Matrix<double> products(const Triples<T>& triples) const {
        triples.require_some("a weighted composer");
        const Pairs<T>& pairs = triples.pairs;
        require(triples.observed.cols() == pairs.heads.cols(), "words of ", pairs.heads.cols(),
                " dimensions cannot be weighted into phrases of ", triples.observed.cols());
        Matrix<double> each(triples.size(), 5);
        detail::parallel_blocks(triples.size(), 512, [&](Index first, Index count) {
            Matrix<T> terms(2, pairs.heads.cols());
            const VectorView<T> a = view_row(terms, 0), b = view_row(terms, 1);
            for (Index i = first; i < first + count; ++i) {
                const VectorView<T> u = view_row(pairs.modifiers, i), v = view_row(pairs.heads, i);
                const VectorView<T> p = view_row(triples.observed, i);
                weighted(1, 0).compose_into(u, v, terms.row(0).data());
                weighted(0, 1).compose_into(u, v, terms.row(1).data());
                each.row(i) << detail::precise_dot(a, a), detail::precise_dot(a, b), detail::precise_dot(b, b),
                    detail::precise_dot(a, p), detail::precise_dot(b, p);
            }
        });
        require(all_finite(each), "a weighted composer needs finite vectors");
        return each;
    }

    template <Real T>
    Mixture solve(const Vector<double>& sums) const {
        const double aa = sums[0], ab = sums[1], bb = sums[2], ap = sums[3], bp = sums[4];
        const double determinant = aa * bb - ab * ab;
        if (determinant > 100 * std::numeric_limits<T>::epsilon() * aa * bb) {
            return weighted((bb * ap - ab * bp) / determinant, (aa * bp - ab * ap) / determinant);
        }
        // The terms are parallel, so take the weights of least norm.
        return aa + bb > 0 ? weighted(ap / (aa + bb), bp / (aa + bb)) : weighted(0, 0);
    }
};

/// p = a u + b v.
using WeightedAdditive = LearnedMixture<&Mixture::modifier, &Mixture::head>;

/// p = a (u.u) v + b (u.v) u, which is `dilation(1 + b / a)` scaled to fit.
struct Dilation {
    bool unit_length = false;
    std::optional<double> stretch{};  ///< If given, nothing is learned, and this is `dilation(stretch)`.

    bool learns() const { return !stretch; }

    template <Real T>
    Mixture fit(const Triples<T>& triples) const {
        if (!stretch) return Weights{unit_length}.fit(triples);
        Mixture fixed = dilation(*stretch);
        fixed.unit_length = unit_length;
        return fixed;
    }

    template <Real T>
    Matrix<T> leave_one_out(const Triples<T>& triples) const {
        return stretch ? fit(triples).compose(triples.pairs) : Weights{unit_length}.leave_one_out(triples);
    }

    void settings(auto& setting) {
        setting("unit_length", unit_length);
        setting("stretch", stretch);
    }

private:
    using Weights = LearnedMixture<&Mixture::scaled_head, &Mixture::projection>;
};

}  // namespace nnc
