#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <istream>
#include <nnc/core/files.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/detail/bytes.hpp>
#include <nnc/embed/read_binary.hpp>
#include <nnc/embed/read_text.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/embed/table_builder.hpp>
#include <nnc/embed/vector_header.hpp>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

namespace detail {

/// Whether a byte could be in a number, even a mistyped one. The top byte of a float near 1 is one of <=>?@ or not
/// ASCII.
inline bool could_be_typed(char c) {
    return c >= ' ' && c < '{' && std::string_view("<=>?@\\^`").find(c) == std::string_view::npos;
}

/// Binary, text or glove. A broken text file must still count as text, so that its error names the line.
inline VectorFormat word2vec_format(ByteReader& bytes) {
    constexpr std::size_t sample = 2 * max_word_length;
    std::string_view head = bytes.peek(sample).substr(0, sample);
    const auto header = VectorHeader::parse(head);
    if (!header) return VectorFormat::glove;
    head.remove_prefix(std::min(head.find_first_of("\r\n"), head.size()));
    bool past_first_row = false;
    bool strange = false;
    for (std::size_t start = 0; start < head.size();) {
        const std::size_t end = std::min(head.find_first_of("\r\n", start), head.size());
        const std::string_view line = trimmed(head.substr(start, end - start));
        const bool cut = end == head.size() && bytes.peek(0).size() > sample;
        const Index numbers = count_last_numbers(cut ? trimmed(line.substr(0, line.find_last_of(" \t"))) : line);
        if (!past_first_row && numbers >= std::clamp<Index>(header->dimension, 2, 8)) return VectorFormat::text;
        past_first_row = past_first_row || !line.empty();
        const std::string_view last = last_field(line);
        strange = strange || !std::all_of(last.begin(), last.end(), could_be_typed);
        start = end + 1;
    }
    return strange ? VectorFormat::binary : VectorFormat::text;
}

template <Real T>
EmbeddingTable<T> read_word2vec(ByteReader bytes, const ReadOptions& options) {
    require(options.format != VectorFormat::npy && options.format != VectorFormat::json,
            ".npy and JSON files are read by read_vectors, in <nnc/io.hpp>");
    bytes.skip_byte_order_mark();
    const auto format = options.format == VectorFormat::automatic ? word2vec_format(bytes) : options.format;
    if (format == VectorFormat::binary) return read_binary_vectors<T>(std::move(bytes), options);
    return read_text_vectors<T>(std::move(bytes), format == VectorFormat::text, options);
}

/// Refuses a table that would not read back: one with a word that the format cannot hold, or past a limit.
template <Real T>
void check_savable(const EmbeddingTable<T>& table, bool (*fits)(std::string_view), std::string_view remedy) {
    require(table.dimension() >= 1 && table.dimension() <= max_dimension, "cannot save vectors of dimension ",
            table.dimension(), ": it must be from 1 to the limit of ", max_dimension);
    for (Index i = 0; i < table.size(); ++i) {
        const std::string_view word = table.words()[i];
        if (word.empty() || word.size() > max_word_length) {
            fail("cannot save the word ", in_quotes(word), ": it must have from 1 to ", max_word_length, " bytes");
        }
        // The readers take a zero byte as the sign of a file that is not text.
        if (word.find('\0') != std::string_view::npos)
            fail("cannot save the word ", in_quotes(word), ": it holds a zero byte");
        if (!fits(word)) fail("cannot save the word ", in_quotes(word), ": ", remedy);
        if (!all_finite(table.vectors().row(i))) {
            fail("cannot save the vector of ", in_quotes(word), ": it holds NaN or infinity");
        }
    }
}

template <Real Stored, Real T>
void append_row(std::string& out, const EmbeddingTable<T>& table, Index row, bool binary) {
    const Vector<Stored> numbers = table.vectors().row(row).template cast<Stored>();
    if (sizeof(Stored) < sizeof(T) && !all_finite(numbers)) {
        fail("cannot save the vector of ", in_quotes(table.words()[row]), ": it holds a number too large for a float");
    }
    out += table.words()[row];
    if (binary) {
        (out += ' ').append(reinterpret_cast<const char*>(numbers.data()), as_size(numbers.size()) * sizeof(Stored));
    } else {
        for (const Stored number : numbers) append_number(out += ' ', number);
    }
    out += '\n';
}

}  // namespace detail

/// Reads word2vec binary, or text with or without a header. `name` is what messages call the stream.
template <Real T = float>
EmbeddingTable<T> read_word2vec(std::istream& in, const ReadOptions& options = {}, std::string name = "the stream") {
    return detail::read_word2vec<T>(detail::ByteReader(in, std::move(name)), options);
}

/// The same, from a file.
template <Real T = float>
EmbeddingTable<T> read_word2vec(const std::filesystem::path& path, const ReadOptions& options = {}) {
    auto in = open_input(path);
    return read_word2vec<T>(in, options, path.string());
}

/// Writes binary, which holds floats, or text or glove, which hold the shortest digits that read back the same.
template <Real T>
void write_word2vec(std::ostream& out, const EmbeddingTable<T>& table, VectorFormat format = VectorFormat::binary) {
    const bool binary = format == VectorFormat::binary;
    require(binary || format == VectorFormat::text || format == VectorFormat::glove,
            "write_word2vec writes the formats binary, text and glove");
    const auto fits = [](std::string_view word) { return word.find_first_of(" \t\r\n") == std::string_view::npos; };
    detail::check_savable(table, fits, "word2vec files cannot hold white space in a word; join its parts with _");
    if (format != VectorFormat::glove) out << text(table.size(), ' ', table.dimension(), '\n');

    const Index task_rows = detail::rows_per_task(table.dimension());
    std::vector<std::string> pieces(4 * as_size(ThreadLimit::current()));
    for (Index start = 0; start < table.size() && out; start += task_rows * std::ssize(pieces)) {
        parallel_for(std::ssize(pieces), [&](Index p) {
            std::string piece = std::move(at(pieces, p));
            piece.clear();
            for (Index i = start + p * task_rows; i < std::min(start + (p + 1) * task_rows, table.size()); ++i) {
                binary ? detail::append_row<float>(piece, table, i, true)
                       : detail::append_row<T>(piece, table, i, false);
            }
            at(pieces, p) = std::move(piece);
        });
        for (const auto& piece : pieces) out << piece;
    }
}

/// The same, to a file, all or nothing.
template <Real T>
void write_word2vec(const std::filesystem::path& path, const EmbeddingTable<T>& table,
                    VectorFormat format = VectorFormat::binary) {
    write_file(path, [&](std::ostream& out) { write_word2vec(out, table, format); });
}

}  // namespace nnc
