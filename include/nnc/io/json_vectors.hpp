#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <nlohmann/json.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/detail/bytes.hpp>
#include <nnc/detail/lines.hpp>
#include <nnc/embed/table_builder.hpp>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc::detail {

/// A brace and then a quote or a closing brace. A brace and then a number is a row of a text file.
inline bool looks_like_json(std::string_view head) {
    constexpr std::string_view json_space = " \t\r\n";
    if (head.starts_with(byte_order_mark)) head.remove_prefix(byte_order_mark.size());
    const std::size_t first = head.find_first_not_of(json_space);
    if (first == std::string_view::npos) return false;
    const std::size_t second = head.find_first_not_of(json_space, first + 1);
    const std::string_view follows = head[first] == '{' ? "\"}" : head[first] == '[' ? "[{\"" : "";
    return second != std::string_view::npos && follows.find(head[second]) != std::string_view::npos;
}

/// A ByteReader as the input iterator that nlohmann's parser takes. The parser keeps a whole token, so this stops at
/// the offset `limit`.
struct JsonInput : std::iterator_traits<std::istream_iterator<char>> {
    ByteReader* bytes;
    const std::size_t* limit;

    char operator*() const { return bytes->peek(1).front(); }
    bool operator!=(const JsonInput& /*end*/) const { return !bytes->peek(1).empty(); }
    JsonInput& operator++() {
        if (bytes->offset() > *limit) fail(bytes->place(), ": a word with its array is longer than the limit");
        bytes->skip(1);
        return *this;
    }
};

/// Hears the events of nlohmann's SAX parser, so that the document is never held whole.
template <Real T>
struct JsonVectors {
    ByteReader& bytes;
    const ReadOptions& options;
    std::optional<TableBuilder<T>> table{};
    std::string word{};
    std::vector<T> numbers{};
    int depth = 0;  // 1 in the object, and 2 in an array.
    std::size_t limit = max_line_length;

    bool start_object(std::size_t) { return expect(depth++ == 0); }
    bool key(std::string& next) {
        word = next;
        numbers.clear();
        return true;
    }
    bool start_array(std::size_t) { return expect(depth++ == 1); }
    bool number_float(double value, const std::string&) {
        numbers.push_back(static_cast<T>(value));
        return expect(depth == 2);
    }
    bool number_integer(std::int64_t value) { return number_float(static_cast<double>(value), {}); }
    bool number_unsigned(std::uint64_t value) { return number_float(static_cast<double>(value), {}); }
    bool end_array() {
        expect(!numbers.empty());
        if (!table) table.emplace(bytes.name(), std::ssize(numbers), options);
        if (std::ssize(numbers) != table->dimension()) {
            fail(bytes.place(-1), ": ", in_quotes(word), " has ", numbers.size(), " numbers, but the first word has ",
                 table->dimension());
        }
        std::copy(numbers.begin(), numbers.end(), table->room(1));
        table->add({word}, [&](Index) { return bytes.place(-1); });
        limit = bytes.offset() + max_line_length;
        depth = 1;
        return true;
    }
    bool end_object() const { return true; }
    bool null() const { return expect(false); }
    bool boolean(bool) const { return expect(false); }
    bool string(std::string&) const { return expect(false); }
    bool binary(nlohmann::json::binary_t&) const { return expect(false); }

    /// The parser's own message may quote megabytes.
    bool parse_error(std::size_t, const std::string& token, const std::exception&) const {
        fail(bytes.place(), ": the JSON is broken or cut short at ", in_quotes(token),
             "; it must be one object in UTF-8, with no NaN or infinity");
    }

    bool expect(bool fits) const {
        if (!fits && word.empty()) fail(bytes.name(), ": expected one JSON object from each word to its array");
        if (!fits) fail(bytes.place(-1), ": expected a flat array of numbers for ", in_quotes(word));
        return true;
    }
};

template <Real T>
EmbeddingTable<T> read_json_vectors(ByteReader bytes, const ReadOptions& options) {
    bytes.expect_text();
    JsonVectors<T> reader{bytes, options};
    const JsonInput input{{}, &bytes, &reader.limit};
    nlohmann::json::sax_parse(input, input, &reader);
    require(reader.table.has_value(), bytes.name(), " holds no vectors");
    return std::move(*reader.table).finish();
}

template <Real T>
void write_json_vectors(std::ostream& out, const EmbeddingTable<T>& table) {
    out << '{';
    std::string row;
    for (Index i = 0; i < table.size() && out; ++i) {
        row = i == 0 ? "\n" : ",\n";
        try {
            row += nlohmann::json(table.words()[i]).dump();
        } catch (const nlohmann::json::type_error&) {
            fail("cannot save the word ", in_quotes(table.words()[i]), ": JSON holds only UTF-8");
        }
        for (Index j = 0; j < table.dimension(); ++j) {
            append_number(row += j == 0 ? ": [" : ", ", table.vectors()(i, j));
        }
        out << row << ']';
    }
    out << "\n}\n";
}

}  // namespace nnc::detail
