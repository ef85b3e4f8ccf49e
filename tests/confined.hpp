#pragma once

#include <fstream>
#include <functional>
#include <istream>
#include <nnc/core/parallel.hpp>
#include <streambuf>
#include <string>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>
#include "support.hpp"

namespace support {

/// Acts in a child process that has 10 s of CPU time and may map 400 MB more. Throws an nnc::Error with the child's
/// message, which is "no error" if it had none and "killed" if it died.
[[noreturn]] inline void confined(const std::function<void()>& action) {
    const Scratch scratch;
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        const auto cap = [](auto resource, rlim_t most) {
            const rlimit limit{most, most};
            setrlimit(resource, &limit);
        };
        rlim_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        cap(RLIMIT_AS, pages * static_cast<rlim_t>(getpagesize()) + 400'000'000);
        cap(RLIMIT_CPU, 10);
        try {
            const nnc::ThreadLimit alone(1);
            scratch.write("error", error_of(action));
        } catch (const std::exception& other) {
            scratch.write("error", other.what());
        }
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    nnc::fail(status == 0 ? contents(scratch / "error") : "killed");
}

/// A stream that cannot seek: `start`, and then `filler` for ever, if there is any.
class Pipe : private std::streambuf, public std::istream {
public:
    explicit Pipe(std::string start, std::string filler = "")
        : std::istream(this), start_(std::move(start)), filler_(std::move(filler)) {
        while (!filler_.empty() && filler_.size() < 4096) filler_ += filler_;
        setg(start_.data(), start_.data(), start_.data() + start_.size());
    }

private:
    int underflow() override {
        setg(filler_.data(), filler_.data(), filler_.data() + filler_.size());
        return filler_.empty() ? EOF : static_cast<unsigned char>(filler_.front());
    }

    std::string start_;
    std::string filler_;
};

}  // namespace support

/// For CHECK_ERROR(CONFINED(expression), part).
#define CONFINED(expression) support::confined([&] { static_cast<void>(expression); })
