#pragma once

#include <algorithm>
#include <cstddef>
#include <nnc/core/error.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/detail/lines.hpp>
#include <nnc/embed/data_frame.hpp>
#include <nnc/embed/table_builder.hpp>
#include <nnc/embed/vector_header.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc::detail {

inline constexpr std::string_view vector_formats =
    "vectors are read from word2vec binary and UTF-8 text or CSV; read_vectors and the programs also take .npy, JSON "
    "and gzip";

inline std::string_view last_field(std::string_view line) { return line.substr(line.find_last_of(" \t") + 1); }

/// Removes up to `most` numbers from the end of a trimmed line, but never its first field, and gives each to `use`.
template <class T, class Use>
Index take_last_numbers(std::string_view& line, Index most, const Use& use) {
    Index count = 0;
    for (T value{}; count < most; use(count++, value)) {
        const std::string_view field = last_field(line);
        const char* end = line.data() + line.size();
        if (field.size() == line.size() || scan_number(field.data(), end, value) != end) break;
        line = trimmed(line.substr(0, line.size() - field.size()));
    }
    return count;
}

/// Where the word ends if a tab follows it and spaces part the numbers, as wikipedia2vec writes; else npos.
inline std::size_t title_end(std::string_view line) {
    const std::size_t tab = line.find('\t');
    return tab == line.rfind('\t') && line.find(' ', tab) != std::string_view::npos ? tab : std::string_view::npos;
}

inline Index count_last_numbers(std::string_view line) {
    if (const std::size_t end = title_end(line); end != std::string_view::npos && end > 0) line.remove_prefix(end - 1);
    return take_last_numbers<double>(line, max_dimension + 1, [](Index, double) {});
}

/// The usual row: a word with no space in it, then just the numbers. Gives the word, or nothing for any other row.
template <Real T>
std::optional<std::string_view> parse_plain_row(std::string_view line, Index dimension, T* numbers) {
    const char* end = line.data() + line.size();
    const char* next = std::find_if(line.data(), end, is_blank);
    const std::string_view word = line.substr(0, as_size(next - line.data()));
    for (Index j = 0; j < dimension; ++j) {
        if (next == end || !is_blank(*next)) return std::nullopt;
        next = scan_number(next + 1, end, numbers[j]);
        if (next == nullptr) return std::nullopt;
    }
    return next == end ? std::optional(word) : std::nullopt;
}

/// "web 2.0" may be a word, but "cat 0.25" and "cat (1.375)" start rows that are too long or broken.
inline bool looks_like_coordinate(std::string_view field) {
    constexpr std::string_view digits = "0123456789";
    const std::size_t point = field.find('.');
    if (point == std::string_view::npos || field.find_first_of(digits) > point) return false;
    const std::size_t decimals = std::min(field.find_first_not_of(digits, point + 1), field.size()) - point - 1;
    return decimals >= 3 || parse_number(field).value_or(1) < 1;
}

/// The last `dimension` fields are the numbers, and the rest is the word.
template <Real T>
std::string_view parse_row(std::string_view line, Index dimension, T* numbers, const LineReader& lines, Index number) {
    if (const auto word = parse_plain_row(line, dimension, numbers)) return *word;
    const std::size_t title = title_end(line);
    const Index count = take_last_numbers<T>(line, dimension, [&](Index j, T x) { numbers[dimension - 1 - j] = x; });
    const std::string_view last = last_field(line);
    const bool spaced = last.size() < line.size();
    if (count < dimension) {
        lines.fail_at(number, "expected a word and ", dimension, " numbers, but found ", count, " after ",
                      in_quotes(last), spaced ? ", which is not a number" : "");
    }
    if (line.size() == title) return line;
    std::string_view rest = line;
    for (take_field(rest); !rest.empty();) {
        if (const std::string_view field = take_field(rest); looks_like_coordinate(field)) {
            lines.fail_at(number, "the row has more than ", dimension, " numbers, or a broken one, at ",
                          in_quotes(field));
        }
    }
    return line;
}

/// Lines that are not blank, all valid until the next batch is read.
struct LineBatch {
    std::vector<std::string_view> lines{};
    std::vector<Index> numbers{};

    bool read(LineReader& reader) {
        lines.clear();
        numbers.clear();
        reader.bytes().peek(batch_bytes);
        while (lines.size() < 1U << 16U) {
            const auto line = lines.empty() ? reader.next() : reader.next_at_hand();
            if (!line) break;
            if (trimmed(*line).empty()) continue;
            lines.push_back(trimmed(*line));
            numbers.push_back(reader.number());
        }
        return !lines.empty();
    }

