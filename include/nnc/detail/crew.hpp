#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <system_error>
#include <thread>
#include <utility>

namespace nnc::detail {

/// The threads that help one caller. Starting a thread costs as much as a step of a solver, so a helper lingers for the
/// next job. It leaves after half a millisecond without one, so there is no pool to shut down.
class Crew {
public:
    /// Runs the job here and on up to `helpers` other threads, and returns when all are done. The job must not throw,
    /// and any one run of it must be able to do all the work.
    static void share(int helpers, const std::function<void()>& job) {
        thread_local std::shared_ptr<Crew> idle;
        auto crew = idle ? std::move(idle) : std::make_shared<Crew>();
        crew->job_ = &job;
        crew->done_ = 0;
        crew->seats_ = helpers;
        try {
            for (int present = crew->present_; present < helpers; ++present) {
                std::thread([crew] { crew->help(); }).detach();
                ++crew->present_;
            }
        } catch (const std::system_error&) {  // The threads that did start share the work.
        }
        job();
        const int seated = helpers - crew->seats_.exchange(0);
        const auto all_done = [&] { return crew->done_ == seated; };
        if (!linger_until(all_done)) {
            while (!all_done()) std::this_thread::sleep_for(std::chrono::microseconds(100));
        }
        idle = std::move(crew);
    }

private:
    template <class Condition>
    static bool linger_until(const Condition& holds) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(500);
        for (; !holds(); std::this_thread::yield()) {
            if (std::chrono::steady_clock::now() > deadline) return false;
        }
        return true;
    }

    bool take_seat() {
        int open = seats_;
        while (open > 0 && !seats_.compare_exchange_weak(open, open - 1)) {
        }
        return open > 0;
    }

    void help() {
        while (true) {
            if (!linger_until([&] { return take_seat(); })) {
                // A caller who still counted this thread as present has opened its seats by now.
                --present_;
                if (!take_seat()) return;
                ++present_;
            }
            (*job_)();
            ++done_;
        }
    }

    const std::function<void()>* job_ = nullptr;
    std::atomic<int> seats_ = 0;
    std::atomic<int> done_ = 0;
    std::atomic<int> present_ = 0;
};

}  // namespace nnc::detail
