#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <functional>
#include <locale>
#include <nnc/core/error.hpp>
#include <random>
#include <string>
#include <system_error>
#include <vector>

namespace nnc {

namespace detail {

inline std::string last_system_error() {
    return errno == 0 ? "the system gave no reason" : std::generic_category().message(errno);
}

using Writer = std::function<void(std::ostream&)>;

/// Writes straight to `path`. Errors speak of `shown`.
inline void write_through(const std::filesystem::path& path, const std::filesystem::path& shown, const Writer& write) {
    errno = 0;
    std::ofstream out;
    out.imbue(std::locale::classic());
    out.open(path, std::ios::binary | std::ios::app);
    if (out) {
        write(out);
        out.close();
    }
    if (!out) fail("cannot write ", shown.string(), ": ", last_system_error());
}

/// The files that are there and that an Outputs has claimed.
inline std::vector<std::filesystem::path>& claimed_outputs() {
    static std::vector<std::filesystem::path> paths;
    return paths;
}

inline void require_apart(const std::filesystem::path& output, const std::filesystem::path& input) {
    std::error_code ignored;
    require(!std::filesystem::equivalent(output, input, ignored), "the output ", output.string(),
            " would replace the input ", input.string());
}

/// Where a write would land, even if nothing is there yet. The links must not form a cycle.
inline std::filesystem::path link_target(std::filesystem::path path) {
    std::error_code ignored;
    while (std::filesystem::is_symlink(path, ignored)) path = path.parent_path() / std::filesystem::read_symlink(path);
    return path;
}

/// Such as /dev/stdout, which may lead to a regular file that the shell holds open.
inline bool is_device_name(const std::filesystem::path& path) {
    return path.parent_path() == "/dev" || path.parent_path() == "/dev/fd";
}

/// The absolute path of a file or folder, by which it can be found again later. Empty for a pipe, or if it is not
/// there.
inline std::filesystem::path lasting_path(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (is_device_name(path) || !fs::exists(path, error) || fs::is_other(path, error)) return {};
    // The name itself may be a link, which its owner means to be followed each time.
    const fs::path whole = fs::absolute(path);
    return fs::is_directory(whole) ? fs::canonical(whole) : fs::canonical(whole.parent_path()) / whole.filename();
}

/// Makes a hidden folder inside this one, for files that are not yet complete.
inline std::filesystem::path make_draft_folder(const std::filesystem::path& folder) {
    auto draft = folder / text(".nnc-", std::random_device{}(), ".partial");
    std::error_code error;
    std::filesystem::create_directory(draft, error);
    require(!error, "cannot write in the folder ", folder.string(), ": ", error.message());
    return draft;
}

}  // namespace detail

/// The file, open for reading its bytes.
inline std::ifstream open_input(const std::filesystem::path& path) {
    std::error_code ignored;
    require(!std::filesystem::is_directory(path, ignored), path.string(), " is a folder, but a file is needed");
    for (const auto& output : detail::claimed_outputs()) detail::require_apart(output, path);
    errno = 0;
    std::ifstream in;
    in.imbue(std::locale::classic());
    in.open(path, std::ios::binary);
    if (!in) fail("cannot read ", path.string(), ": ", detail::last_system_error());
    return in;
}

/// Makes the folder if need be. Call it before long work, so that a bad path does not cost the results.
inline void make_folder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) fail("cannot make the folder ", folder.string(), ": ", error.message());
}

/// Gives the file what `write(out)` writes, all or nothing: the bytes go to a draft beside it, which takes its place
/// once complete. A link is followed, and permissions are kept. A pipe or a device is written directly.
inline void write_file(const std::filesystem::path& path, const detail::Writer& write) {
    namespace fs = std::filesystem;
    require(!path.empty(), "cannot write a file with an empty name");
    std::error_code error;
    const auto old = fs::status(path, error);
    if (!fs::status_known(old)) fail("cannot write ", path.string(), ": ", error.message());
    if (fs::exists(old) && (detail::is_device_name(path) || !fs::is_regular_file(old)))
        return detail::write_through(path, path, write);
    if (fs::exists(old)) detail::write_through(path, path, [](std::ostream&) {});  // Refuses a read-only file.

    const fs::path target = detail::link_target(path);
    thread_local std::random_device entropy;  // Making one can cost more than writing a small file.
    const fs::path draft = target.parent_path() / text(".nnc-", entropy(), ".partial");
    try {
        detail::write_through(draft, path, [&](std::ostream& out) {
            if (fs::exists(old)) fs::permissions(draft, old.permissions(), error);
            write(out);
        });
        fs::rename(draft, target, error);
        if (error) fail("cannot write ", path.string(), ": ", error.message());
    } catch (...) {
        fs::remove(draft, error);
        throw;
    }
}

}  // namespace nnc