    void drop_first() {
        lines.erase(lines.begin());
        numbers.erase(numbers.begin());
    }

    /// How many numbers most of the first rows end in. One row alone could be short, or have the word "route 66".
    Index usual_dimension() const {
        std::vector<Index> counts(std::min<std::size_t>(lines.size(), 25));
        std::transform(lines.begin(), lines.begin() + std::ssize(counts), counts.begin(), count_last_numbers);
        const auto votes = [&](Index count) {
            return std::pair(std::count(counts.begin(), counts.end(), count), count);
        };
        return *std::max_element(counts.begin(), counts.end(), [&](Index a, Index b) { return votes(a) < votes(b); });
    }
};

template <Real T>
void add_text_rows(TableBuilder<T>& table, const LineBatch& batch, const LineReader& lines,
                   const std::optional<DataFrame>& frame) {
    const Index dimension = table.dimension();
    const Index step = batch_numbers / dimension;
    for (Index start = 0; start < std::ssize(batch.lines); start += step) {
        std::vector<std::string_view> words(as_size(std::min(step, std::ssize(batch.lines) - start)));
        std::vector<std::string> unquoted(frame ? words.size() : 0);
        T* const rows = table.room(std::ssize(words));
        const auto line = [&](Index i) { return at(batch.numbers, start + i); };
        parallel_blocks(std::ssize(words), rows_per_task(8 * dimension), [&](Index first, Index length) {
            for (Index i = first; i < first + length; ++i) {
                const std::string_view row = at(batch.lines, start + i);
                if (frame) at(unquoted, i) = frame->parse(row, rows + i * dimension, lines, line(i));
                at(words, i) =
                    frame ? at(unquoted, i) : parse_row(row, dimension, rows + i * dimension, lines, line(i));
            }
        });
        table.add(words, [&](Index i) { return text(lines.name(), ", line ", line(i)); });
    }
}

template <Real T>
EmbeddingTable<T> read_text_vectors(ByteReader bytes, bool has_header, const ReadOptions& options) {
    const std::string_view head = bytes.peek(1024);
    require(is_text(head), bytes.name(), " begins ", opening(head), ", which is not UTF-8 text; ", vector_formats);
    LineReader lines(std::move(bytes));
    const std::string& name = lines.name();
    const auto header = has_header ? VectorHeader::expect(lines.next().value_or(""), name) : VectorHeader{};
    if (has_header) header.check_room(lines.bytes(), 2 * as_size(std::min(header.dimension, max_dimension)));

    LineBatch batch;
    bool more = batch.read(lines);
    require(more || has_header, name, " holds no vectors");
    const auto frame =
        has_header ? std::nullopt : DataFrame::find(batch.lines[0], batch.lines[batch.lines.size() > 1 ? 1 : 0]);
    if (frame && frame->has_header) batch.drop_first();
    const Index usual = frame ? frame->dimension : more ? batch.usual_dimension() : header.dimension;
    if (more && !frame && (usual == 0 || (!has_header && count_last_numbers(batch.lines[0]) == 0))) {
        lines.fail_at(batch.numbers[0], "expected a word and its numbers, with spaces or tabs between them and ",
                      "decimal points, but found ", in_quotes(batch.lines[0]), "; ", vector_formats);
    }
    TableBuilder<T> table(name, has_header ? header.dimension : usual, options);
    require(usual <= table.dimension(), name, ": the header gives the dimension ", header.dimension,
            ", but the rows hold ", usual, " numbers");
    for (; more; more = batch.read(lines)) {
        for (Index i = std::max<Index>(0, header.count - table.rows_seen()); has_header && i < std::ssize(batch.lines);
             ++i) {
            // GloVe adds a row for unknown words, and leaves it out of the count.
            if (table.rows_seen() + i == header.count && at(batch.lines, i).starts_with("<unk> ")) continue;
            lines.fail_at(at(batch.numbers, i), "the file goes on, but its header claims ", header.count, " vectors");
        }
        add_text_rows(table, batch, lines, frame);
    }
    if (table.rows_seen() < header.count) {
        lines.fail("the file ends after ", table.rows_seen(), " vectors, but its header claims ", header.count);
    }
    return std::move(table).finish();
}

}  // namespace nnc::detail
