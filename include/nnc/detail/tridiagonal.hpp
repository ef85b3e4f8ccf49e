#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/detail/rank_one_update.hpp>
#include <utility>
#include <vector>

// Cuppen's divide and conquer for a symmetric tridiagonal matrix, with Gu and Eisenstat's stable eigenvectors. Unlike
// the QR method in Eigen, it spends its time in matrix products.
namespace nnc::detail {

template <Real T>
class TridiagonalEigen {
public:
    Vector<T> values;   ///< In no order.
    Matrix<T> vectors;  ///< One a row.

    /// The matrix must be zero, or have a norm of about 1 or more. Pairs that cannot be among the `wanted` largest may
    /// be left out, and then have the value minus infinity.
    TridiagonalEigen(Vector<T> diagonal, const Vector<T>& below, Index wanted)
        : values(std::move(diagonal)), vectors(zero_matrix<T>(values.size(), values.size())), wanted_(wanted) {
        for (Index i = 0; i < values.size(); ++i) vectors(i, i) = 1;
        solve(0, values.size(), below);
    }

private:
    /// An eigenpair of one half, and its part in the update that joins the halves.
    struct Pole {
        T value, z;
        Index row;
        int side;  ///< -1 if the vector lies in the first half, 1 if in the second, 0 if in both.
    };

    void solve(Index first, Index size, const Vector<T>& below) {
        if (size < 2) return;
        const Index half = size / 2, middle = first + half;
        const T link = below[middle - 1];
        values[middle - 1] -= std::abs(link);
        values[middle] -= std::abs(link);
        parallel_each(2, 8 * half * half,
                      [&](Index part) { part == 0 ? solve(first, half, below) : solve(middle, size - half, below); });
        std::vector<Pole> poles;
        poles.reserve(as_size(size));
        for (Index i = first; i < first + size; ++i) {
            const T z = i < middle ? vectors(i, middle - 1) : (link < 0 ? -1 : 1) * vectors(i, middle);
            poles.push_back({values[i], z, i, i < middle ? -1 : 1});
        }
        std::sort(poles.begin(), poles.end(),
                  [](const Pole& a, const Pole& b) { return std::pair(a.value, a.row) < std::pair(b.value, b.row); });
        const std::vector<Pole> settled = deflate(poles, std::abs(link), first, size);
        join(poles, settled, std::abs(link), first, size);
    }

    /// Takes out the pairs that the update leaves as they are: those with no z, and one of any two with the same value,
    /// once a rotation has moved its z to the other.
    std::vector<Pole> deflate(std::vector<Pole>& poles, T rho, Index first, Index size) {
        const T norm = std::max({T{1}, rho, -poles.front().value, poles.back().value});
        const T negligible = 2 * std::numeric_limits<T>::epsilon() * norm;
        std::vector<Pole> live, settled;
        live.reserve(poles.size());
        for (Pole pole : poles) {
            if (rho * std::abs(pole.z) <= negligible) {
                settled.push_back(pole);
                continue;
            }
            if (!live.empty()) {
                Pole other = live.back();
                const T length = std::sqrt(other.z * other.z + pole.z * pole.z), gap = pole.value - other.value;
                const T cosine = pole.z / length, sine = other.z / length;
                if (std::abs(gap * cosine * sine) <= negligible) {
                    for (Index j = first; j < first + size; ++j) {
                        const T a = vectors(other.row, j), b = vectors(pole.row, j);
                        vectors(other.row, j) = cosine * a - sine * b;
                        vectors(pole.row, j) = sine * a + cosine * b;
                    }
                    other.value += gap * sine * sine;
                    pole = {pole.value - gap * sine * sine, length, pole.row, pole.side == other.side ? pole.side : 0};
                    settled.push_back(other);
                    live.pop_back();
                }
            }
            live.push_back(pole);
        }
        poles = std::move(live);
        return settled;
    }

    void join(const std::vector<Pole>& live, const std::vector<Pole>& settled, T rho, Index first, Index size) {
        const Index count = std::ssize(live), half = size / 2;
        RankOneUpdate<T> update{Vector<T>(count), Vector<T>(count), rho};
        std::vector<Index> order;  // By side, so that each half of the product skips the other's zeros.
        order.reserve(live.size());
        Index in_first = 0, in_second = 0;
        for (const int side : {-1, 0, 1}) {
            for (Index i = 0; i < count; ++i) {
                if (at(live, i).side != side) continue;
                order.push_back(i);
                update.poles[i] = at(live, i).value;
                update.z[i] = at(live, i).z;
                in_first += side <= 0 ? 1 : 0;
                in_second += side >= 0 ? 1 : 0;
            }
        }
        auto old = fresh_matrix<T>(size, size);
        each_row(old, [&](Index i) {
            const Pole& pole = i < count ? at(live, at(order, i)) : at(settled, i - count);
            std::copy_n(&vectors(pole.row, first), size, &old(i, 0));
            values[first + i] = pole.value;
        });
        for (Index i = count; i < size; ++i) std::copy_n(&old(i, 0), size, &vectors(first + i, first));
        if (count == 0) return;
        const Index kept = size == values.size() ? std::min(count, wanted_) : count, skipped = count - kept;
        const Matrix<T> mix = update.solve(&values[first], order, skipped);
        values.segment(first, skipped).setConstant(-std::numeric_limits<T>::infinity());
        multiply_into(vectors.block(first + skipped, first, kept, half), mix.bottomLeftCorner(kept, in_first),
                      old.block(0, 0, in_first, half));
        multiply_into(vectors.block(first + skipped, first + half, kept, size - half),
                      mix.bottomRightCorner(kept, in_second),
                      old.block(count - in_second, half, in_second, size - half));
    }

    Index wanted_;
};

}  // namespace nnc::detail
