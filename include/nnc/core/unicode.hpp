#pragma once

#include <algorithm>
#include <cwchar>
#include <locale>
#include <optional>
#include <string>
#include <string_view>

namespace nnc {

namespace detail {

/// The standard library's knowledge of UTF-8, letters and case, whatever the process's locale.
inline const std::locale& unicode_locale() {
    static const std::locale locale("C.UTF-8");
    return locale;
}
using Utf8 = std::codecvt<wchar_t, char, std::mbstate_t>;
}  // namespace detail

namespace detail {

inline bool is_ascii(std::string_view bytes) {
    return std::all_of(bytes.begin(), bytes.end(), [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

inline bool is_printable_ascii(std::string_view bytes) {
    return std::all_of(bytes.begin(), bytes.end(), [](char c) { return c >= ' ' && c <= '~'; });
}

/// The code points, or nothing if the bytes are not UTF-8.
inline std::optional<std::wstring> decode_utf8(std::string_view bytes) {
    std::wstring points(bytes.size(), L'\0');
    std::mbstate_t state{};
    const char* read = nullptr;
    wchar_t* written = nullptr;
    const auto result = std::use_facet<Utf8>(unicode_locale())
                            .in(state, bytes.data(), bytes.data() + bytes.size(), read, points.data(),
                                points.data() + points.size(), written);
    if (result != std::codecvt_base::ok || std::mbsinit(&state) == 0) return std::nullopt;
    points.resize(static_cast<std::size_t>(written - points.data()));
    return points;
}

inline std::string encode_utf8(std::wstring_view points) {
    std::string bytes(4 * points.size(), '\0');
    std::mbstate_t state{};
    const wchar_t* read = nullptr;
    char* written = nullptr;
    std::use_facet<Utf8>(unicode_locale())
        .out(state, points.data(), points.data() + points.size(), read, bytes.data(), bytes.data() + bytes.size(),
             written);
    bytes.resize(static_cast<std::size_t>(written - bytes.data()));
    return bytes;
}

}  // namespace detail

/// Lower case in any script. Of a word that is not UTF-8, only A-Z change.
inline std::string lower_case(std::string_view word) {
    if (auto points = detail::is_ascii(word) ? std::nullopt : detail::decode_utf8(word)) {
        std::use_facet<std::ctype<wchar_t>>(detail::unicode_locale())
            .tolower(points->data(), points->data() + points->size());
        return detail::encode_utf8(*points);
    }
    std::string lower(word);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

}  // namespace nnc
