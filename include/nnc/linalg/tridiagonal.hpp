#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <utility>
#include <vector>

// Householder reduction and the implicit QL method, as in Eigen's solver. Here the reflections and rotations are kept
// and not multiplied out, so that only the wanted eigenvectors are formed, a strip at a time in cache and on any
// thread.
namespace nnc::detail {

template <Real T>
class TridiagonalQl {
    using Packet = typename Eigen::internal::packet_traits<T>::type;
    static constexpr Index lanes = Eigen::internal::packet_traits<T>::size;
    static constexpr Index packets = 4;

public:
    static constexpr Index strip_width = packets * lanes;

    /// Reads the lower triangle, whose cells must be at most about 1 in size.
    explicit TridiagonalQl(Matrix<T> matrix)
        : size_(matrix.rows()), reflectors_(std::move(matrix)), diagonal_(size_), below_(Vector<T>::Zero(size_)) {
        reduce();
        diagonalise();
    }

    /// In no order.
    const Vector<T>& values() const { return diagonal_; }

    /// Turns columns that each hold a single 1, in row i, into the eigenvectors of values()[i].
    void unwind(Matrix<T>& strip) const {
        const Rotation* rotations = rotations_.data() + rotations_.size();
        for (auto sweep = sweeps_.rbegin(); sweep != sweeps_.rend(); ++sweep) {
            rotations -= sweep->length;
            rotate(&strip(sweep->first, 0), rotations, sweep->length);
        }
        for (Index i = 2; i < size_; ++i) reflect(strip.data(), &reflectors_(i, 0), i);
    }

private:
    struct Rotation {
        T cosine, sine;
    };
    struct Sweep {
        Index first, length;
    };

    /// Row i ends as the u of the reflection I - u u' that clears it. The update that a reflection owes to the rows
    /// above is made during the next one's product, so that each step reads the matrix once.
    void reduce() {
        Vector<T> owed_u = Vector<T>::Zero(size_), owed_w = owed_u, w = owed_u;
        for (Index i = size_ - 1; i >= 0; --i) {
            T* u = &reflectors_(i, 0);
            for (Index j = 0; j <= i; ++j) u[j] -= owed_u[i] * owed_w[j] + owed_w[i] * owed_u[j];
            diagonal_[i] = u[i];
            if (i == 0) break;
            below_[i - 1] = make_reflector({u, i});
            w.setZero();
            for (Index r = 0; r < i; ++r) update_row(&reflectors_(r, 0), r, owed_u.data(), owed_w.data(), u, w.data());
            const T half = VectorView<T>(u, i).dot(VectorView<T>(w.data(), i)) / 2;
            for (Index j = 0; j < i; ++j) {
                owed_u[j] = u[j];
                owed_w[j] = w[j] - half * u[j];
            }
        }
    }

    /// Replaces x by its reflector, and returns what the reflection leaves in the last cell.
    static T make_reflector(Eigen::Map<Vector<T>> x) {
        const Index last = x.size() - 1;
        const T end = x[last];
        const T rest = VectorView<T>(x.data(), last).squaredNorm();
        if (rest < std::numeric_limits<T>::min() / std::numeric_limits<T>::epsilon()) {
            x.setZero();
            return end;
        }
        const T length = std::copysign(std::sqrt(rest + end * end), end);
        x[last] += length;
        x /= std::sqrt(length * x[last]);
        return -length;
    }

    /// Takes a b' + b a' from row r of the lower triangle, then adds that row's share of the product with u to w.
    static void update_row(T* row, Index r, const T* a, const T* b, const T* u, T* w) {
        using namespace Eigen::internal;
        const T ar = -a[r], br = -b[r], ur = u[r];
        Packet sums = pset1<Packet>(0);
        Index j = 0;
        for (; j + lanes <= r; j += lanes) {
            const Packet cells = pmadd(pset1<Packet>(ar), ploadu<Packet>(b + j),
                                       pmadd(pset1<Packet>(br), ploadu<Packet>(a + j), ploadu<Packet>(row + j)));
            pstoreu(row + j, cells);
            sums = pmadd(cells, ploadu<Packet>(u + j), sums);
            pstoreu(w + j, pmadd(cells, pset1<Packet>(ur), ploadu<Packet>(w + j)));
        }
        T sum = predux(sums);
        for (; j < r; ++j) {
            const T cell = row[j] += ar * b[j] + br * a[j];
            sum += cell * u[j];
            w[j] += cell * ur;
        }
        row[r] -= 2 * ar * br;
        w[r] += sum + row[r] * ur;
    }

