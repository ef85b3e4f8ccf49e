#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/detail/cores.hpp>
#include <nnc/detail/worker_pool.hpp>
#include <utility>

namespace nnc {

/// While it lives, work started from this thread uses at most `threads` threads. The default, 0, is one for
/// each core in the thread's affinity mask.
///
///     const nnc::ThreadLimit limit(2);
class ThreadLimit {
public:
    explicit ThreadLimit(int threads) : outer_(limit()) {
        require(threads >= 0, "the thread count must not be negative, but is ", threads);
        limit() = threads;
    }
    ~ThreadLimit() { limit() = outer_; }
    ThreadLimit(const ThreadLimit&) = delete;
    ThreadLimit& operator=(const ThreadLimit&) = delete;

    /// How many threads work started from this thread may use now.
    static int current() { return limit() > 0 ? limit() : detail::usable_cores(); }

private:
    static int& limit() {
        thread_local int threads = 0;
        return threads;
    }

    int outer_;
};

/// Runs task(0) to task(count - 1) on the allowed threads. A loop inside a parallel task runs on that task's thread.
/// If tasks throw, the caller gets the exception of the lowest one, as from a plain loop.
inline void parallel_for(Index count, const std::function<void(Index)>& task) {
    const Index threads = std::min<Index>(ThreadLimit::current(), count);
    if (threads <= 1) {
        for (Index i = 0; i < count; ++i) task(i);
        return;
    }
    std::atomic<Index> next = 0;
    std::mutex guard;
    std::pair<Index, std::exception_ptr> failure{count, nullptr};
    const auto job = [&] {
        const ThreadLimit alone(1);
        for (Index i = next++; i < count; i = next++) {
            try {
                task(i);
            } catch (...) {
                next = count;
                const std::lock_guard lock(guard);
                if (i < failure.first) failure = {i, std::current_exception()};
            }
        }
    };
    detail::WorkerPool::run(static_cast<int>(threads) - 1, job);
    if (failure.second) std::rethrow_exception(failure.second);
}

namespace detail {

/// How many blocks of `size` cover `count` items.
constexpr Index block_count(Index count, Index size) { return (count + size - 1) / size; }

/// Runs task(first, length) over blocks of `size` items. Sums kept per block and added in order do not depend on the
/// thread count.
inline void parallel_blocks(Index count, Index size, const std::function<void(Index, Index)>& task) {
    parallel_for(block_count(count, size), [&](Index b) { task(b * size, std::min(size, count - b * size)); });
}

/// parallel_for over tasks that each touch about `cells` numbers, on one thread if all of them are not worth a second.
inline void parallel_each(Index count, Index cells, const std::function<void(Index)>& task) {
    constexpr Index least_share = 20'000;
    const ThreadLimit limit(
        static_cast<int>(std::clamp<Index>(count * cells / least_share, 1, ThreadLimit::current())));
    parallel_for(count, task);
}

/// Runs task(row) for each row of the matrix, on several threads if it is large. A thread's rows then span a huge page.
template <class T, class Task>
void each_row(const Matrix<T>& matrix, const Task& task) {
    const Index cells = std::clamp<Index>(matrix.size() / 8, 1 << 16, 1 << 19);
    parallel_blocks(matrix.rows(), 1 + cells / (matrix.cols() + 1), [&](Index first, Index count) {
        for (Index i = first; i < first + count; ++i) task(i);
    });
}

}  // namespace detail

}  // namespace nnc
