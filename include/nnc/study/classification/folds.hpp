#pragma once

#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/random.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/data/paper_filter.hpp>
#include <nnc/data/read.hpp>
#include <nnc/data/split.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace nnc {

struct FoldOptions {
    std::filesystem::path fine{};      ///< Tratz's fine random folder, to filter as Lang et al. do.
    std::optional<SplitKind> split{};  ///< Of one labelled file. By default random.
    std::optional<Index> folds{};      ///< Cross-validates that file, rather than split it 75/5/20.
    Seed seed = 0;
    TableOptions table{};
};

struct Folds {
    std::vector<Dataset> data{};
    Index dropped = 0;  ///< Rows that the first fold leaves out, since their words fall in different parts.
};

/// What `classify` takes, from a folder that is already split or from one labelled file.
inline Folds read_folds(const std::filesystem::path& path, const FoldOptions& options = {}) {
    const bool folder = is_split(path);
    require(!folder || (!options.split && !options.folds), "a split or folds are made of one labelled file, but ",
            path.string(), " is a folder");
    auto data = folder ? read_dataset(path, options.table) : read_labelled(path, options.table);
    require(!folder || !data.test.empty(), path.string(), " holds no test.tsv or the like");
    if (!options.fine.empty()) data = paper_filter(data, read_dataset(options.fine));
    if (folder) return {{std::move(data)}};

    const SplitKind kind = options.split.value_or(SplitKind::random);
    auto splits = options.folds ? KFold{kind, *options.folds, options.seed}.apply(data)
                                : std::vector{Split{.kind = kind, .seed = options.seed}.apply(data)};
    Folds folds{.dropped = splits.front().dropped};
    for (auto& split : splits) folds.data.push_back(std::move(split.data));
    return folds;
}

}  // namespace nnc
