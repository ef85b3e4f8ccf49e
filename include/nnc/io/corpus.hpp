#pragma once

#include <filesystem>
#include <istream>
#include <memory>
#include <nnc/io/gzip.hpp>

namespace nnc {

/// An Opener for a Corpus or for `read_counts` that reads plain and gzipped files.
inline std::unique_ptr<std::istream> open_unpacked(const std::filesystem::path& path) {
    return std::make_unique<detail::InputFile>(path);
}

}  // namespace nnc
