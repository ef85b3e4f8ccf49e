#pragma once

#include <filesystem>
#include <fstream>
#include <istream>
#include <memory>
#include <nnc/core/files.hpp>
#include <nnc/core/unicode.hpp>

namespace nnc::detail {

/// Opens a file that may be gzipped. Like `linked_unicode`, it is set before main in a program that includes
/// <nnc/io.hpp> anywhere.
inline std::unique_ptr<std::istream> (*linked_unpacker)(const std::filesystem::path&) = nullptr;

inline std::unique_ptr<std::istream> open_text(const std::filesystem::path& path) {
    return linked_unpacker != nullptr ? linked_unpacker(path) : std::make_unique<std::ifstream>(open_input(path));
}

/// The name without .gz.
inline std::filesystem::path unpacked_name(std::filesystem::path path) {
    return lower_case(path.extension().string()) == ".gz" ? path.replace_extension() : path;
}

}  // namespace nnc::detail
