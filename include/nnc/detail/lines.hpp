#pragma once

#include <algorithm>
#include <cstddef>
#include <istream>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/detail/bytes.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace nnc::detail {

/// Bytes in a line of any text file.
inline constexpr std::size_t max_line_length = 1U << 24U;

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }

/// Without the spaces and tabs at either end.
constexpr std::string_view trimmed(std::string_view line) {
    while (!line.empty() && is_blank(line.front())) line.remove_prefix(1);
    while (!line.empty() && is_blank(line.back())) line.remove_suffix(1);
    return line;
}

/// Removes the first field from a trimmed line and returns it.
constexpr std::string_view take_field(std::string_view& line) {
    const std::string_view field = line.substr(0, line.find_first_of(" \t"));
    line = trimmed(line.substr(field.size()));
    return field;
}

/// Removes the text up to the first separator, and that too, and returns the text. With no separator it takes all.
constexpr std::string_view take_until(std::string_view& rest, char separator) {
    const std::string_view taken = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
    return taken;
}

/// The lines of a text, whether they end in LF, CRLF or CR alone, and with or without a byte-order mark.
///
///     LineReader lines(in, path.string());
///     while (const auto line = lines.next()) if (line->empty()) lines.fail("the line is empty");
class LineReader {
public:
    LineReader(std::istream& in, std::string name) : LineReader(ByteReader(in, std::move(name))) {}

    explicit LineReader(ByteReader bytes) : bytes_(std::move(bytes)) {
        bytes_.expect_text();
        const std::string_view head = bytes_.peek(1U << 16U);
        if (head.find('\n') == std::string_view::npos && head.find('\r') < head.size() - 1) ending_ = '\r';
    }

    /// The next line without its ending, valid until the next call; nothing after the last.
    std::optional<std::string_view> next() {
        for (std::size_t wanted = 1;;) {
            const std::string_view rest = bytes_.peek(wanted);
            if (const auto line = next_at_hand()) return line;
            if (rest.empty()) return std::nullopt;
            if (rest.size() < wanted) return take(rest, rest.size());
            wanted = std::min(2 * rest.size(), max_line_length + 2);
        }
    }

    /// The next line if it needs no more reading, so that earlier lines stay valid.
    std::optional<std::string_view> next_at_hand() {
        const std::string_view rest = bytes_.peek(0);
        const std::size_t length = rest.find(ending_);
        if (std::min(length, rest.size()) > max_line_length) {
            fail_at(number_ + 1, "the line is longer than the limit of ", max_line_length, " bytes");
        }
        if (length == std::string_view::npos) return std::nullopt;
        return take(rest.substr(0, length), length + 1);
    }

    /// Of the last line given, counting from 1.
    Index number() const { return number_; }
    const std::string& name() const { return bytes_.name(); }
    ByteReader& bytes() { return bytes_; }

    template <class... Parts>
    [[noreturn]] void fail(const Parts&... message) const {
        fail_at(number_, message...);
    }

    template <class... Parts>
    [[noreturn]] void fail_at(Index line, const Parts&... message) const {
        nnc::fail(name(), ", line ", line, ": ", message...);
    }

private:
    std::string_view take(std::string_view line, std::size_t consumed) {
        bytes_.skip(consumed);
        ++number_;
        while (line.ends_with('\r')) line.remove_suffix(1);
        return line;
    }

    ByteReader bytes_;
    char ending_ = '\n';
    Index number_ = 0;
};

}  // namespace nnc::detail
