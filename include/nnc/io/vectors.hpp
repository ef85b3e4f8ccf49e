#pragma once

#include <filesystem>
#include <istream>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <nnc/detail/bytes.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/embed/word2vec.hpp>
#include <nnc/io/gzip.hpp>
#include <nnc/io/json_vectors.hpp>
#include <nnc/io/npy_vectors.hpp>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

namespace detail {

/// `default_list` is the word list to use if the stream turns out to be a .npy array and the options name none.
template <Real T>
EmbeddingTable<T> read_vectors(std::istream& in, const ReadOptions& options, const std::string& name,
                               const std::filesystem::path& default_list) {
    InputFile plain(in, name);
    ByteReader bytes(plain, name);
    const auto is = [&](VectorFormat format, bool looks_so) {
        return options.format == format || (options.format == VectorFormat::automatic && looks_so);
    };
    const std::string_view head = bytes.peek(512);
    if (is(VectorFormat::npy, head.starts_with(npy_magic))) {
        return read_npy_vectors<T>(std::move(bytes), options.words.empty() ? default_list : options.words, options);
    }
    require(options.words.empty(), name, " is not a .npy array, and only those take a word list");
    if (is(VectorFormat::json, looks_like_json(head))) return read_json_vectors<T>(std::move(bytes), options);
    return read_word2vec<T>(std::move(bytes), options);
}

}  // namespace detail

/// Reads vectors in any VectorFormat, gzipped or not. `name` is what messages call the stream.
template <Real T = float>
EmbeddingTable<T> read_vectors(std::istream& in, const ReadOptions& options = {},
                               const std::string& name = "the stream") {
    return detail::read_vectors<T>(in, options, name, {});
}

/// The format is told from the content, whatever the file is called.
///
///     const auto store = read_vectors("GoogleNews.bin.gz", {.keep = keys_for(compounds)});
template <Real T = float>
EmbeddingTable<T> read_vectors(const std::filesystem::path& path, const ReadOptions& options = {}) {
    auto in = open_input(path);
    const auto list = detail::word_list_beside(path);
    std::error_code unknown;
    return detail::read_vectors<T>(in, options, path.string(), std::filesystem::exists(list, unknown) ? list : "");
}

/// As `read_vectors`, for compounds. The vectors.bin of a space is kept whole, since the key of a word there depends on
/// the phrases that the space has.
template <Real T = float>
EmbeddingTable<T> read_store(const std::filesystem::path& path, ReadOptions options = {}) {
    EmbeddingTable<T> table = read_vectors<T>(path, options);
    if (!options.keep || !table.file().class_marks || detail::lasting_path(path).empty()) return table;
    options.keep.reset();
    return read_vectors<T>(path, options);
}

/// The format that `write_vectors` gives a file of this name. Call it before long work, to refuse a bad name early.
inline VectorFormat format_for(const std::filesystem::path& path) {
    const std::string extension = lower_case(detail::unpacked_name(path).extension().string());
    if (extension == ".bin") return VectorFormat::binary;
    if (extension == ".txt" || extension == ".vec") return VectorFormat::text;
    if (extension == ".dm") return VectorFormat::glove;
    if (extension == ".npy") return VectorFormat::npy;
    if (extension == ".json") return VectorFormat::json;
    fail("cannot tell a vector format from the name ", path.string(),
         "; end it in .bin, .txt, .vec, .dm, .npy or .json, perhaps followed by .gz");
}

/// The files that `write_vectors` writes for this name: a .npy file has a word list too. It is an error if
/// that would replace a file that is no earlier array's.
inline std::vector<std::filesystem::path> vector_files(const std::filesystem::path& path) {
    if (format_for(path) != VectorFormat::npy) return {path};
    const auto list = detail::word_list_beside(path);
    require(std::filesystem::exists(path) || !std::filesystem::exists(list), "the word list of ", path.string(),
            " would replace ", list.string(), ", which belongs to no such array");
    return {path, list};
}

/// Writes all or nothing, gzipped if the name ends in .gz. The words of NAME.npy go to NAME.words.txt.
template <Real T>
void write_vectors(const std::filesystem::path& path, const EmbeddingTable<T>& table,
                   VectorFormat format = VectorFormat::automatic) {
    if (format == VectorFormat::automatic) format = format_for(path);
    const auto save = [&](const detail::Writer& write) {
        const bool packed = detail::unpacked_name(path) != path;
        write_file(path, [&](std::ostream& out) { packed ? detail::write_gzipped(out, write) : write(out); });
    };
    if (format == VectorFormat::json) {
        detail::check_savable(
            table, [](std::string_view) { return true; }, "");
        save([&](std::ostream& out) { detail::write_json_vectors(out, table); });
    } else if (format == VectorFormat::npy) {
        const auto fits = [](std::string_view word) {
            return detail::trimmed(word) == word && word.find_first_of("\t\r\n") == std::string_view::npos;
        };
        detail::check_savable(table, fits, "a word list cannot hold a tab, a line break, or a space at either end");
        // Neither file is replaced until both are complete.
        write_file(detail::word_list_beside(path), [&](std::ostream& list) {
            for (Index i = 0; i < table.size(); ++i) list << table.words()[i] << '\n';
            if (list.flush()) save([&](std::ostream& out) { detail::write_npy(out, table.vectors()); });
        });
    } else {
        save([&](std::ostream& out) { write_word2vec(out, table, format); });
    }
}

}  // namespace nnc
