#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <nnc/corpus/items.hpp>
#include <nnc/corpus/space.hpp>
#include <nnc/corpus/sparse_file.hpp>
#include <nnc/data/cells.hpp>
#include <nnc/data/table_reader.hpp>
#include <nnc/detail/lines.hpp>
#include <nnc/embed/word2vec.hpp>
#include <ostream>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace nnc {

namespace detail {

inline constexpr Index space_format = 1;

/// The last one marks a folder as a complete space.
inline constexpr std::array space_files{"vectors.bin", "items.tsv", "columns.txt", "weighted.bin", "space.tsv"};

inline constexpr std::string_view items_header = "key\tkind\tfrequency\tmodifier\thead\n", columns_header = "column\n",
                                  settings_header = "setting\tvalue\nformat\t";

template <Real T>
void write_space_files(const std::filesystem::path& folder, const SemanticSpace<T>& space) {
    write_word2vec(folder / "vectors.bin", space.vectors);
    write_file(folder / "items.tsv", [&](std::ostream& out) {
        out << items_header;
        for (Index i = 0; i < space.vectors.size(); ++i) {
            const SpaceItem& item = at(space.items, i);
            out << text_cell(space.vectors.words()[i]) << '\t' << name_of(item.kind) << '\t' << item.frequency << '\t'
                << text_cell(item.parts.modifier) << '\t' << text_cell(item.parts.head) << '\n';
        }
    });
    write_file(folder / "columns.txt", [&](std::ostream& out) {
        out << columns_header;
        for (Index j = 0; j < space.columns.size(); ++j) out << space.columns[j] << '\n';
    });
    write_file(folder / "weighted.bin", [&](std::ostream& out) { write_sparse(out, space.weighted); });
    write_file(folder / "space.tsv", [&](std::ostream& out) {
        out << settings_header << space_format << "\nweighting\t" << text_cell(space.weighting) << '\n';
        for (const auto& adjective : space.adjectives) out << "adjective\t" << text_cell(adjective) << '\n';
    });
}

inline std::vector<SpaceItem> read_items(const std::filesystem::path& path, const Vocabulary& keys) {
    TableReader table(path, {column("key"), column("kind"), column("frequency"), optional_column("modifier"),
                             optional_column("head")});
    std::vector<SpaceItem> items;
    while (table.next()) {
        if (keys.find(unguarded(table[0])) != std::ssize(items)) {
            table.fail(in_quotes(table[0]), " is not the key in this place of vectors.bin");
        }
        const auto* const kind = std::find(item_kind_names.begin(), item_kind_names.end(), table[1]);
        if (kind == item_kind_names.end()) table.fail(in_quotes(table[1]), " is not a kind of item");
        items.push_back({static_cast<ItemKind>(kind - item_kind_names.begin()),
                         table.number<Index>(2),
                         {std::string(unguarded(table[3])), std::string(unguarded(table[4]))}});
        const Compound& parts = items.back().parts;
        const bool joined = parts.modifier + '_' + parts.head == unguarded(table[0]);
        if (items.back().is_phrase() && !joined && !(keys.contains(parts.modifier) && keys.contains(parts.head))) {
            table.fail("the modifier and the head of a phrase must make its key, or be items too");
        }
    }
    require(std::ssize(items) == keys.size(), path.string(), " has ", items.size(), " items, but vectors.bin has ",
            keys.size());
    return items;
}

inline bool starts_with_bytes(const std::filesystem::path& path, std::string_view start) {
    if (!std::filesystem::is_regular_file(path)) return false;
    std::string found(start.size(), '\0');
    return open_input(path).read(found.data(), std::ssize(found)) && found == start;
}

/// For each of `space_files`, how it starts if it is part of the space in the folder. Nothing if there is no space.
inline std::vector<std::string> starts_of_space(const std::filesystem::path& folder) {
    if (!starts_with_bytes(folder / "space.tsv", settings_header)) return {};
    Index rows = -1;
    if (starts_with_bytes(folder / "items.tsv", items_header)) {
        auto items = open_input(folder / "items.tsv");
        rows += std::count(std::istreambuf_iterator<char>(items), {}, '\n');
    }
    return {text(rows, ' '), std::string(items_header), std::string(columns_header),
            std::string(reinterpret_cast<const char*>(&rows), sizeof rows), std::string(settings_header)};
}

}  // namespace detail

