#pragma once

#include <algorithm>
#include <chrono>
#include <sched.h>
#include <thread>

namespace nnc::detail {

/// The cores in this thread's affinity mask, or all of them on a system that has none.
inline int count_cores() {
#ifdef __linux__
    if (cpu_set_t mask; sched_getaffinity(0, sizeof mask, &mask) == 0) return CPU_COUNT(&mask);
#endif
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

/// The same, counted at most once a millisecond: the mask can change, but reading it costs more than a small product.
inline int usable_cores() {
    thread_local int cores = 0;
    thread_local std::chrono::steady_clock::time_point expiry;
    if (const auto now = std::chrono::steady_clock::now(); now >= expiry) {
        cores = count_cores();
        expiry = now + std::chrono::milliseconds(1);
    }
    return cores;
}

}  // namespace nnc::detail
