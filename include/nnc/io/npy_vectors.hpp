#pragma once

#include <algorithm>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/data/read.hpp>
#include <nnc/detail/lines.hpp>
#include <nnc/embed/table_builder.hpp>
#include <nnc/io/gzip.hpp>
#include <nnc/io/npy.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc::detail {

inline std::filesystem::path word_list_beside(const std::filesystem::path& npy) {
    return unpacked_name(npy).replace_extension(".words.txt");
}

/// The words of a .npy file's rows, each followed by a newline. A .csv or .tsv file is a table. Any other has a word on
/// each line, taken as it is, since a vocabulary holds words such as , and ".
inline std::string read_row_words(const std::filesystem::path& path, const NpyReader& npy) {
    std::string words;
    const std::string extension = lower_case(unpacked_name(path).extension().string());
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

    std::vector<Index> targets;
    const auto claim_words = [&] {
        const std::string words = read_row_words(list, file);
        const typename TableBuilder<T>::Place place = [&](Index i) { return text(file.name(), ", row ", i + 1); };
        table.reserve_words(header.rows());
        targets.reserve(as_size(header.rows()));
        for (std::string_view rest = words; !rest.empty();) {
            targets.push_back(table.claim(take_until(rest, '\n'), place, std::ssize(targets)));
        }
    };
    if (options.keep || header.fortran_order || !file.bytes().has_size()) {
        claim_words();
        file.expect_numbers(table.rows_kept() * dimension);
        file.scatter([&](Index i) { return at(targets, i); }, table.vectors());
    } else {
        // The file is the table as it stands, so its numbers need not wait for the words. They are the first
        // task, so that the thread which will free their memory is likely the one to take it.
        Matrix<T> rows;
        parallel_each(2, 8 * header.rows(), [&](Index task) {
            if (task == 0) rows = file.first_rows<T>(header.rows());
            if (task == 1) claim_words();
        });
        table.adopt(std::move(rows), targets);
    }
    file.expect_end();
    return std::move(table).finish();
}

}  // namespace nnc::detail
