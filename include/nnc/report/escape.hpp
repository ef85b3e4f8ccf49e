#pragma once

#include <map>
#include <nnc/core/unicode.hpp>
#include <string>
#include <string_view>

// Users' words as each format must spell them for them to stay text.
namespace nnc {

/// One line of valid UTF-8: a control character becomes a space, and what XML forbids becomes U+FFFD.
inline std::string printable(std::string_view words) {
    if (detail::is_printable_ascii(words)) return std::string(words);
    constexpr wchar_t replacement = 0xfffd;
    auto points = detail::decode_utf8(words);
    if (!points) {
        points.emplace();
        for (const char byte : words)
            *points += detail::is_ascii({&byte, 1}) ? static_cast<wchar_t>(byte) : replacement;
    }
    for (wchar_t& point : *points) {
        if (point < L' ' || (point >= 0x7f && point < 0xa0)) point = L' ';
        if (point == 0xfffe || point == 0xffff || point > 0x10ffff) point = replacement;
    }
    return detail::encode_utf8(*points);
}

namespace detail {

/// For HTML and SVG, in an element or in a quoted attribute.
inline std::string escape_xml(std::string_view words) {
    std::string escaped;
    for (const char c : printable(words)) {
        if (c == '&') {
            escaped += "&amp;";
        } else if (std::string_view("<>\"'").find(c) != std::string_view::npos) {
            escaped += "&#" + std::to_string(c) + ';';
        } else {
            escaped += c;
        }
    }
    return escaped;
}

inline std::string escape_markdown(std::string_view words) {
    std::string line = printable(words);
    line.erase(0, line.find_first_not_of(' '));
    // Some marks start a list or a rule only as the first thing on a line, or after its number.
    const std::size_t opening = line.find_first_not_of("0123456789");
    std::string escaped;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const std::string_view rest = std::string_view(line).substr(i);
        const bool inline_mark = std::string_view("\\`*_[]<>|&~#$").find(line[i]) != std::string_view::npos;
        const bool bullet = i == 0 && (line[i] == '-' || line[i] == '+');
        const bool numbering = i == opening && (rest.starts_with(". ") || rest.starts_with(") "));
        if (inline_mark || bullet || numbering) escaped += '\\';
        escaped += line[i];
    }
    return escaped;
}

inline std::string escape_latex(std::string_view words) {
    static const std::map<char, std::string> names{{'\\', "backslash"}, {'~', "asciitilde"}, {'^', "asciicircum"},
                                                   {'`', "asciigrave"}, {'<', "less"},       {'>', "greater"},
                                                   {'|', "bar"}};
    std::string escaped;
    for (const char c : printable(words)) {
        const auto among = [c](std::string_view marks) { return marks.find(c) != std::string_view::npos; };
        // Braces part a ligature such as --, and keep a [ or * from reading as an option of the row before.
        if (among("-,'") && escaped.ends_with(c)) escaped += "{}";
        if (const auto named = names.find(c); named != names.end()) {
            escaped += "\\text" + named->second + "{}";
        } else {
            escaped += among("&%$#_{}") ? std::string{'\\', c}
                       : among("[]*")   ? std::string{'{', c, '}'}
                                        : std::string{c};
        }
    }
    return escaped;
}

}  // namespace detail

}  // namespace nnc
