#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/core/simd.hpp>
#include <numbers>
#include <type_traits>

namespace nnc::detail {

/// Powers below this count as this, which keeps subnormal numbers, which are slow, out of later products.
inline constexpr double least_power = -50;

/// x = e^x, as 2^n e^r for a whole n and a small r. The power must not overflow.
template <class S>
NNC_INLINE inline void exponentiate_packet(typename S::Packet& x) {
    using T = typename S::Scalar;
    using Packet = typename S::Packet;
    using Whole = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
    using Bits = typename S::template Of<Whole>::Packet;
    constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
    constexpr int degree = sizeof(T) == 4 ? 7 : 13;

    const Packet least = Packet{} + T{least_power};
    const Bits below = reinterpret_cast<Bits>(x - least) >> (8 * sizeof(T) - 1);
    x = reinterpret_cast<Packet>((reinterpret_cast<Bits>(x) & ~below) | (reinterpret_cast<Bits>(least) & below));

    // Adding this rounds to a whole number, and leaves the exponent field of 2^n in the lowest bits.
    constexpr T rounder = (Whole{3} << (fraction_bits - 1)) + std::numeric_limits<T>::max_exponent - 1;
    const Packet rounded = x * std::numbers::log2e_v<T> + rounder, n = rounded - rounder;
    // ln 2 in two parts, of which the first times n is exact.
    const Packet r = x - n * T{0.693359375} + n * static_cast<T>(2.121944400546905827679e-4);
    Packet series = Packet{} + 1;
#pragma GCC unroll 13
    for (int k = degree; k > 0; --k) series = 1 + series * (r * (1 / static_cast<T>(k)));
    x = series * reinterpret_cast<Packet>(reinterpret_cast<Bits>(rounded) << fraction_bits);
}

/// Each cell becomes e^(cell + shift). Eigen's exp is only as wide as the compiler's flags allow.
template <Real T>
void exponentiate(T* cells, Index count, T shift = 0) {
    with_simd<T>([=]<class S>(S) NNC_INLINE {
        std::array<T, as_size(S::lanes)> tail{};
        const Index whole = count / S::lanes * S::lanes;
        std::copy(cells + whole, cells + count, tail.begin());
        for (Index first = 0; first < count; first += S::lanes) {
            T* const place = first < whole ? cells + first : tail.data();
            typename S::Packet packet;
            S::load(packet, place);
            packet += shift;
            exponentiate_packet<S>(packet);
            S::store(packet, place);
        }
        std::copy_n(tail.begin(), count - whole, cells + whole);
    });
}

}  // namespace nnc::detail
