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

}  // namespace detail

/// The file, open for reading its bytes.
inline std::ifstream open_input(const std::filesystem::path& path) {
    std::error_code ignored;
    require(!std::filesystem::is_directory(path, ignored), path.string(), " is a folder, but a file is needed");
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
    // /dev/stdout may lead to a regular file, which the shell holds open and which must not be replaced.
    const bool device = path.parent_path() == "/dev" || path.parent_path() == "/dev/fd";
    if (fs::exists(old) && (device || !fs::is_regular_file(old))) return detail::write_through(path, path, write);
    if (fs::exists(old)) detail::write_through(path, path, [](std::ostream&) {});  // Refuses a read-only file.

    fs::path target = path;
    while (fs::is_symlink(target, error)) target = target.parent_path() / fs::read_symlink(target);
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
