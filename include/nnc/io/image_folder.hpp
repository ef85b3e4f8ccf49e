#pragma once

#include <algorithm>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/io/image_tensors.hpp>
#include <nnc/io/npy.hpp>
#include <nnc/io/tensor.hpp>
#include <nnc/vision/averaging.hpp>
#include <string>
#include <system_error>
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
    const auto mean_of = [&](Index word, Index most) {
        const NpyArray<T> array = read_npy<T>(at(files, word), most);
        return detail::pooled_mean<T>(detail::as_tensor(array.rows, array.shape), most, averaging, at(words, word));
    };
    return detail::collect_means<T>(words, averaging.images, mean_of, progress);
}

}  // namespace nnc
