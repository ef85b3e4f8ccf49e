#pragma once

#include <algorithm>
#include <cwchar>
#include <locale>
#include <optional>
#include <string>
#include <string_view>

namespace nnc::detail {

inline bool is_ascii(std::string_view bytes) {
    return std::all_of(bytes.begin(), bytes.end(), [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

inline bool is_printable_ascii(std::string_view bytes) {
    return std::all_of(bytes.begin(), bytes.end(), [](char c) { return c >= ' ' && c <= '~'; });
}

/// The standard library's converter, which is the same in every locale.
inline const auto& utf8_converter() {
    return std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
}

/// The code points, or nothing if the bytes are not UTF-8.
inline std::optional<std::wstring> decode_utf8(std::string_view bytes) {
    const std::u8string units(bytes.begin(), bytes.end());
    std::u32string points(units.size(), U'\0');
    std::mbstate_t state{};
    const char8_t* read = nullptr;
    char32_t* written = nullptr;
    const auto result = utf8_converter().in(state, units.data(), units.data() + units.size(), read, points.data(),
                                            points.data() + points.size(), written);
    // libstdc++ 12 lets the surrogates of UTF-16 through.
    const auto surrogate = [](char32_t point) { return point >= 0xd800 && point <= 0xdfff; };
    if (result != std::codecvt_base::ok || std::any_of(points.data(), written, surrogate)) return std::nullopt;
    return std::wstring(points.data(), written);
}

inline std::string encode_utf8(std::wstring_view wide) {
    const std::u32string points(wide.begin(), wide.end());
    std::u8string units(4 * points.size(), u8'\0');
    std::mbstate_t state{};
    const char32_t* read = nullptr;
    char8_t* written = nullptr;
    utf8_converter().out(state, points.data(), points.data() + points.size(), read, units.data(),
                         units.data() + units.size(), written);
    return {units.data(), written};
}

}  // namespace nnc::detail
