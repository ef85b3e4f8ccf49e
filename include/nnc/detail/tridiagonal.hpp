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

// Divide and conquer for a symmetric tridiagonal matrix (Cuppen, 1981), as in LAPACK's dstedc. Unlike the QR method in
// Eigen, it spends its time in matrix products.
namespace nnc::detail {

template <Real T>
class TridiagonalEigen {
public:
    Vector<T> values;   ///< In no order.
    Matrix<T> vectors;  ///< One a row.

    /// The matrix must be zero, or have a norm of about 1 or more. Pairs that cannot be among the `wanted` largest may
    /// be left out, and then have the value minus infinity.
    TridiagonalEigen(Vector<T> diagonal, const Vector<T>& subdiagonal, Index wanted)
        : values(std::move(diagonal)), vectors(zero_matrix<T>(values.size(), values.size())), wanted_(wanted) {
        for (Index i = 0; i < values.size(); ++i) vectors(i, i) = 1;
        solve(0, values.size(), subdiagonal);
    }

private:
    /// Where an eigenvector may be other than zero.
    enum Support { first_half, both_halves, second_half };

    /// An eigenpair of one half, which is a pole of the secular equation, and its weight z there.
    struct Pole {
        T value, z;
        Index row;
        Support support;
    };

    void solve(Index first, Index size, const Vector<T>& subdiagonal) {
        if (size < 2) return;
        const Index half = size / 2, middle = first + half;
        // T is its two halves side by side, plus a rank-one update |coupling| z' z.
        const T coupling = subdiagonal[middle - 1];
        values[middle - 1] -= std::abs(coupling);
        values[middle] -= std::abs(coupling);
        parallel_each(2, 8 * half * half, [&](Index part) {
            part == 0 ? solve(first, half, subdiagonal) : solve(middle, size - half, subdiagonal);
        });
        std::vector<Pole> poles;
        poles.reserve(as_size(size));
        for (Index i = first; i < first + size; ++i) {
            const T z = i < middle ? vectors(i, middle - 1) : (coupling < 0 ? -1 : 1) * vectors(i, middle);
            poles.push_back({values[i], z, i, i < middle ? first_half : second_half});
        }
        std::sort(poles.begin(), poles.end(),
                  [](const Pole& a, const Pole& b) { return std::pair(a.value, a.row) < std::pair(b.value, b.row); });
        const std::vector<Pole> deflated = deflate(poles, std::abs(coupling), first, size);
        merge(poles, deflated, std::abs(coupling), first, size);
    }

    /// Deflation takes out the pairs that the update leaves as they are: those with no z, and one of any two with the
    /// same value, once a Givens rotation has moved its z to the other.
    std::vector<Pole> deflate(std::vector<Pole>& poles, T rho, Index first, Index size) {
        const T norm = std::max({T{1}, rho, -poles.front().value, poles.back().value});
        const T negligible = 2 * std::numeric_limits<T>::epsilon() * norm;
        std::vector<Pole> undeflated, deflated;
        undeflated.reserve(poles.size());
        for (Pole pole : poles) {
            if (rho * std::abs(pole.z) <= negligible) {
                deflated.push_back(pole);
                continue;
            }
            if (!undeflated.empty()) {
                Pole other = undeflated.back();
                const T length = std::sqrt(other.z * other.z + pole.z * pole.z);
                const T gap = pole.value - other.value;
                const T cosine = pole.z / length, sine = other.z / length;
                if (std::abs(gap * cosine * sine) <= negligible) {
                    for (Index j = first; j < first + size; ++j) {
                        const T a = vectors(other.row, j), b = vectors(pole.row, j);
                        vectors(other.row, j) = cosine * a - sine * b;
                        vectors(pole.row, j) = sine * a + cosine * b;
                    }
                    other.value += gap * sine * sine;
                    pole.value -= gap * sine * sine;
                    pole.z = length;
                    if (pole.support != other.support) pole.support = both_halves;
                    deflated.push_back(other);
                    undeflated.pop_back();
                }
            }
            undeflated.push_back(pole);
        }
        poles = std::move(undeflated);
        return deflated;
    }

    /// Solves the update, and multiplies its eigenvectors by those of the halves.
    void merge(const std::vector<Pole>& undeflated, const std::vector<Pole>& deflated, T rho, Index first, Index size) {
        const Index count = std::ssize(undeflated), half = size / 2;
        RankOneUpdate<T> update{Vector<T>(count), Vector<T>(count), rho};
        std::vector<Index> order;  // By support, so that each half of the product skips the other's zeros.
        order.reserve(undeflated.size());
        Index in_first = 0, in_second = 0;
        for (const Support support : {first_half, both_halves, second_half}) {
            for (Index i = 0; i < count; ++i) {
                if (at(undeflated, i).support != support) continue;
                order.push_back(i);
                update.poles[i] = at(undeflated, i).value;
                update.z[i] = at(undeflated, i).z;
                in_first += support == second_half ? 0 : 1;
                in_second += support == first_half ? 0 : 1;
            }
        }
        auto old = fresh_matrix<T>(size, size);
        each_row(old, [&](Index i) {
            const Pole& pole = i < count ? at(undeflated, at(order, i)) : at(deflated, i - count);
            std::copy_n(&vectors(pole.row, first), size, &old(i, 0));
            values[first + i] = pole.value;
        });
        for (Index i = count; i < size; ++i) std::copy_n(&old(i, 0), size, &vectors(first + i, first));
        if (count == 0) return;
        const Index kept = size == values.size() ? std::min(count, wanted_) : count;
        const Index skipped = count - kept;
        const Matrix<T> update_vectors = update.solve(&values[first], order, skipped);
        values.segment(first, skipped).setConstant(-std::numeric_limits<T>::infinity());
        multiply_into(vectors.block(first + skipped, first, kept, half),
                      update_vectors.bottomLeftCorner(kept, in_first), old.block(0, 0, in_first, half));
        multiply_into(vectors.block(first + skipped, first + half, kept, size - half),
                      update_vectors.bottomRightCorner(kept, in_second),
                      old.block(count - in_second, half, in_second, size - half));
    }

    Index wanted_;
};

}  // namespace nnc::detail
