#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <string>
#include <string_view>

namespace nnc::detail {

inline constexpr std::string_view gzip_magic = "\x1f\x8b";
inline constexpr std::string_view npy_magic = "\x93NUMPY";
inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// How a file begins, for a message. A dot stands for each byte that is not printable ASCII, as in a hex dump.
inline std::string opening(std::string_view head) {
    std::string shown(head.substr(0, 40));
    const auto unprintable = [](char c) { return c < ' ' || c > '~'; };
    std::replace_if(shown.begin(), shown.end(), unprintable, '.');
    return in_quotes(shown);
}

/// Text has no zero byte. UTF-16, archives and other binary files do, and would otherwise be read as nonsense.
inline bool is_text(std::string_view head) { return head.substr(0, 1024).find('\0') == std::string_view::npos; }

inline void require_text(std::string_view head, std::string_view name) {
    require(is_text(head), name, " is not UTF-8 text: it begins ", opening(head),
            "; unpack it if it is compressed, or else save it as text in UTF-8");
}

}  // namespace nnc::detail
