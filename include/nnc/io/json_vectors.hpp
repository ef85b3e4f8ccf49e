#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <nlohmann/json.hpp>
#include <nnc/core/bytes.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/lines.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/embed/table_builder.hpp>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc::detail {

inline constexpr std::string_view json_space = " \t\r\n";

/// A brace and then a quote or a closing brace. A brace and then a number is a row of a text file.
inline bool looks_like_json(std::string_view head) {
    if (head.starts_with(byte_order_mark)) head.remove_prefix(byte_order_mark.size());
    const std::size_t first = head.find_first_not_of(json_space);
    if (first == std::string_view::npos) return false;
    const std::size_t second = head.find_first_not_of(json_space, first + 1);
    const std::string_view follows = head[first] == '{' ? "\"}" : head[first] == '[' ? "[{\"" : "";
    return second != std::string_view::npos && follows.find(head[second]) != std::string_view::npos;
}

/// One word and its array, which hears the events of nlohmann's parser.
template <Real T>
struct JsonEntry {
    std::string word{};
    std::vector<T> numbers{};
    std::string fault{};
    int depth = 0;

    void parse(std::string_view source) {
        const std::string object = std::string("{").append(source) += '}';
        nlohmann::json::sax_parse(object, this);
    }

    bool start_object(std::size_t) { return depth++ == 0 || refuse(); }
    bool start_array(std::size_t) { return depth++ == 1 || refuse(); }
    bool end_object() { return true; }
    bool end_array() { return true; }
    bool key(std::string& name) {
        word = name;
        return true;
    }
    bool number_integer(std::int64_t value) { return number(static_cast<T>(value)); }
    bool number_unsigned(std::uint64_t value) { return number(static_cast<T>(value)); }
    bool number_float(double value, const std::string&) { return number(static_cast<T>(value)); }
    bool null() { return refuse(); }
    bool boolean(bool) { return refuse(); }
    bool string(std::string&) { return refuse(); }
    bool binary(nlohmann::json::binary_t&) { return refuse(); }

    bool parse_error(std::size_t, const std::string& token, const std::exception&) {
        fault = "the JSON is broken or cut short, or holds NaN or infinity, at " + in_quotes(token);
        return false;
    }

private:
    bool number(T value) {
        numbers.push_back(value);
        if (std::ssize(numbers) > max_dimension) fault = text("the dimension is above the limit of ", max_dimension);
        return depth == 2 ? fault.empty() : refuse();
    }

    bool refuse() {
        fault = text("expected a flat array of numbers for ", in_quotes(word));
        return false;
    }
};

/// Where the entry at the start of the text ends: after the first ] that follows its key, and the next comma or brace.
/// Cutting the object so lets threads share the parsing, and the document is never held whole.
inline std::size_t json_entry_end(std::string_view rest) {
    std::size_t place = rest.find('"');
    if (place == std::string_view::npos) return place;
    for (++place; place < rest.size() && rest[place] != '"';) place += rest[place] == '\\' ? 2U : 1U;
    place = rest.find(']', place);
    return place == std::string_view::npos ? place : rest.find_first_not_of(json_space, place + 1);
}

/// Passes over white space, and gives the byte after it, if any.
inline std::string_view next_json_byte(ByteReader& bytes) {
    for (std::string_view rest = bytes.peek(1); !rest.empty(); rest = bytes.peek(1)) {
        const std::size_t first = std::min(rest.find_first_not_of(json_space), rest.size());
        bytes.skip(first);
        if (first < rest.size()) return rest.substr(first, 1);
    }
    return {};
}

/// Takes the next entries, each with the comma or brace that follows it, up to the brace that ends the object.
inline std::vector<std::string_view> next_json_entries(ByteReader& bytes) {
    std::string_view rest = bytes.peek(batch_bytes);
    if (json_entry_end(rest) == std::string_view::npos) rest = bytes.peek(max_line_length);
    std::vector<std::string_view> entries;
    while (entries.size() < 1U << 14U && (entries.empty() || entries.back().ends_with(','))) {
        const std::size_t end = json_entry_end(rest);
        if (end == std::string_view::npos) break;
        rest.remove_prefix(entries.emplace_back(rest.substr(0, end + 1)).size());
    }
    if (entries.empty()) {
        fail(bytes.place(), ": expected a word and its array of numbers, but found ", in_quotes(rest),
             rest.size() < max_line_length ? "; the file may have been cut short" : ", which is longer than the limit");
    }
    return entries;
}

template <Real T>
EmbeddingTable<T> read_json_vectors(ByteReader bytes, const ReadOptions& options) {
    bytes.expect_text();
    require(next_json_byte(bytes) == "{", bytes.name(), ": expected one JSON object from each word to its array");
    bytes.skip(1);
    require(next_json_byte(bytes) != "}", bytes.name(), " holds no vectors");
    std::optional<TableBuilder<T>> table;
    for (char after = ','; after != '}';) {
        const auto sources = next_json_entries(bytes);
        const auto place = [&](Index i) { return bytes.place(at(sources, i).data() - sources[0].data()); };
        std::vector<JsonEntry<T>> entries(sources.size());
        parallel_for(std::ssize(entries), [&](Index i) {
            JsonEntry<T> entry;
            entry.parse(at(sources, i).substr(0, at(sources, i).size() - 1));
            if (!entry.fault.empty()) fail(place(i), ": ", entry.fault);
            at(entries, i) = std::move(entry);
        });
        if (!table) table.emplace(bytes.name(), std::ssize(entries[0].numbers), options);
        std::vector<std::string_view> words;
        for (const auto& entry : entries) {
            if (std::ssize(entry.numbers) != table->dimension()) {
                fail(place(std::ssize(words)), ": ", in_quotes(entry.word), " has ", entry.numbers.size(),
                     " numbers, but the first word has ", table->dimension());
            }
            words.push_back(entry.word);
        }
        const auto fill = [&](Index i, T* row) { std::copy_n(at(entries, i).numbers.data(), table->dimension(), row); };
        table->add(words, fill, place);
        after = sources.back().back();
        bytes.skip(as_size(&sources.back().back() - sources[0].data()) + 1);
        require(after == ',' || after == '}', bytes.place(), ": the JSON is broken: expected a comma or a brace");
    }
    const bool ended = next_json_byte(bytes).empty();
    require(ended, bytes.place(), ": the file goes on after its JSON object; put all the words in one object");
    return std::move(*table).finish();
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
        for (Index j = 0; j < table.dimension(); ++j)
            append_number(row += j == 0 ? ": [" : ", ", table.vectors()(i, j));
        out << row << ']';
    }
    out << "\n}\n";
}

}  // namespace nnc::detail
