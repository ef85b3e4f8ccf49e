#pragma once

#include <algorithm>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/io/npy.hpp>
#include <nnc/vision/averaging.hpp>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

namespace nnc {

/// Averages a folder that has a `<word>.npy` for each word, with the images along the first axis. The words come in
/// order of name, with underscores for spaces. Hidden files and files of other kinds are passed over.
template <Real T = float>
ImageMeans<T> average_image_folder(const std::filesystem::path& folder, const ImageAveraging& averaging = {},
                                   const Progress& progress = {}) {
    std::error_code error;
    const std::filesystem::directory_iterator entries(folder, error);
    require(!error, "cannot read the folder ", folder.string(), ": ", error.message());
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& path : entries) {
        const bool hidden = path.filename().string().starts_with('.');
        if (!hidden && lower_case(path.extension().string()) == ".npy") files.push_back(path);
    }
    require(!files.empty(), folder.string(), " holds no .npy files; it needs one for each word, such as dog.npy");
    std::sort(files.begin(), files.end());
    std::vector<std::string> words;
    for (const auto& path : files) {
        std::string& word = words.emplace_back(path.stem().string());
        std::replace(word.begin(), word.end(), ' ', '_');
    }
    const auto fetch = [&](Index word, Index most) {
        NpyArray<T> array = read_npy<T>(at(files, word), most);
        return ImageBatch<T>{{array.shape.begin() + 1, array.shape.end()}, std::move(array.rows)};
    };
    return averaging.average<T>(words, fetch, progress);
}

}  // namespace nnc
