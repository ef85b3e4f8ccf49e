#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <utility>
#include <vector>

// Cuppen's divide and conquer for a symmetric tridiagonal matrix, with Gu and Eisenstat's stable eigenvectors. Unlike
// the QR method in Eigen, it spends its time in matrix products.
namespace nnc::detail {

/// The eigenproblem of diag(poles) + rho z' z, where the poles ascend strictly, no z is zero and rho is positive.
template <Real T>
struct RankOneUpdate {
    Vector<T> poles, z;
    T rho;

    /// Writes the eigenvalues, and returns the eigenvectors as rows, with their cells in the given order.
    Matrix<T> solve(T* values, const std::vector<Index>& order) const {
        const Index size = poles.size();
        Matrix<T> rows(size, size);
        parallel_each(size, 8 * size, [&](Index i) { values[i] = root(i, {&rows(i, 0), size}); });
        // The z for which the computed roots are exact gives vectors that are orthogonal.
        Vector<T> exact = Vector<T>::Ones(size), apart(size);
        for (Index i = 0; i < size; ++i) {
            apart = poles.array() - poles[i];
            apart[i] = 1;
            exact.array() *= view_row(rows, i).array() / apart.array();
        }
        for (Index j = 0; j < size; ++j) exact[j] = std::copysign(std::sqrt(std::abs(exact[j])), z[j]);
        parallel_each(size, 2 * size, [&](Index i) {
            const Vector<T> vector = exact.cwiseQuotient(view_row(rows, i));
            const T factor = 1 / vector.norm();
            for (Index j = 0; j < size; ++j) rows(i, j) = factor * vector[at(order, j)];
        });
        return rows;
    }

private:
    /// The root after pole i of 1 / rho + sum(z^2 / (poles - x)). It is sought as an offset from the nearer pole, so
    /// that `gaps`, the poles less the root, keep all their digits.
    T root(Index i, Eigen::Map<Vector<T>> gaps) const {
        const Index size = poles.size(), split = std::min(i + 1, size - 1);
        const bool last = i + 1 == size;
        Index origin = i;
        T low = 0, high = last ? 2 * rho * z.squaredNorm() : poles[i + 1] - poles[i], offset = high / 2;
        for (int step = 0; step < 400; ++step) {
            gaps = z.array() / (poles.array() - poles[origin] - offset);
            const VectorView<T> before(gaps.data(), split), after(gaps.data() + split, size - split);
            const T left = before.dot(VectorView<T>(z.data(), split)), left_slope = before.squaredNorm();
            const T right = after.dot(VectorView<T>(z.data() + split, size - split)), right_slope = after.squaredNorm();
            const T value = 1 / rho + left + right, slope = left_slope + right_slope;
            if (step == 0 && !last && value < 0) {
                origin = i + 1;
                offset -= std::exchange(high, 0);
            }
            const T rounding = 8 * (std::abs(left) + std::abs(right)) + 2 / rho + std::abs(offset) * slope;
            if (size == 1 || std::abs(value) <= std::numeric_limits<T>::epsilon() * rounding) break;
            (value < 0 ? low : high) = offset;

            // The root of a model with two poles that has this value and these slopes, or failing that a bisection.
            const T p = poles[split - 1] - poles[origin] - offset, q = poles[split] - poles[origin] - offset;
            const T a = (p + q) * value - p * q * slope, b = p * q * value,
                    c = value - p * left_slope - q * right_slope;
            const T radical = (last ? 1 : -1) * std::sqrt(std::abs(a * a - 4 * b * c));
            offset += a * radical >= 0 ? (a + radical) / (2 * c) : 2 * b / (a - radical);
            const bool trusted = offset > low && offset < high && (step < 20 || step % 2 == 0);
            if (!trusted) offset = (low + high) / (low == 0 || high == 0 ? 64 : 2);
        }
        gaps = poles.array() - poles[origin] - offset;
        return poles[origin] + offset;
    }
};

template <Real T>
class TridiagonalEigen {
public:
    Vector<T> values;   ///< In no order.
    Matrix<T> vectors;  ///< One a row.

    /// The matrix must be zero, or have a norm of about 1 or more.
    TridiagonalEigen(Vector<T> diagonal, const Vector<T>& below)
        : values(std::move(diagonal)), vectors(Matrix<T>::Identity(values.size(), values.size())) {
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
        Matrix<T> old(size, size);
        for (Index i = 0; i < size; ++i) {
            const Pole& pole = i < count ? at(live, at(order, i)) : at(settled, i - count);
            std::copy_n(&vectors(pole.row, first), size, &old(i, 0));
            values[first + i] = pole.value;
        }
        for (Index i = count; i < size; ++i) std::copy_n(&old(i, 0), size, &vectors(first + i, first));
        if (count == 0) return;
        const Matrix<T> mix = update.solve(&values[first], order);
        multiply_into(vectors.block(first, first, count, half), mix.leftCols(in_first),
                      old.block(0, 0, in_first, half));
        multiply_into(vectors.block(first, first + half, count, size - half), mix.rightCols(in_second),
                      old.block(count - in_second, half, in_second, size - half));
    }
};

}  // namespace nnc::detail
