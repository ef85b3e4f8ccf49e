#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <nnc/data/paper_filter.hpp>
#include <nnc/data/read.hpp>
#include <nnc/data/split.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// How `read_folds` divides rows that are not yet divided.
struct FoldOptions {
    std::filesystem::path fine{};      ///< Tratz's fine random folder, to filter as Lang et al. do.
    std::optional<SplitKind> split{};  ///< By default random.
    std::optional<Index> folds{};      ///< Cross-validates, rather than split 75/5/20.
    Seed seed = 0;
    TableOptions table{};
    bool stratified = false;
    /// The header or position of a column that names each row's fold, or says train, val or test.
    std::string fold_column{};
    bool divide = true;  ///< If not, one labelled file is only read, as for scoring a saved model.
};

/// What `classify` takes.
struct Folds {
    std::vector<Dataset> data{};  ///< None for a folder with no test part, unless the options ask for some.
    /// Rows that are in no part, or in no fold's test part, since their words fall in different parts.
    Index dropped = 0;
    /// All the rows as a training part, for a final model. A data set with a test part of its own has none.
    std::optional<Dataset> whole{};
    std::vector<std::string> names{};  ///< Of the folds, if they come from a column.
};

namespace detail {

inline Folds folds_by_column(const std::filesystem::path& path, TableOptions options, const std::string& name) {
    // The fourth column of a table with no header is found where it stands.
    const bool in_order = name == "4" && options.columns.empty();
    if (!in_order) options.columns += (options.columns.empty() ? "fold=" : ",fold=") + name;
    TableReader table(path, {modifier_column(), head_column(), relation_column(), column("fold")}, options);
    RelationNames names;
    Dataset all;
    // By length first, so that fold 10 comes after fold 9.
    std::map<std::pair<std::size_t, std::string>, std::vector<Index>> rows;
    const auto numbered = [](const std::string& fold) {
        return fold.find_first_not_of("-0123456789") == std::string::npos;
    };
    while (table.next()) {
        const std::string fold = without_zero_decimals(keyword(table.word(3)));
        // A missing value such as NaN would otherwise be a fold of its own.
        if (!rows.empty() && numbered(fold) != numbered(rows.begin()->first.second)) {
            table.fail("the folds ", in_quotes(fold), " and ", in_quotes(rows.begin()->first.second),
                       " are a number and a name; use one kind");
        }
        rows[{fold.size(), fold}].push_back(all.train.size());
        all.train.compounds.push_back(table.compound());
        all.train.labels.push_back(names.add(table.word(2), table));
    }
    all.relations = names.sorted({&all.train.labels});
    require(rows.size() > 1, path.string(), " needs at least 2 folds in its column ", in_quotes(name));

    Folds folds{.whole = all};
    if (rows.contains({5, "train"})) {
        Dataset& data = folds.data.emplace_back(Dataset{all.relations});
        for (const auto& [key, own] : rows) {
            const std::string& part = key.second;
            const bool val = Vocabulary{"val", "dev", "valid", "validation"}.contains(part);
            require(val || part == "train" || part == "test", path.string(), " has the fold ", in_quotes(part),
                    " beside \"train\"; name only train, val and test, or only folds");
            (val ? data.val : part == "train" ? data.train : data.test).append(all.train.take(own));
        }
        return folds;
    }
    for (const auto& [key, tested] : rows) {
        std::vector<Index> others;
        for (Index i = 0; i < all.train.size(); ++i) {
            if (!std::binary_search(tested.begin(), tested.end(), i)) others.push_back(i);
        }
        folds.names.push_back(key.second);
        folds.data.push_back({all.relations, all.train.take(others), {}, all.train.take(tested)});
    }
    return folds;
}

}  // namespace detail

/// Reads a folder that is already split, or one labelled file. A folder with no test part counts as one file, but is
/// divided only if the options say how.
inline Folds read_folds(const std::filesystem::path& path, const FoldOptions& options = {}) {
    const bool folder = is_split(path), dividing = options.split || options.folds || options.stratified;
    const std::optional<Dataset> fine = options.fine.empty() ? std::nullopt : std::optional(read_dataset(options.fine));
    const auto filtered = [&](Dataset data) { return fine ? paper_filter(data, *fine) : std::move(data); };
    if (!options.fold_column.empty()) {
        require(!folder, "a fold column is read from one labelled file, but ", path.string(), " is a folder");
        require(!options.folds && !options.stratified, "the folds cannot both be in a column and be made");
        Folds folds = detail::folds_by_column(path, options.table, options.fold_column);
        for (Dataset& data : folds.data) data = filtered(std::move(data));
        if (folds.whole) folds.whole = filtered(std::move(*folds.whole));
        return folds;
    }
    Dataset data = filtered(folder ? read_dataset(path, options.table) : read_labelled(path, options.table));
    if (!data.test.empty()) {
        require(!dividing, "a split or folds are made of one labelled file, but ", path.string(),
                " is a folder with a test part");
        return {{std::move(data)}};
    }
    Folds folds{.whole = data.pooled()};
    if ((folder || !options.divide) && !dividing) return folds;
    const SplitKind kind = options.split.value_or(SplitKind::random);
    auto splits =
        options.folds
            ? KFold{kind, *options.folds, options.seed, options.stratified}.apply(data)
            : std::vector{Split{.kind = kind, .seed = options.seed, .stratified = options.stratified}.apply(data)};
    folds.dropped = options.folds ? data.size() : splits.front().dropped;
    for (auto& split : splits) {
        if (options.folds) folds.dropped -= split.data.test.size();
        folds.data.push_back(std::move(split.data));
    }
    return folds;
}

}  // namespace nnc
