#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <istream>
#include <memory>
#include <nnc/core/files.hpp>
#include <nnc/corpus/lexicon.hpp>
#include <nnc/corpus/tagged_text.hpp>
#include <vector>

namespace nnc {

using Opener = std::function<std::unique_ptr<std::istream>(const std::filesystem::path&)>;

inline std::unique_ptr<std::istream> open_plain(const std::filesystem::path& path) {
    return std::make_unique<std::ifstream>(open_input(path));
}

/// Files of text, each of which is read once, from start to end.
struct Corpus {
    std::vector<std::filesystem::path> files{};
    Lexicon lexicon{};  ///< For plain text.
    CorpusFormat format = CorpusFormat::automatic;
    Opener open = open_plain;  ///< `open_unpacked`, from <nnc/io/corpus.hpp>, also reads gzip.
};

}  // namespace nnc
