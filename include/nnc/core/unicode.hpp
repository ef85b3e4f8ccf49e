#pragma once

#include <cstddef>
#include <nnc/detail/unicode_tables.hpp>
#include <nnc/detail/utf8.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace nnc {

namespace detail {

/// Of a word that is not UTF-8, only A-Z change.
inline std::string in_form(std::string_view word, UnicodeForm form) {
    constexpr std::size_t longest = 10000;  // Putting a run of accents in order takes quadratic time.
    if (!is_ascii(word) && word.size() <= longest) {
        if (auto mapped = unicode_tables().map(word, form)) return std::move(*mapped);
    }
    std::string same(word);
    if (form == UnicodeForm::composed || form == UnicodeForm::decomposed) return same;
    for (char& c : same) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return same;
}

}  // namespace detail

/// The word with its accents composed (NFC). This needs <nnc/io.hpp> somewhere in the program; without it the word
/// stays as it is.
inline std::string normal_form(std::string_view word) { return detail::in_form(word, detail::UnicodeForm::composed); }

/// Lower case in any script, in `normal_form`. Of a word that is not UTF-8, only A-Z change.
inline std::string lower_case(std::string_view word) { return detail::in_form(word, detail::UnicodeForm::lower); }

/// What all spellings of a word share that differ only in case or normal form: "WEISS" and "weiß" give "weiss".
/// Without <nnc/io.hpp> it is `lower_case`.
inline std::string case_folded(std::string_view word) { return detail::in_form(word, detail::UnicodeForm::folded); }

}  // namespace nnc