/// Makes the folder if need be, and checks that a space can be written there without replacing one of the `inputs`,
/// under any name, or any file but those of an earlier space. Call it before long work.
inline void prepare_space_folder(const std::filesystem::path& folder,
                                 const std::vector<std::filesystem::path>& inputs = {}) {
    namespace fs = std::filesystem;
    make_folder(folder);
    const auto starts = detail::starts_of_space(folder);
    for (std::size_t i = 0; i < detail::space_files.size(); ++i) {
        const fs::path file = folder / detail::space_files[i];
        if (!fs::exists(fs::symlink_status(file))) continue;
        for (const auto& input : inputs) {
            std::error_code absent;
            require(!fs::equivalent(input, file, absent), "the space would replace its input ", input.string(),
                    "; choose another folder");
        }
        require(!starts.empty() && detail::starts_with_bytes(file, starts[i]), file.string(),
                " is not part of a space, and would be lost; choose another folder");
    }
    fs::remove(detail::make_draft_folder(folder));
}

/// Saves the space in single precision. A space that is already there stays whole until all the new files are written.
template <Real T>
void write_space(const std::filesystem::path& folder, const SemanticSpace<T>& space) {
    namespace fs = std::filesystem;
    require(std::ssize(space.items) == space.vectors.size() && space.weighted.rows() == space.vectors.size() &&
                space.weighted.cols == space.columns.size(),
            "the parts of the space differ in size");
    prepare_space_folder(folder);
    const fs::path draft = detail::make_draft_folder(folder);
    std::error_code error;
    try {
        detail::write_space_files(draft, space);
    } catch (...) {
        fs::remove_all(draft, error);
        throw;
    }
    // If the renaming is cut short, a mixture of two spaces must not pass for one.
    fs::remove(folder / "space.tsv", error);
    for (const char* name : detail::space_files) {
        fs::rename(draft / name, folder / name, error);
        require(!error, "cannot move ", (draft / name).string(), " into ", folder.string(), ": ", error.message());
    }
    fs::remove(draft, error);
}

/// Opens a folder that `write_space` or nnc-build-space wrote.
template <Real T = float>
SemanticSpace<T> read_space(const std::filesystem::path& folder) {
    require(std::filesystem::exists(folder / "space.tsv"), folder.string(),
            " is not a space, since it has no space.tsv; nnc-build-space makes one");
    SemanticSpace<T> space;
    TableReader settings(folder / "space.tsv", {column("setting"), optional_column("value")});
    require(settings.next() && settings[0] == "format", settings.name(), " does not start with the space's format");
    if (settings.number<Index>(1) != detail::space_format) {
        settings.fail("the space has format ", settings[1], ", but this version reads format ", detail::space_format);
    }
    while (settings.next()) {
        if (settings[0] == "weighting") space.weighting = settings[1];
        if (settings[0] == "adjective") space.adjectives.emplace_back(detail::unguarded(settings[1]));
    }
    space.vectors = read_word2vec<T>(folder / "vectors.bin", {.format = VectorFormat::binary});
    space.items = detail::read_items(folder / "items.tsv", space.vectors.words());
    auto in = open_input(folder / "columns.txt");
    detail::LineReader lines(in, (folder / "columns.txt").string());
    lines.next();
    while (const auto line = lines.next()) space.columns.add(*line);
    space.weighted = detail::read_sparse<T>(folder / "weighted.bin", space.vectors.size(), space.columns.size());
    return space;
}

}  // namespace nnc
