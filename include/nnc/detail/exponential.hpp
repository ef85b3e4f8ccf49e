#pragma once

#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/detail/packets.hpp>
#include <nnc/detail/simd.hpp>
#include <numbers>

namespace nnc::detail {

/// Powers below this count as this, which keeps subnormal numbers, which are slow, out of later products.
inline constexpr double least_power = -50;

/// x = e^x, as 2^n e^r for a whole n and a small r. The power must not overflow.
template <class S>
NNC_INLINE inline void exponentiate_packet(typename S::Packet& x) {
    using T = typename S::Scalar;
    using Packet = typename S::Packet;
    using Whole = typename Bits<S>::Packet;
    constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
    constexpr int degree = sizeof(T) == 4 ? 7 : 13;

    const Packet least = Packet{} + T{least_power};
    const Whole below = reinterpret_cast<Whole>(x - least) >> (8 * sizeof(T) - 1);
    x = reinterpret_cast<Packet>((reinterpret_cast<Whole>(x) & ~below) | (reinterpret_cast<Whole>(least) & below));

    // Adding this rounds to a whole number, and leaves the exponent field of 2^n in the lowest bits.
    constexpr T rounder = (Index{3} << (fraction_bits - 1)) + std::numeric_limits<T>::max_exponent - 1;
    const Packet rounded = x * std::numbers::log2e_v<T> + rounder, n = rounded - rounder;
    // ln 2 in two parts, of which the first times n is exact.
    const Packet r = x - n * T{0.693359375} + n * static_cast<T>(2.121944400546905827679e-4);
    Packet series = Packet{} + 1;
#pragma GCC unroll 13
    for (int k = degree; k > 0; --k) series = 1 + series * (r * (1 / static_cast<T>(k)));
    x = series * reinterpret_cast<Packet>(reinterpret_cast<Whole>(rounded) << fraction_bits);
}

/// Each cell becomes e^(cell + shift).
template <Real T>
void exponentiate(T* cells, Index count, T shift = 0) {
    with_packets<T>(count, [=]<class S>(S, Index first, Index end) NNC_INLINE {
        for (Index i = first; i < end; i += S::lanes) {
            typename S::Packet packet;
            S::load(packet, cells + i);
            packet += shift;
            exponentiate_packet<S>(packet);
            S::store(packet, cells + i);
        }
    });
}

}  // namespace nnc::detail
