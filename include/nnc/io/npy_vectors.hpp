#pragma once

#include <algorithm>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/lines.hpp>
#include <nnc/data/read.hpp>
#include <nnc/embed/table_builder.hpp>
#include <nnc/io/gzip.hpp>
#include <nnc/io/npy.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc::detail {

/// The name without .gz.
inline std::filesystem::path unpacked_name(std::filesystem::path path) {
    return lower_case(path.extension().string()) == ".gz" ? path.replace_extension() : path;
}

inline std::filesystem::path word_list_beside(const std::filesystem::path& npy) {
    return unpacked_name(npy).replace_extension(".words.txt");
}

/// The words of a .npy file's rows, each followed by a newline. A .csv or .tsv file is a table. Any other has a word on
/// each line, taken as it is, since a vocabulary holds words such as , and ".
inline std::string read_row_words(const std::filesystem::path& path, const NpyReader& npy) {
    std::string words;
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".csv" || extension == ".tsv") {
        for (const auto& word : read_words(path)) (words += word) += '\n';
    } else {
        InputFile in(path);
        LineReader lines(in, path.string());
        while (const auto line = lines.next()) {
            const std::string_view word = trimmed(*line);
            if (word.find('\t') != std::string_view::npos) {
                lines.fail("the line holds a tab; give one word a line, or a .tsv file with a column named word");
            }
            if (!word.empty()) (words += word) += '\n';
        }
    }
    const Index count = std::count(words.begin(), words.end(), '\n');
    if (count == npy.header().rows() + 1 && lower_case(words.substr(0, 5)) == "word\n") return words.substr(5);
    require(count == npy.header().rows(), path.string(), " lists ", count, " words, but ", npy.name(), " has ",
            npy.header().rows(), " rows");
    return words;
}

template <Real T>
EmbeddingTable<T> read_npy_vectors(ByteReader bytes, const std::filesystem::path& list, const ReadOptions& options) {
    NpyReader file(std::move(bytes));
    const NpyHeader& header = file.header();
    require(header.shape.size() == 2, file.name(), " has the shape ", header.shape_text(),
            ", but vectors need a matrix with a row for each word");
    const Index dimension = header.columns();
    TableBuilder<T> table(file.name(), dimension, options);
    require(!list.empty(), file.name(), " is a .npy array, which needs a word list: name one, or put it beside the ",
            "array as NAME.words.txt");
    const std::string all_words = read_row_words(list, file);
    if (header.fortran_order) file.expect_numbers();

    std::vector<std::string_view> words;
    std::vector<Index> targets;
    for (std::string_view rest = all_words; !rest.empty(); words.clear()) {
        while (!rest.empty() && std::ssize(words) < batch_numbers / std::max<Index>(dimension, 16)) {
            rest.remove_prefix(words.emplace_back(rest.substr(0, rest.find('\n'))).size() + 1);
        }
        const auto place = [&, done = table.rows_seen()](Index i) { return text(file.name(), ", row ", done + i + 1); };
        if (header.fortran_order) {
            const auto& rows = table.claim(words, place);
            targets.insert(targets.end(), rows.begin(), rows.end());
        } else {
            file.fetch(std::ssize(words) * dimension);
            const auto fill = [&](Index i, T* row) { file.copy(i * dimension, dimension, row); };
            table.add(words, fill, place);
        }
    }
    if (header.fortran_order) file.scatter([&](Index i) { return at(targets, i); }, table.vectors());
    file.expect_end();
    return std::move(table).finish();
}

}  // namespace nnc::detail
