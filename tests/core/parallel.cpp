#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <nnc/core/parallel.hpp>
#include <sched.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>
#include "support.hpp"

namespace parallel_tests {
using namespace nnc;

/// Whether this many tasks are ever all running at one time.
bool run_at_once(int threads) {
    const ThreadLimit limit(threads);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    std::atomic<int> arrived = 0, met = 0;
    parallel_for(threads, [&](Index) {
        for (++arrived; arrived < threads && std::chrono::steady_clock::now() < deadline;) std::this_thread::yield();
        if (arrived == threads) ++met;
    });
    return met == threads;
}

/// Whether the action is true in a child process, which must then end normally.
bool holds_in_child(const std::function<bool()>& action) {
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        std::exit(action() ? 0 : 1);
    }
    int status = 1;
    waitpid(child, &status, 0);
    return status == 0;
}

TEST_CASE("every task runs once, whether the workers' threads are spinning or have ended") {
    const ThreadLimit limit(4);
    for (int round = 0; round < 300; ++round) {
        std::vector<int> runs(17);
        parallel_for(17, [&](Index i) { ++at(runs, i); });
        REQUIRE(runs == std::vector<int>(17, 1));
        if (round % 3 == 0) std::this_thread::sleep_for(std::chrono::microseconds(300 + round));
    }
}

TEST_CASE("the allowed threads all work at once, for each of several callers") {
    std::atomic<int> passed = 0;
    const auto call = [&] {
        for (int round = 0; round < 10; ++round) passed += static_cast<int>(run_at_once(3));
    };
    std::thread other(call);
    call();
    other.join();
    CHECK(passed == 20);
}

TEST_CASE("a child forked straight after parallel work uses its threads, and so does the parent") {
    for (int round = 0; round < 5; ++round) {
        REQUIRE(run_at_once(3));
        REQUIRE(holds_in_child([] { return run_at_once(3); }));
    }
}

#ifdef __linux__
TEST_CASE("the default thread count follows the affinity mask") {
    std::thread([] {
        cpu_set_t all, one{};
        sched_getaffinity(0, sizeof all, &all);
        CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
        for (const cpu_set_t& mask : {all, one, all}) {
            sched_setaffinity(0, sizeof mask, &mask);
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            CHECK(ThreadLimit::current() == CPU_COUNT(&mask));
        }
    }).join();
}
#endif

TEST_CASE("an inner loop stays on its task's thread unless it sets its own limit") {
    const ThreadLimit limit(3);
    std::atomic<int> strays = 0;
    std::atomic<int> runs = 0;
    parallel_for(6, [&](Index) {
        const auto own = std::this_thread::get_id();
        parallel_for(5, [&](Index) { strays += static_cast<int>(std::this_thread::get_id() != own); });
        const ThreadLimit more(2);
        parallel_for(5, [&](Index) { ++runs; });
    });
    CHECK(strays == 0);
    CHECK(runs == 30);
    CHECK(ThreadLimit::current() == 3);
}

TEST_CASE("the lowest failing task's error reaches the caller") {
    const ThreadLimit limit(4);
    CHECK_ERROR(parallel_for(100, [](Index i) { require(i < 7, "task ", i, '.'); }), "task 7.");
    CHECK_ERROR(ThreadLimit(-1), "must not be negative");
}

}  // namespace parallel_tests
