#include <atomic>
#include <chrono>
#include <nnc/core/parallel.hpp>
#include <thread>
#include <vector>
#include "support.hpp"

namespace parallel_tests {
using namespace nnc;

TEST_CASE("every task runs once, whether helpers are still there or have left") {
    const ThreadLimit limit(4);
    for (int round = 0; round < 300; ++round) {
        std::vector<int> runs(17);
        parallel_for(17, [&](Index i) { ++at(runs, i); });
        REQUIRE(runs == std::vector<int>(17, 1));
        if (round % 3 == 0) std::this_thread::sleep_for(std::chrono::microseconds(300 + round));
    }
}

TEST_CASE("the allowed threads all work at once") {
    const ThreadLimit limit(3);
    std::atomic<int> arrived = 0;
    parallel_for(3, [&](Index) {
        for (++arrived; arrived < 3;) std::this_thread::yield();
    });
    CHECK(arrived == 3);
}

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
