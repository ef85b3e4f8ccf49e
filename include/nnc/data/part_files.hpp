#pragma once

#include <algorithm>
#include <filesystem>
#include <initializer_list>
#include <nnc/core/error.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/detail/unpacker.hpp>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace nnc {

/// The files of a data set that is already split. A part with no file has an empty path.
struct PartFiles {
    std::filesystem::path train{};  ///< train.tsv, or the like.
    std::filesystem::path val{};    ///< Named val, dev, valid or validation.
    std::filesystem::path test{};   ///< test.tsv, or the like.
};

/// `path` is a folder, or for files such as data/nombank_train.conll it is what their names share: data/nombank. They
/// end in .tsv, .csv, .txt or .conll, and perhaps .gz. Two files for one part are an error.
inline PartFiles part_files(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    const bool is_folder = fs::is_directory(path, error);
    if (!is_folder && fs::exists(path, error)) return {};
    const fs::path folder = is_folder ? path : path.parent_path();
    const std::string prefix = is_folder ? "" : lower_case(path.filename().string()) + '_';

    std::vector<fs::path> files;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
        files.push_back(folder / entry.path().filename());
    }
    std::sort(files.begin(), files.end());
    const auto among = [](std::string_view word, std::initializer_list<std::string_view> words) {
        return std::find(words.begin(), words.end(), word) != words.end();
    };
    const auto only = [&](std::initializer_list<std::string_view> parts) {
        fs::path found;
        for (const fs::path& file : files) {
            const fs::path name = detail::unpacked_name(lower_case(file.filename().string()));
            const std::string stem = name.stem().string();
            if (!stem.starts_with(prefix) || !among(std::string_view(stem).substr(prefix.size()), parts)) continue;
            if (!among(name.extension().string(), {".tsv", ".csv", ".txt", ".conll"})) continue;
            require(found.empty(), found.string(), " and ", file.string(), " could both be the ", *parts.begin(),
                    " part; move one of them away");
            found = file;
        }
        return found;
    };
    return {only({"train"}), only({"val", "dev", "valid", "validation"}), only({"test"})};
}

/// Whether `path` names a data set that is already split, rather than one table.
inline bool is_split(const std::filesystem::path& path) {
    return std::filesystem::is_directory(path) || !part_files(path).train.empty();
}

}  // namespace nnc
