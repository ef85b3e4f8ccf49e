#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <iterator>
#include <list>
#include <mutex>
#include <pthread.h>
#include <thread>

// Hidden, so that each shared library has its own pool, whose threads run no code but that library's.
#pragma GCC visibility push(hidden)

namespace nnc::detail {

using Job = std::function<void()>;

/// A worker thread. Starting one costs as much as a step of a solver, so it spins while it waits for the next job.
/// After half a millisecond without one the thread ends, and the next job starts another.
class Worker {
public:
    ~Worker() {
        state_ = stopped;
        join();
    }

    /// The worker runs the job, unless `finish` comes first or no thread can be started.
    void offer(const Job& job) noexcept {
        job_ = &job;
        if (state_.exchange(offered) != stopped) return;
        join();
        try {
            thread_ = std::thread([this] { work(); });
        } catch (const std::exception&) {
            state_ = stopped;
        }
    }

    /// Takes the job back if it has not begun, and otherwise waits for its end.
    void finish() {
        if (change(offered, idle) || spin_while(running)) return;
        while (state_ == running) std::this_thread::sleep_for(std::chrono::microseconds(100));
    }

private:
    enum State { stopped, idle, offered, running };

    bool change(State from, State to) { return state_.compare_exchange_strong(from, to); }

    /// Whether the state changed in time.
    bool spin_while(State state) const {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(500);
        for (; state_ == state; std::this_thread::yield()) {
            if (std::chrono::steady_clock::now() > deadline) return false;
        }
        return true;
    }

    void work() {
        while (state_ != stopped) {
            if (change(offered, running)) {
                (*job_)();
                state_ = idle;
            }
            if (!spin_while(idle) && change(idle, stopped)) return;
        }
    }

    void join() {
        if (thread_.joinable()) thread_.join();
    }

    std::atomic<State> state_ = stopped;
    const Job* job_ = nullptr;
    std::thread thread_;
};

/// The workers that have no job. Their threads are joined before a fork, since a child would inherit the workers but
/// not the threads, and when the program ends or its shared library is unloaded.
class WorkerPool {
public:
    /// Runs the job here and on up to `count` workers, and returns when all are done. The job must not throw, and any
    /// one run of it must be able to do all the work.
    static void run(int count, const Job& job) {
        if (destroyed_) return job();  // The caller is the destructor of a static object.
        std::list<Worker> workers = instance().take(count);
        for (Worker& worker : workers) worker.offer(job);
        job();
        for (Worker& worker : workers) worker.finish();
        instance().put_back(workers);
    }

private:
    WorkerPool() { pthread_atfork(before_fork, after_fork, after_fork); }
    ~WorkerPool() {
        const std::lock_guard lock(mutex_);
        destroyed_ = true;
        idle_.clear();
    }

    static WorkerPool& instance() {
        static WorkerPool pool;
        return pool;
    }

    static void before_fork() {
        mutex_.lock();
        if (!destroyed_) instance().idle_.clear();
    }
    static void after_fork() { mutex_.unlock(); }

    /// Those used last come first, as their threads are the likeliest to be spinning still.
    std::list<Worker> take(int count) {
        const std::lock_guard lock(mutex_);
        while (std::ssize(idle_) < count) idle_.emplace_back();
        std::list<Worker> taken;
        taken.splice(taken.end(), idle_, idle_.begin(), std::next(idle_.begin(), count));
        return taken;
    }

    void put_back(std::list<Worker>& workers) {
        const std::lock_guard lock(mutex_);
        if (!destroyed_) idle_.splice(idle_.begin(), workers);
    }

    static inline std::mutex mutex_;
    static inline std::atomic<bool> destroyed_ = false;
    std::list<Worker> idle_;
};

}  // namespace nnc::detail

#pragma GCC visibility pop
