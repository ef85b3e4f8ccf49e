#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <nnc/core/error.hpp>
#include <nnc/core/parallel.hpp>
#include <sstream>
#include <string>
#include <string_view>
#include <unistd.h>

// Any input must give a result or an nnc::Error. Another exception, a sanitizer's report or a failed `expect` is a bug.
namespace fuzz {

inline void expect(bool holds) {
    if (!holds) std::abort();
}

template <class Action>
void attempt(const Action& action) {
    try {
        action();
    } catch (const nnc::Error& error) {
        expect(std::string_view(error.what()).find('\n') == std::string_view::npos);
    }
}

/// Cuts the input at each line of ==== into files of these names, and gives their folder.
inline std::filesystem::path as_files(std::string_view input, std::initializer_list<const char*> names) {
    static const struct Folder {
        std::filesystem::path path = std::filesystem::temp_directory_path() / nnc::text("nnc-fuzz-", getpid());
        ~Folder() { std::filesystem::remove_all(path); }
    } folder;
    std::filesystem::create_directories(folder.path);
    for (const char* name : names) {
        const std::string_view content = input.substr(0, input.find("====\n"));
        std::filesystem::remove(folder.path / name);  // Truncating would make some file systems write to the disk.
        std::ofstream(folder.path / name, std::ios::binary) << content;
        input.remove_prefix(std::min(content.size() + 5, input.size()));
    }
    return folder.path;
}

}  // namespace fuzz

/// Followed by the body of a function of the string `input`.
#define NNC_FUZZ(name)                                                                               \
    static void fuzz_##name(const std::string& input);                                               \
    extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {              \
        const nnc::ThreadLimit alone(1);                                                             \
        fuzz::attempt([&] { fuzz_##name(std::string(reinterpret_cast<const char*>(data), size)); }); \
        return 0;                                                                                    \
    }                                                                                                \
    static void fuzz_##name(const std::string& input)