    void diagonalise() {
        T norm = 0;
        for (Index i = 0; i < size_; ++i) norm = std::max(norm, std::abs(diagonal_[i]) + std::abs(below_[i]));
        const T negligible = norm * std::numeric_limits<T>::epsilon() / 2;
        rotations_.reserve(as_size(size_ * size_ * 5 / 4));
        for (Index first = 0; first < size_;) {
            Index last = first;
            while (last + 1 < size_ && std::abs(below_[last]) > negligible) ++last;
            if (last == first) {
                ++first;
            } else {
                require(std::ssize(sweeps_) < 30 * size_, "the eigenvalues did not converge");
                sweep(first, last);
            }
        }
    }

    /// One QL step with Wilkinson's shift on the rows from `first` to `last`.
    void sweep(Index first, Index last) {
        T* d = diagonal_.data();
        T* e = below_.data();
        const T gap = (d[first + 1] - d[first]) / (2 * e[first]);
        T pivot = d[last] - d[first] + e[first] / (gap + std::copysign(std::hypot(gap, T{1}), gap));
        T sine = 1, cosine = 1, moved = 0;
        for (Index i = last - 1; i >= first; --i) {
            const T bulge = sine * e[i], beside = cosine * e[i];
            const T square = bulge * bulge + pivot * pivot;
            const T length = square > std::numeric_limits<T>::min() ? std::sqrt(square) : std::hypot(bulge, pivot);
            e[i + 1] = length;
            sine = length > 0 ? bulge / length : 0;
            cosine = length > 0 ? pivot / length : 1;
            const T lower = d[i + 1] - moved;
            const T mixed = (d[i] - lower) * sine + 2 * cosine * beside;
            moved = sine * mixed;
            d[i + 1] = lower + moved;
            pivot = cosine * mixed - beside;
            rotations_.push_back({cosine, sine});
        }
        d[first] -= moved;
        e[first] = pivot;
        e[last] = 0;
        sweeps_.push_back({first, last - first});
    }

    // NOLINTBEGIN(modernize-avoid-c-arrays): std::array would drop the packet's alignment attribute.
    static void rotate(T* row, const Rotation* rotations, Index count) {
        using namespace Eigen::internal;
        Packet upper[packets];
#pragma GCC unroll 4
        for (Index v = 0; v < packets; ++v) upper[v] = ploadu<Packet>(row + v * lanes);
        for (Index i = count - 1; i >= 0; --i, row += strip_width) {
            const Packet cosine = pset1<Packet>(rotations[i].cosine), sine = pset1<Packet>(rotations[i].sine);
            const Packet minus_sine = pset1<Packet>(-rotations[i].sine);
#pragma GCC unroll 4
            for (Index v = 0; v < packets; ++v) {
                const Packet lower = ploadu<Packet>(row + strip_width + v * lanes);
                pstoreu(row + v * lanes, pmadd(cosine, upper[v], pmul(sine, lower)));
                upper[v] = pmadd(minus_sine, upper[v], pmul(cosine, lower));
            }
        }
#pragma GCC unroll 4
        for (Index v = 0; v < packets; ++v) pstoreu(row + v * lanes, upper[v]);
    }

    static void reflect(T* strip, const T* u, Index length) {
        using namespace Eigen::internal;
        Packet along[packets];
#pragma GCC unroll 4
        for (auto& sum : along) sum = pset1<Packet>(0);
        for (Index i = 0; i < length; ++i) {
#pragma GCC unroll 4
            for (Index v = 0; v < packets; ++v) {
                along[v] = pmadd(pset1<Packet>(u[i]), ploadu<Packet>(strip + i * strip_width + v * lanes), along[v]);
            }
        }
        for (Index i = 0; i < length; ++i, strip += strip_width) {
            const Packet weight = pset1<Packet>(-u[i]);
#pragma GCC unroll 4
            for (Index v = 0; v < packets; ++v) {
                pstoreu(strip + v * lanes, pmadd(weight, along[v], ploadu<Packet>(strip + v * lanes)));
            }
        }
    }
    // NOLINTEND(modernize-avoid-c-arrays)

    Index size_;
    Matrix<T> reflectors_;
    Vector<T> diagonal_, below_;
    std::vector<Rotation> rotations_;
    std::vector<Sweep> sweeps_;
};

}  // namespace nnc::detail
