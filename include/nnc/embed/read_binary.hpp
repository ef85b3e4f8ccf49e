#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <nnc/core/error.hpp>
#include <nnc/detail/bytes.hpp>
#include <nnc/embed/table_builder.hpp>
#include <nnc/embed/vector_header.hpp>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc::detail {

static_assert(std::endian::native == std::endian::little, "binary vector files are read as little-endian");

/// Converts `count` numbers of type Stored, which need not be aligned.
template <class Stored, class T>
void copy_numbers(const char* bytes, Index count, T* out) {
    if constexpr (std::same_as<Stored, T>) {
        std::memcpy(out, bytes, as_size(count) * sizeof(T));
    } else {
        for (Index j = 0; j < count; ++j) {
            Stored number;
            std::memcpy(static_cast<void*>(&number), bytes + as_size(j) * sizeof number, sizeof number);
            out[j] = static_cast<T>(number);
        }
    }
}

/// After the header, each row is a word, a space, the numbers as 32-bit floats, and perhaps a newline.
template <Real T>
EmbeddingTable<T> read_binary_vectors(ByteReader bytes, const ReadOptions& options) {
    constexpr auto none = std::string_view::npos;
    const std::string_view head = bytes.peek(256).substr(0, 256);
    const auto header = VectorHeader::expect(head, bytes.name());
    bytes.skip(std::min(head.find('\n'), head.size() - 1) + 1);
    TableBuilder<T> table(bytes.name(), header.dimension, options);
    const std::size_t vector_bytes = sizeof(float) * as_size(header.dimension);
    header.check_room(bytes, vector_bytes + 2);
    if (bytes.has_size()) table.reserve(header.count);

    std::vector<std::string_view> words;
    while (table.rows_seen() < header.count) {
        const std::string_view batch = bytes.peek(batch_bytes);
        const auto place = [&](const char* byte) { return bytes.place(byte - batch.data()); };
        std::string_view rest = batch;
        words.clear();
        while (std::ssize(words) < std::min<Index>(header.count - table.rows_seen(), 1 << 16)) {
            const std::string_view row = rest.substr(rest.starts_with('\n') ? 1 : 0);
            const std::string_view word = row.substr(0, std::min(row.find(' '), max_word_length + 1));
            if (row.size() <= word.size() + vector_bytes) break;
            if (word.find('\n') != none) {
                fail(place(word.data()), ": expected a word, but found ", in_quotes(word),
                     "; the header's dimension is wrong, or the file is damaged");
            }
            words.push_back(word);
            rest = row.substr(word.size() + 1 + vector_bytes);
        }
        if (words.empty()) {
            fail(place(rest.data()), ": the file ends after ", table.rows_seen(), " of the ", header.count,
                 " vectors that its header claims; it may have been cut short");
        }
        const auto fill = [&](Index i, T* row) {
            copy_numbers<float>(at(words, i).data() + at(words, i).size() + 1, header.dimension, row);
        };
        const auto place_of_word = [&](Index i) { return place(at(words, i).data()); };
        table.add(words, place_of_word, fill);
        bytes.skip(batch.size() - rest.size());
    }
    require(bytes.peek(256).find_first_not_of(" \r\n") == none, bytes.place(), ": the file goes on after the ",
            header.count, " vectors that its header claims");
    return std::move(table).finish();
}

}  // namespace nnc::detail
