#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <nnc/data/paper_filter.hpp>
#include <nnc/data/read.hpp>
#include <nnc/data/split.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// One split of one set of labels: a row in each table of a study.
struct Configuration {
    std::string name{};  ///< Such as "coarse random".
    Dataset data{};      ///< Its three parts.
    Index dropped = 0;   ///< Rows that a filter or a full lexical split took out.
};

/// The eight of Lang et al., in their order.
inline constexpr std::array<std::string_view, 8> paper_configurations{
    "coarse random", "coarse lexical full", "coarse lexical mod", "coarse lexical head",
    "fine random",   "fine lexical full",   "fine lexical mod",   "fine lexical head"};

/// How `read_configurations` reads and splits.
struct ConfigurationOptions {
    bool filter = true;    ///< Whether Tratz's folders go through `paper_filter`.
    Seed seed = 0;         ///< For splitting one file.
    TableOptions table{};  ///< For every file.
};

/// The compounds of all configurations, each once.
inline Compounds all_compounds(const std::vector<Configuration>& configurations) {
    std::vector<Dataset> datasets;
    datasets.reserve(configurations.size());
    for (const auto& configuration : configurations) datasets.push_back(configuration.data);
    return compounds_of(datasets);
}

namespace detail {

inline Dataset read_with_test_part(const std::filesystem::path& folder, const TableOptions& options) {
    Dataset data = read_dataset(folder, options);
    require(!data.test.empty(), folder.string(), " holds no test.tsv or the like");
    return data;
}

inline std::string tratz_folder(std::string_view configuration) {
    std::string name(configuration);
    name.insert(name.find(' '), " grained");
    std::replace(name.begin(), name.end(), ' ', '_');
    return "tratz2011_" + name;
}

inline std::vector<Configuration> four_splits(const Dataset& labelled, Seed seed) {
    std::vector<Configuration> splits;
    for (std::size_t kind = 0; kind < split_names.size(); ++kind) {
        std::string name(split_names[kind]);
        std::replace(name.begin(), name.end(), '_', ' ');
        auto split = Split{.kind = static_cast<SplitKind>(kind), .seed = seed}.apply(labelled);
        splits.push_back({std::move(name), std::move(split.data), split.dropped});
    }
    return splits;
}

}  // namespace detail

/// `path` is one labelled file, which is split in all four ways; or a folder with train.tsv and test.tsv; or a folder
/// of such folders. Among those, Tratz's come first, under the paper's names and with its filter.
inline std::vector<Configuration> read_configurations(const std::filesystem::path& path,
                                                      const ConfigurationOptions& options = {}) {
    namespace fs = std::filesystem;
    if (!is_split(path)) return detail::four_splits(read_labelled(path, options.table), options.seed);
    const auto holds_parts = [](const fs::path& folder) {
        const PartFiles files = part_files(folder);
        return !files.train.empty() || !files.test.empty();
    };
    if (holds_parts(path))
        return {{(fs::exists(path) ? fs::canonical(path) : path).filename().string(),
                 detail::read_with_test_part(path, options.table)}};

    std::vector<std::string> folders;
    for (const auto& entry : fs::directory_iterator(path)) {
        if (entry.is_directory() && holds_parts(entry)) folders.push_back(entry.path().filename().string());
    }
    require(!folders.empty(), path.string(), " holds no train.tsv and test.tsv, and no folder that does");
    std::sort(folders.begin(), folders.end());

    std::vector<Configuration> all;
    for (const auto name : paper_configurations) {
        const std::string folder = detail::tratz_folder(name);
        if (std::erase(folders, folder) > 0)
            all.push_back({std::string(name), detail::read_with_test_part(path / folder, options.table)});
    }
    if (options.filter && !all.empty()) {
        const fs::path fine_folder = path / detail::tratz_folder("fine random");
        require(holds_parts(fine_folder), "the paper's filter takes its labels from ", fine_folder.string(),
                "; add that folder, or turn the filter off");
        const Dataset fine = detail::read_with_test_part(fine_folder, options.table);
        for (auto& [name, data, dropped] : all) {
            dropped = data.size();
            data = paper_filter(data, fine);
            dropped -= data.size();
        }
    }
    for (const auto& folder : folders)
        all.push_back({folder, detail::read_with_test_part(path / folder, options.table)});
    return all;
}

}  // namespace nnc
