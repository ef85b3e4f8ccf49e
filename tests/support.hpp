#pragma once

#include <cstdlib>
#include <doctest/doctest.h>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <string>
#include <string_view>
#include <unistd.h>

namespace support {

namespace fs = std::filesystem;

inline fs::path sample(std::string_view name) { return fs::path(NNC_SOURCE_DIR) / "examples/data" / name; }
inline fs::path fixture(std::string_view name) { return fs::path(NNC_SOURCE_DIR) / "tests/fixtures" / name; }

inline bool has_real_data() { return std::getenv("NNC_DATA") != nullptr; }
inline fs::path real_data(std::string_view name) { return fs::path(std::getenv("NNC_DATA")) / name; }

/// For tests on the real data: TEST_CASE("..." * support::needs_real_data()).
inline doctest::skip needs_real_data() { return {!has_real_data()}; }

/// Under clang's sanitizers, or with no optimisation, a simulation makes only a few runs.
#if !defined(__OPTIMIZE__)
constexpr bool slow_build = true;
#elif defined(__clang__)
constexpr bool slow_build = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
constexpr bool slow_build = false;
#endif

/// An empty folder that is removed afterwards.
class Scratch {
public:
    Scratch() {
        static int made = 0;
        root_ = fs::temp_directory_path() / nnc::text("nnc-test-", getpid(), '-', ++made);
        fs::create_directories(root_);
    }
    ~Scratch() { fs::remove_all(root_); }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const fs::path& root() const { return root_; }
    fs::path operator/(std::string_view name) const { return root_ / name; }

    fs::path write(std::string_view name, std::string_view bytes) const {
        fs::create_directories((root_ / name).parent_path());
        std::ofstream(root_ / name, std::ios::binary) << bytes;
        return root_ / name;
    }

private:
    fs::path root_;
};

inline std::string contents(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

inline bool contains(std::string_view whole, std::string_view part) { return whole.find(part) != std::string::npos; }

/// The message of the nnc::Error that the action throws, or "no error".
template <class Action>
std::string error_of(const Action& action) {
    try {
        action();
    } catch (const nnc::Error& error) {
        return error.what();
    }
    return "no error";
}

/// The largest difference between two matrices of one shape; NaN if either holds one.
inline double distance(const nnc::Matrix<double>& a, const nnc::Matrix<double>& b) {
    REQUIRE(a.rows() == b.rows());
    REQUIRE(a.cols() == b.cols());
    return a.size() == 0 ? 0 : (a - b).cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

/// What a program did.
struct Outcome {
    bool succeeded;
    std::string out, err;
};

/// Runs one of the built programs through the shell, as in run("nnc-classify --help").
inline Outcome run(const std::string& command) {
    const Scratch scratch;
    const auto line = nnc::text("PATH=", fs::path(NNC_BIN_DIR), ":$PATH; { ", command, "; } >", scratch / "out", " 2>",
                                scratch / "err");
    const bool succeeded = std::system(line.c_str()) == 0;
    return {succeeded, contents(scratch / "out"), contents(scratch / "err")};
}

}  // namespace support

/// Checks that the expression throws an nnc::Error whose message holds `part`.
#define CHECK_ERROR(expression, part)                                                          \
    do {                                                                                       \
        const std::string message = support::error_of([&] { static_cast<void>(expression); }); \
        CHECK_MESSAGE(support::contains(message, part), message);                              \
    } while (false)
