#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <nnc/core/error.hpp>
#include <nnc/corpus/lexicon.hpp>
#include <nnc/detail/lines.hpp>
#include <optional>
#include <string_view>

// Text with a token on each line, and tabs between its fields.
namespace nnc::detail {

/// Where a file has what is needed of a token, counting from 0.
struct TokenFields {
    static constexpr std::size_t absent = std::string_view::npos;
    static constexpr std::size_t most = 100;  // On a line.

    std::size_t word = absent, lemma = absent, tag = absent;
    std::size_t own_tag = absent;  // CoNLL-U's XPOS, for a token with no universal tag.
    std::size_t id = absent;
    std::size_t count = 0;  // Of all fields, if the format fixes it.

    bool operator==(const TokenFields&) const = default;

    std::size_t needed() const { return std::max({word + 1, lemma + 1, tag + 1, own_tag + 1, id + 1, count}); }
};

inline constexpr TokenFields conllu_fields{.word = 1, .lemma = 2, .tag = 3, .own_tag = 4, .id = 0, .count = 10};

/// The fields that CoNLL-U Plus declares, if the line is its declaration.
inline std::optional<TokenFields> declared_fields(std::string_view line) {
    constexpr std::string_view key = "global.columns";
    if (!line.starts_with('#')) return std::nullopt;
    line = trimmed(line.substr(1));
    if (!line.starts_with(key) || !(line = trimmed(line.substr(key.size()))).starts_with('=')) return std::nullopt;
    TokenFields fields;
    for (line = trimmed(line.substr(1)); !line.empty(); ++fields.count) {
        const std::string_view name = take_field(line);
        if (name == "ID") fields.id = fields.count;
        if (name == "FORM") fields.word = fields.count;
        if (name == "LEMMA") fields.lemma = fields.count;
        if (name == "UPOS") fields.tag = fields.count;
        if (name == "XPOS") fields.own_tag = fields.count;
    }
    return fields;
}

inline bool is_markup(std::string_view line) {
    return line.starts_with('<') && trimmed(line).ends_with('>') && line.find('\t') > trimmed(line).size() - 1;
}

/// What taggers write where they have no lemma or tag.
inline bool is_placeholder(std::string_view cell) { return cell.empty() || cell == "_" || cell == "<unknown>"; }

/// The class at the end of a lemma such as car-n or car_NOUN, with its joint. Empty if the word ends so too.
inline std::string_view class_suffix(std::string_view word, std::string_view lemma) {
    constexpr std::size_t longest = 5;
    const std::size_t joint = lemma.find_last_of("-_/.");
    if (joint == std::string_view::npos || joint == 0) return {};
    const std::string_view suffix = lemma.substr(joint);
    return suffix.size() < 2 || suffix.size() > 1 + longest || word.ends_with(suffix) ? std::string_view{} : suffix;
}

/// How to read one file of tagged text.
struct TaggedText {
    TokenFields fields{};
    std::optional<TokenFields> declared{};
    bool suffixed_lemmas = false;

    /// Calls out.tagged(form, lemma, class) for a token, and out.end_sentence().
    template <class Out>
    void split(std::string_view line, Out& out) const {
        if (line.empty() || (is_blank(line[0]) && trimmed(line).empty())) return out.end_sentence();
        if (is_markup(line)) {
            line.remove_prefix(line[1] == '/' ? 2 : 1);
            const std::string_view name = line.substr(0, line.find_first_of(" />"));
            if (name == "s" || name == "p" || name == "text" || name == "doc") out.end_sentence();
            return;
        }
        // Where tokens are not numbered, the word itself may be #.
        if (line[0] == '#' && (fields.id == 0 || trimmed(line).find('\t') == std::string_view::npos))
            return check_comment(line);

        std::array<std::size_t, TokenFields::most + 1> starts;  // Of each field, and of the one after the last.
        const std::size_t needed = fields.needed();
        std::size_t count = starts[0] = 0;
        for (std::size_t i = 0; i < line.size(); ++i) {
            if (line[i] != '\t') continue;
            starts[++count] = i + 1;
            if (count == needed) break;
        }
        if (count < needed) starts[++count] = line.size() + 1;
        if (count < needed)
            fail("a token of this file needs ", needed, " fields with tabs between them, but this has ", count);
        const auto cell = [&](std::size_t field) {
            if (field == TokenFields::absent) return std::string_view{};
            return trimmed({line.data() + starts[field], starts[field + 1] - starts[field] - 1});
        };

        const std::string_view id = cell(fields.id), word = cell(fields.word), tag = cell(fields.tag);
        // A multiword token or an empty node.
        if (std::any_of(id.begin(), id.end(), [](char c) { return c == '-' || c == '.'; })) return;
        std::string_view lemma = cell(fields.lemma);
        if (suffixed_lemmas) lemma.remove_suffix(class_suffix(word, lemma).size());
        out.tagged(word, is_placeholder(lemma) ? word : lemma,
                   word_class(is_placeholder(tag) ? cell(fields.own_tag) : tag));
        if (tag == "SENT") out.end_sentence();
    }

private:
    void check_comment(std::string_view line) const {
        const auto again = declared_fields(line);
        require(!again || again == declared || again == fields,
                "the columns change here; give each part as a file of its own");
    }
};

}  // namespace nnc::detail
