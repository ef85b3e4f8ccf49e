#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/random.hpp>
#include <utility>
#include <vector>

namespace nnc {

/// What RepeatedBisection finds.
struct Clustering {
    Labels clusters{};  ///< For each row, from 0.
    /// The sum over rows of the cosine with their cluster's centroid: CLUTO's I2.
    double criterion = 0;
};

namespace detail {

/// A smaller gain in the criterion may be rounding.
inline constexpr double least_gain = 1e-9;

/// The cosine of every row with every other; 0 with a zero row.
template <Real T>
Matrix<double> cosine_matrix(const Matrix<T>& rows) {
    constexpr Index most_rows = 20'000;
    require(rows.rows() <= most_rows, "a matrix of cosines takes at most ", most_rows, " rows, but got ", rows.rows());
    return gram(unit_rows<double>(rows.template cast<double>()).transpose());
}

/// Moves one member at a time to the cluster where it raises the criterion most, until none moves. No cluster empties.
template <class Cosines>
Clustering refine(const Cosines& cosines, Labels clusters, Index count) {
    Matrix<double> dots = Matrix<double>::Zero(count, cosines.rows());  // Each cluster's sum, dotted with each row.
    Vector<double> squares = Vector<double>::Zero(count);
    std::vector<Index> sizes(as_size(count));
    for (Index i = 0; i < cosines.rows(); ++i) dots.row(at(clusters, i)) += cosines.row(i);
    for (Index i = 0; i < cosines.rows(); ++i) {
        squares[at(clusters, i)] += dots(at(clusters, i), i);
        ++at(sizes, at(clusters, i));
    }
    const auto length = [](double square) { return std::sqrt(std::max(square, 0.0)); };
    Vector<double> lengths = squares.unaryExpr(length);
    // Rounding could make two rows trade places for ever.
    for (Index pass = 0, moves = 1; moves > 0 && pass < 1000; ++pass) {
        moves = 0;
        for (Index i = 0; i < cosines.rows(); ++i) {
            const Index from = at(clusters, i);
            if (at(sizes, from) == 1) continue;
            const auto square_after = [&](Index c, double sign) {
                return squares[c] + sign * 2 * dots(c, i) + cosines(i, i);
            };
            Index to = from;
            double best = lengths[from] - length(square_after(from, -1)) + least_gain;
            for (Index c = 0; c < count; ++c) {
                const double gain = c == from ? best : length(square_after(c, 1)) - lengths[c];
                if (gain <= best) continue;
                to = c;
                best = gain;
            }
            if (to == from) continue;
            for (const auto& [c, sign] : {std::pair(from, -1), std::pair(to, 1)}) {
                squares[c] = square_after(c, sign);
                lengths[c] = length(squares[c]);
                dots.row(c) += sign * cosines.row(i);
                at(sizes, c) += sign;
            }
            at(clusters, i) = to;
            ++moves;
        }
    }
    return {std::move(clusters), lengths.sum()};
}

}  // namespace detail

/// Repeated bisection under cosine with a final global refinement, as CLUTO's `rbr` (Zhao and Karypis, 2004). Each step
/// splits the cluster whose best split gains most. It works on the matrix of cosines, so long rows are cheap and memory
/// is the square of their number.
///
///     const auto found = nnc::RepeatedBisection{.clusters = 4}.fit(rows).clusters;
struct RepeatedBisection {
    Index clusters = 2;
    Index trials = 10;  ///< Random starts for each split.
    Seed seed = 0;

    template <Real T>
    Clustering fit(const Matrix<T>& rows) const {
        return fit_cosines(detail::cosine_matrix(rows));
    }

    template <Real T>
    Clustering fit_cosines(const Matrix<T>& cosines) const {
        require(cosines.rows() == cosines.cols() && all_finite(cosines),
                "clustering needs a square matrix of finite cosines");
        require(clusters > 0 && clusters <= cosines.rows(), "cannot make ", clusters, " clusters of ", cosines.rows(),
                " rows");
        require(trials > 0, "clustering needs at least 1 trial, but was given ", trials);
        Random random(seed);
        Labels found(as_size(cosines.rows()));
        std::vector<Split> splits(1);
        for (Index next = 1, last = 0; next < clusters; ++next) {
            at(splits, last) = bisect(cosines, found, last, random);
            if (next > 1) splits.push_back(bisect(cosines, found, next - 1, random));
            const auto by_gain = [](const Split& a, const Split& b) { return a.gain < b.gain; };
            last = std::max_element(splits.begin(), splits.end(), by_gain) - splits.begin();
            for (const Index row : at(splits, last).leaving) at(found, row) = next;
        }
        return detail::refine(cosines, std::move(found), clusters);
    }

private:
    struct Split {
        double gain = -1;
        std::vector<Index> leaving{};
    };

    template <Real T>
    Split bisect(const Matrix<T>& all, const Labels& found, Label cluster, Random& random) const {
        std::vector<Index> members;
        for (Index i = 0; i < all.rows(); ++i) {
            if (at(found, i) == cluster) members.push_back(i);
        }
        const Index size = std::ssize(members);
        if (size < 2) return {};
        Matrix<T> part;  // The whole matrix is too large to copy.
        if (size < all.rows()) part = all(members, members);
        const Matrix<T>& cosines = size < all.rows() ? part : all;
        Clustering best{{}, -1};
        for (Index trial = 0; trial < trials; ++trial) {
            // Each member starts beside the nearer of two random ones.
            const Index first = random.below(size);
            const Index second = (first + 1 + random.below(size - 1)) % size;
            Labels halves;
            for (Index i = 0; i < size; ++i) {
                halves.push_back(i == second || (i != first && cosines(second, i) > cosines(first, i)) ? 1 : 0);
            }
            Clustering tried = detail::refine(cosines, std::move(halves), 2);
            if (tried.criterion > best.criterion + detail::least_gain) best = std::move(tried);
        }
        Split split{best.criterion - std::sqrt(std::max<double>(cosines.sum(), 0))};
        for (Index i = 0; i < size; ++i) {
            if (at(best.clusters, i) == 1) split.leaving.push_back(at(members, i));
        }
        return split;
    }
};

}  // namespace nnc
