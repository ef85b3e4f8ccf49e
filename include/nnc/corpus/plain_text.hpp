#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <nnc/core/error.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/corpus/short_words.hpp>
#include <string_view>

// The rules that cut a line of plain text into words, marks and sentences.
namespace nnc::detail {

enum class Sign : unsigned char {
    letter,
    space,
    joiner,  ///< A hyphen, an underscore or an apostrophe, which is part of a word if it stands between letters.
    stop,    ///< Ends a sentence, unless a letter follows at once.
    end,     ///< Always ends a sentence.
    mark,
};

struct Character {
    Sign sign;
    std::size_t bytes;
};

inline constexpr auto ascii_signs = [] {
    std::array<Sign, 256> signs{};
    for (std::size_t c = 0; c < signs.size(); ++c) {
        const bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        signs[c] = letter ? Sign::letter : c <= ' ' ? Sign::space : Sign::mark;
    }
    signs['-'] = signs['_'] = signs['\''] = Sign::joiner;
    signs['.'] = signs['!'] = signs['?'] = Sign::stop;
    return signs;
}();

inline Sign sign_of(wchar_t point) {
    const auto among = [point](std::wstring_view points) { return points.find(point) != std::wstring_view::npos; };
    if (point == L'\u2019') return Sign::joiner;
    if (among(L"\u0589\u061f\u06d4\u0964\u0965\u104b\u1362\u3002\uff01\uff1f\uff61")) return Sign::end;
    // Spaces that forbid a break, and signs of no width, of which the two joiners stand inside words.
    if (among(L"\u00a0\u2007\u200b\u200e\u200f\u202f\ufeff")) return Sign::space;
    if (among(L"\u200c\u200d")) return Sign::letter;
    const CharacterKind kind = unicode_tables().kind_of(point);
    return kind == CharacterKind::letter ? Sign::letter : kind == CharacterKind::space ? Sign::space : Sign::mark;
}

inline constexpr std::string_view not_utf8 = "the text is not UTF-8; convert it, as with iconv";

inline Character wide_character(std::string_view rest) {
    const auto lead = static_cast<unsigned char>(rest[0]);
    const std::size_t bytes = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    const auto points = decode_utf8(rest.substr(0, bytes));
    if (!points) fail(not_utf8);
    return {sign_of(points->front()), bytes};
}

/// The character that starts at byte i. Past the end it is a space.
inline Character character_at(std::string_view line, std::size_t i) {
    if (i >= line.size()) return {Sign::space, 1};
    const auto byte = static_cast<unsigned char>(line[i]);
    return byte < 0x80 ? Character{ascii_signs[byte], 1} : wide_character(line.substr(i));
}

/// In bytes. On an endless line, a stray bracket would otherwise hide all the text up to the next one.
inline constexpr std::size_t longest_tag = 4096;

/// The length of the tag, such as <doc id="1">, that opens the text, or 0.
inline std::size_t tag_length(std::string_view rest) {
    if (rest.size() < 3 || rest[0] != '<') return 0;
    const char first = static_cast<char>(rest[1] | ' ');
    if ((first < 'a' || first > 'z') && rest[1] != '/' && rest[1] != '!' && rest[1] != '?') return 0;
    rest = rest.substr(0, longest_tag);
    for (std::size_t i = 2; i < rest.size() && rest[i] != '<'; ++i) {
        if (rest[i] == '>') return i + 1;
        // An attribute's value may hold either bracket.
        if (rest[i] == '"' && rest[i - 1] == '=') i = std::min(rest.find('"', i + 1), rest.size());
    }
    return 0;
}

/// The length of the possessive 's at byte i, or 0.
inline std::size_t possessive_length(std::string_view line, std::size_t i) {
    const Character first = character_at(line, i);
    const std::size_t s = i + first.bytes;
    if (first.sign != Sign::joiner || line[i] == '-' || line[i] == '_' || s >= line.size() || (line[s] | ' ') != 's')
        return 0;
    return character_at(line, s + 1).sign == Sign::letter ? 0 : first.bytes + 1;
}

/// Where the word that has reached byte i ends.
inline std::size_t word_end(std::string_view line, std::size_t i) {
    while (true) {
        while (i < line.size() && ascii_signs[static_cast<unsigned char>(line[i])] == Sign::letter) ++i;
        const Character next = character_at(line, i);
        const bool joins = next.sign == Sign::joiner && character_at(line, i + next.bytes).sign == Sign::letter &&
                           possessive_length(line, i) == 0;
        if (next.sign != Sign::letter && !joins) return i;
        i += next.bytes;
    }
}

/// Calls out.word(text), out.gap() for a mark, and out.end_sentence().
template <class Out>
void split_plain(std::string_view line, Out& out) {
    std::size_t after_initial = std::string_view::npos;
    for (std::size_t i = 0; i < line.size();) {
        const std::size_t letters = i + word_slack < line.size() ? leading_letters(&line[i]) : 0;
        if (letters > 0 && line[i + letters] == ' ') {
            out.word({&line[i], letters});
            i += letters + 1;
            continue;
        }
        const Character here = character_at(line, i);
        const std::size_t next = i + here.bytes;
        std::size_t end = next;
        if (here.sign == Sign::letter) {
            end = word_end(line, std::max(next, i + letters));
            out.word(line.substr(i, end - i));
            if (const std::size_t possessive = possessive_length(line, end)) {
                out.gap();
                end += possessive;
            } else if (end == next && (line[i] < '0' || line[i] > '9')) {
                after_initial = end;
            }
        } else if (here.sign == Sign::end || (here.sign == Sign::stop && (line[i] != '.' || i != after_initial) &&
                                              character_at(line, next).sign != Sign::letter)) {
            out.end_sentence();
        } else if (const std::size_t tag = tag_length(line.substr(i))) {
            end = i + tag;
        } else if (here.sign != Sign::space) {
            out.gap();
        }
        i = end < line.size() && line[end] == ' ' ? end + 1 : end;
    }
}

/// Where to cut the start of a longer line: between words and outside any tag, or failing that, between characters.
inline std::size_t place_to_cut(std::string_view start) {
    const std::size_t bracket = start.rfind('<');
    if (bracket != std::string_view::npos && bracket > 0 && start.size() - bracket <= longest_tag) return bracket;
    if (const std::size_t space = start.find_last_of(" \t"); space != std::string_view::npos) return space + 1;
    std::size_t cut = start.size() - 1;
    while (start.size() - cut < 4 && (static_cast<unsigned char>(start[cut]) & 0xc0U) == 0x80U) --cut;
    return cut;
}

}  // namespace nnc::detail
