#pragma once

#include <functional>
#include <istream>
#include <nnc/core/error.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/detail/file_start.hpp>
#include <nnc/detail/lines.hpp>
#include <string>
#include <string_view>

namespace nnc {

/// A compound as people type it: two words, parted by a tab, or else by a comma, a semicolon, spaces or an underscore.
inline Compound parse_phrase(std::string_view typed) {
    const std::string_view phrase = detail::trimmed(typed);
    for (const char joint : {'\t', ',', ';', ' ', '_'}) {
        const std::size_t split = phrase.find(joint);
        if (split == std::string_view::npos) continue;
        const auto modifier = detail::trimmed(phrase.substr(0, split)),
                   head = detail::trimmed(phrase.substr(split + 1));
        if (modifier.empty() || head.empty() || head.find(joint) != std::string_view::npos) break;
        return {std::string(modifier), std::string(head)};
    }
    fail(in_quotes(phrase), " is not two words; if one has a space in it, put a comma or a tab between them");
}

/// Calls `visit` on the compound of each line that is not blank, as soon as it has been typed.
inline void for_each_phrase(std::istream& in, const std::string& name,
                            const std::function<void(const Compound&)>& visit) {
    constexpr std::streamsize longest = 4096;
    std::string buffer(longest + 1, '\0');
    Index number = 1;
    for (; in.getline(buffer.data(), longest + 1); ++number) {
        std::string_view line(buffer.data(), as_size(in.gcount() - (in.eof() ? 0 : 1)));
        if (number == 1) detail::require_text(line, name);
        if (line.starts_with(detail::byte_order_mark)) line.remove_prefix(detail::byte_order_mark.size());
        if (line.ends_with('\r')) line.remove_suffix(1);
        if (detail::trimmed(line).empty()) continue;
        Compound compound;
        try {
            compound = parse_phrase(line);
        } catch (const Error& error) {
            fail(name, ", line ", number, ": ", error.what());
        }
        visit(compound);
    }
    require(in.eof(), name, ", line ", number, ": the line is longer than ", longest, " bytes, or cannot be read");
}

}  // namespace nnc
