#pragma once

#include <algorithm>
#include <nnc/core/matrix.hpp>

// Eigen's packets are as wide as the compiler's flags allow, which without -march is a quarter of what the processor
// may have. The few loops that hold most of our arithmetic are compiled for each width, and chosen when they run.

/// Marks all that a kernel calls, lambdas too, so that it is compiled inside the kernel and for its width.
#define NNC_INLINE __attribute__((always_inline))

namespace nnc::detail {

/// The vector registers of one width. Packets travel only by reference, since each width passes them differently.
template <class T, int Bytes>
struct Simd {
    using Scalar = T;
    template <class Other>
    using Of = Simd<Other, Bytes>;
    using Packet [[gnu::vector_size(Bytes)]] = T;

    static constexpr Index lanes = Bytes / sizeof(T);
    /// A tile of this many rows of three packets fills three quarters of the registers.
    static constexpr Index tile_rows = Bytes == 64 ? 8 : 4;

    NNC_INLINE static void load(Packet& packet, const T* cells) {
        packet = reinterpret_cast<const Unaligned*>(cells)->packet;
    }
    template <class Narrow>
    NNC_INLINE static void load(Packet& packet, const Narrow* cells) {
#pragma GCC unroll 16
        for (Index j = 0; j < lanes; ++j) packet[j] = cells[j];
    }
    NNC_INLINE static void store(const Packet& packet, T* cells) {
        reinterpret_cast<Unaligned*>(cells)->packet = packet;
    }

    /// sum += factor cells, where the factor is a number or a packet.
    template <class Factor, class Cell>
    NNC_INLINE static void add(Packet& sum, const Factor& factor, const Cell* cells) {
        Packet terms;
        load(terms, cells);
        sum += factor * terms;
    }

    /// All the lanes in one, where join(a, b) takes b into a.
    template <class Join>
    NNC_INLINE static T fold(const Packet& packet, const Join& join) {
        if constexpr (lanes == 1) {
            return packet[0];
        } else if constexpr (lanes == 2) {
            T first = packet[0];
            join(first, packet[1]);
            return first;
        } else {
            using Half = Simd<T, Bytes / 2>;
            const auto* cells = reinterpret_cast<const T*>(&packet);
            typename Half::Packet low, high;
            Half::load(low, cells);
            Half::load(high, cells + Half::lanes);
            join(low, high);
            return Half::fold(low, join);
        }
    }

    NNC_INLINE static T sum(const Packet& packet) {
        return fold(packet, [](auto& a, const auto& b) NNC_INLINE { a += b; });
    }

private:
    struct [[gnu::packed, gnu::may_alias]] Unaligned {
        Packet packet;
    };
};

/// Data padded or cut for these registers suit every narrower kind too.
template <class T>
using WidestSimd = Simd<T, 64>;

/// Sums that stay in registers: `Rows` rows of `Width` packets.
template <class S, Index Rows, Index Width>
struct Tile {
    using T = typename S::Scalar;
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): std::array would drop the packet's vector attribute.
    typename S::Packet sums[as_size(Rows * Width)];

    /// Calls visit(row, first column, sum) for each packet.
    template <class Visit>
    NNC_INLINE void each(const Visit& visit) {
#pragma GCC unroll 24
        for (Index n = 0; n < Rows * Width; ++n) visit(n / Width, n % Width * S::lanes, sums[n]);
    }

    NNC_INLINE void clear() {
        each([](Index, Index, auto& sum) NNC_INLINE { sum = typename S::Packet{}; });
    }
    NNC_INLINE void load(const T* cells, Index row_step) {
        each([&](Index i, Index j, auto& sum) NNC_INLINE { S::load(sum, cells + i * row_step + j); });
    }
    NNC_INLINE void store(T* cells, Index row_step) {
        each([&](Index i, Index j, auto& sum) NNC_INLINE { S::store(sum, cells + i * row_step + j); });
    }

    /// Each row i gains factor(i) times the terms.
    template <class Factor>
    NNC_INLINE void add(const Factor& factor, const T* terms) {
        each([&](Index i, Index j, auto& sum) NNC_INLINE { S::add(sum, factor(i), terms + j); });
    }
};

#if defined(__x86_64__) && !defined(__AVX512F__)
#define NNC_CHOOSES_SIMD

/// The width in use, in bytes. Tests lower it to reach the narrower kernels.
inline int& simd_bytes() {
    static int bytes = [] {
        __builtin_cpu_init();
        if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return 16;
        return __builtin_cpu_supports("avx512f") ? 64 : 32;
    }();
    return bytes;
}

template <class T, class Kernel>
[[gnu::target("avx512f,fma")]] void run_avx512(const Kernel& kernel) {
    kernel(Simd<T, 64>{});
}

template <class T, class Kernel>
[[gnu::target("avx2,fma")]] void run_avx2(const Kernel& kernel) {
    kernel(Simd<T, 32>{});
}

/// Runs `[&]<class S>(S) NNC_INLINE {...}`, where S is the widest Simd that this processor has.
template <class T, class Kernel>
void with_simd(const Kernel& kernel) {
    if (simd_bytes() == 64) return run_avx512<T>(kernel);
    if (simd_bytes() == 32) return run_avx2<T>(kernel);
    kernel(Simd<T, 16>{});
}

#else

template <class T, class Kernel>
[[gnu::noinline]] void with_simd(const Kernel& kernel) {
    kernel(Simd<T, std::max(16, EIGEN_IDEAL_MAX_ALIGN_BYTES)>{});
}

#endif

}  // namespace nnc::detail
