#pragma once

#include <algorithm>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/core/parallel.hpp>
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

inline std::string_view after_json_space(std::string_view rest) {
    while (!rest.empty() && (is_blank(rest[0]) || rest[0] == '\n' || rest[0] == '\r')) rest.remove_prefix(1);
    return rest;
}

/// Where the first quoted string of the text ends: at its closing quote, or else at or beyond the end of the text.
inline std::size_t json_key_end(std::string_view rest) {
    std::size_t place = std::min(rest.find('"'), rest.size()) + 1;
    while (place < rest.size() && rest[place] != '"') place += rest[place] == '\\' ? 2U : 1U;
    return place;
}

/// Where the entry at the start of the text ends: after the first ] that follows its key, and the next comma or brace.
/// Cutting the object so lets threads share the parsing, and the document is never held whole.
inline std::size_t json_entry_end(std::string_view rest) {
    const std::size_t place = rest.find(']', json_key_end(rest));
    return place == std::string_view::npos ? place : rest.find_first_not_of(json_space, place + 1);
}

template <Real T>
struct JsonEntry {
    std::string word{};
    std::vector<T> numbers{};
};

/// One word and its array. nlohmann's parser reads the word; its numbers take several times as long as `scan_number`.
template <Real T, class Place>
JsonEntry<T> parse_json_entry(std::string_view rest, const Place& place) {
    const std::string_view quoted = rest.substr(0, json_key_end(rest) + 1);
    const auto key = nlohmann::json::parse(quoted, nullptr, false);
    if (!key.is_string())
        fail(place(), ": the JSON is broken: expected a word in UTF-8, but found ", in_quotes(quoted));
    JsonEntry<T> entry{key.template get<std::string>()};
    rest.remove_prefix(quoted.size());

    const auto take = [&](char mark) {
        rest = after_json_space(rest);
        if (!rest.starts_with(mark)) return false;
        rest = after_json_space(rest.substr(1));
        return true;
    };
    const auto take_number = [&] {
        const char* end = scan_number(rest.data(), rest.data() + rest.size(), entry.numbers.emplace_back());
        if (end != nullptr) rest.remove_prefix(as_size(end - rest.data()));
        return end != nullptr;
    };
    for (bool more = take(':') && take('['); more && take_number(); more = take(',')) {
        if (std::ssize(entry.numbers) > max_dimension) {
            fail(place(), ": the dimension is above the limit of ", max_dimension);
        }
        if (take(']')) return entry;
    }
    fail(place(), ": expected a flat array of numbers for ", in_quotes(entry.word), ", but found ", in_quotes(rest));
}

/// Passes over white space, and gives the byte after it, if any.
inline std::string_view next_json_byte(ByteReader& bytes) {
    for (std::string_view rest = bytes.peek(1); !rest.empty(); rest = bytes.peek(1)) {
        const std::size_t first = rest.size() - after_json_space(rest).size();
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
        parallel_for(std::ssize(entries),
                     [&](Index i) { at(entries, i) = parse_json_entry<T>(at(sources, i), [&] { return place(i); }); });
        if (!table) table.emplace(bytes.name(), std::ssize(entries[0].numbers), options);
        std::vector<std::string_view> words;
        for (const auto& entry : entries) {
            if (std::ssize(entry.numbers) != table->dimension()) {
                fail(place(std::ssize(words)), ": ", in_quotes(entry.word), " has ", entry.numbers.size(),
                     " numbers, but the first word has ", table->dimension());
            }
            words.push_back(entry.word);
        }
        table->add(words, place,
                   [&](Index i, T* row) { std::copy_n(at(entries, i).numbers.data(), table->dimension(), row); });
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
        for (Index j = 0; j < table.dimension(); ++j) {
            append_number(row += j == 0 ? ": [" : ", ", table.vectors()(i, j));
        }
        out << row << ']';
    }
    out << "\n}\n";
}

}  // namespace nnc::detail
