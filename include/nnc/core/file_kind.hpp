#pragma once

#include <array>
#include <nnc/core/error.hpp>
#include <nnc/core/unicode.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace nnc::detail {

inline constexpr std::string_view gzip_magic = "\x1f\x8b";
inline constexpr std::string_view npy_magic = "\x93NUMPY";
inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// What a file is and what to do about it, if its first bytes show it to be no UTF-8 text or word2vec file; else empty.
inline std::string_view foreign_kind(std::string_view head) {
    using namespace std::string_view_literals;
    constexpr auto utf32 = "UTF-32 text; save it as UTF-8";
    constexpr auto utf16 = "UTF-16 text; save it as UTF-8";
    constexpr auto pickle = "a Python pickle; export its vectors, as with gensim's save_word2vec_format";
    constexpr std::array<std::pair<std::string_view, std::string_view>, 19> signatures{{
        {"version https://git-lfs", "a Git LFS pointer; fetch the real file with git lfs pull"},
        {"PK\x03\x04", "a zip archive (as .npz, .pt and .xlsx files are); unpack it, or export the data from it"},
        {"\xba\x16\x4f\x2f", "a fastText model; use the .vec file that goes with it"},
        {"\x80\x02", pickle},
        {"\x80\x03", pickle},
        {"\x80\x04", pickle},
        {"\x80\x05", pickle},
        {"\xff\xfe\0\0"sv, utf32},
        {"\0\0\xfe\xff"sv, utf32},
        {"\xff\xfe", utf16},
        {"\xfe\xff", utf16},
        {gzip_magic, "compressed with gzip; unpack it"},
        {"\xfd\x37zXZ", "compressed with xz; unpack it"},
        {"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it"},
        {"7z\xbc\xaf", "a 7z archive; unpack it"},
        {"\xd0\xcf\x11\xe0", "an Excel workbook or another Office file; save it as CSV in UTF-8"},
        {"\x89HDF", "an HDF5 file; export the data from it"},
        {"%PDF-", "a PDF document"},
        {npy_magic, "a NumPy array, which read_vectors reads with a word list"},
    }};
    for (const auto& [signature, kind] : signatures) {
        if (head.starts_with(signature)) return kind;
    }
    const auto holds = [&](std::size_t offset, std::string_view part) {
        return head.size() > offset && head.substr(offset).starts_with(part);
    };
    if (holds(0, "BZh") && holds(4, "1AY&SY")) return "compressed with bzip2; unpack it";
    if (holds(257, "ustar\0"sv) || holds(257, "ustar  \0"sv)) return "a tar archive; unpack it";
    for (const std::size_t first : {0U, 1U}) {
        if (holds(first, "\0"sv) && holds(first + 2, "\0"sv) && !holds(first + 1, "\0"sv)) return utf16;
    }
    head.remove_prefix(std::min(head.find_first_not_of(" \t\r\n\xef\xbb\xbf"), head.size()));
    const std::string opening = lower_case(head.substr(0, 14));
    if (opening == "<!doctype html" || opening.starts_with("<html")) {
        return "an HTML page; a download may have fetched the page about the file instead of the file";
    }
    return {};
}

}  // namespace nnc::detail
