#pragma once

#include <array>
#include <iomanip>
#include <map>
#include <nnc/core/error.hpp>
#include <nnc/core/unicode.hpp>
#include <set>
#include <string>
#include <string_view>

// pdflatex stops at a character that it has no command for. It keeps the command for X as \u8:X, which a table can
// provide for itself. XeLaTeX and LuaLaTeX never look there, and set the character in the document's font.
namespace nnc::detail {

/// The characters that LaTeX knows, but refuses in its default font encoding. Empty for any other.
inline std::string t1_command(wchar_t point) {
    static const std::map<wchar_t, const char*> commands{{L'«', "guillemotleft"},
                                                         {L'»', "guillemotright"},
                                                         {L'‹', "guilsinglleft"},
                                                         {L'›', "guilsinglright"},
                                                         {L'‚', "quotesinglbase"},
                                                         {L'„', "quotedblbase"},
                                                         {L'Ð', "DH"},
                                                         {L'ð', "dh"},
                                                         {L'Þ', "TH"},
                                                         {L'þ', "th"},
                                                         {L'Đ', "DJ"},
                                                         {L'đ', "dj"},
                                                         {L'Ŋ', "NG"},
                                                         {L'ŋ', "ng"},
                                                         {L'Ą', "k{A}"},
                                                         {L'ą', "k{a}"},
                                                         {L'Ę', "k{E}"},
                                                         {L'ę', "k{e}"},
                                                         {L'Į', "k{I}"},
                                                         {L'į', "k{i}"},
                                                         {L'Ǫ', "k{O}"},
                                                         {L'ǫ', "k{o}"},
                                                         {L'Ų', "k{U}"},
                                                         {L'ų', "k{u}"},
                                                         {L'˛', "k{ }"}};
    const auto found = commands.find(point);
    return found == commands.end() ? "" : text("\\UseTextSymbol{T1}{\\", found->second, '}');
}

/// A mathematical symbol if there is one, and otherwise the code point, so that labels stay apart.
inline std::string latex_stand_in(wchar_t point) {
    static const std::map<wchar_t, const char*> symbols{{L'≤', "\\leq"},
                                                        {L'≥', "\\geq"},
                                                        {L'≠', "\\neq"},
                                                        {L'≈', "\\approx"},
                                                        {L'−', "-"},
                                                        {L'∞', "\\infty"},
                                                        {L'↔', "\\leftrightarrow"},
                                                        {L'⇒', "\\Rightarrow"},
                                                        {L'∈', "\\in"},
                                                        {L'⊂', "\\subset"},
                                                        {L'⊕', "\\oplus"},
                                                        {L'⊗', "\\otimes"},
                                                        {L'⊙', "\\odot"},
                                                        {L'Δ', "\\Delta"},
                                                        {L'Σ', "\\Sigma"},
                                                        {L'ο', "o"}};
    constexpr std::array greek{"alpha", "beta",   "gamma",   "delta", "epsilon", "zeta", "eta",  "theta", "iota",
                               "kappa", "lambda", "mu",      "nu",    "xi",      "",     "pi",   "rho",   "varsigma",
                               "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",  "omega"};
    if (symbols.contains(point)) return text("\\ensuremath{", symbols.at(point), '}');
    if (point >= L'α' && point <= L'ω')
        return text("\\ensuremath{\\", greek[static_cast<std::size_t>(point - L'α')], '}');
    return text("{[U+", std::hex, std::uppercase, std::setfill('0'), std::setw(4), static_cast<long>(point), "]}");
}

/// A line for each character of the source beyond ASCII. A stand-in yields to the document's own command.
inline std::string latex_declarations(std::string_view source) {
    const std::wstring points = decode_utf8(source).value_or(L"");
    std::string lines;
    for (const wchar_t point : std::set(points.begin(), points.end())) {
        if (point < 0x80) continue;
        const std::string in_t1 = t1_command(point);
        lines += text("\\expandafter", in_t1.empty() ? "\\providecommand" : "\\def", "\\csname u8:\\detokenize{",
                      encode_utf8({&point, 1}), "}\\endcsname{", in_t1.empty() ? latex_stand_in(point) : in_t1, "}%\n");
    }
    return lines;
}

}  // namespace nnc::detail
