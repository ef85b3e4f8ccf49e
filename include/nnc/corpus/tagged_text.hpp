#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <nnc/core/error.hpp>
#include <nnc/corpus/lexicon.hpp>
#include <nnc/detail/lines.hpp>
#include <string_view>

namespace nnc {

enum class CorpusFormat {
    automatic,  ///< Told from each file's first line of text.
    conllu,
    vertical,  ///< Word, tag and lemma, a token a line, as in ukWaC.
    plain,     ///< Running text, which needs a lexicon.
};

inline constexpr std::array<std::string_view, 4> corpus_format_names{"auto", "conllu", "vertical", "plain"};

namespace detail {

/// The first tab-separated fields of a line, and how many there are in all.
struct TabFields {
    std::array<std::string_view, 5> cells{};
    std::size_t count = 0;

    explicit TabFields(std::string_view line) {
        for (std::size_t start = 0, i = 0; i <= line.size(); ++i) {
            if (i < line.size() && line[i] != '\t') continue;
            if (count < cells.size()) cells[count] = trimmed(line.substr(start, i - start));
            ++count;
            start = i + 1;
        }
    }

    bool is_conllu() const { return count == 10 && !cells[0].empty() && cells[0][0] >= '0' && cells[0][0] <= '9'; }
    bool is_vertical() const { return count >= 3 && !cells[1].empty() && cells[1].find(' ') == std::string_view::npos; }
};

inline bool is_markup(std::string_view line) {
    return line.starts_with('<') && trimmed(line).ends_with('>') && line.find('\t') > trimmed(line).size() - 1;
}

/// The format that the first line of text shows, or `automatic` if there is none.
inline CorpusFormat format_of(std::string_view head) {
    for (std::size_t start = 0, end = 0; start < head.size(); start = end + 1) {
        end = std::min(head.find_first_of("\r\n", start), head.size());
        const std::string_view line = head.substr(start, end - start);
        if (trimmed(line).empty() || line[0] == '#' || is_markup(line)) continue;
        const TabFields fields(line);
        if (fields.is_conllu()) return CorpusFormat::conllu;
        return fields.is_vertical() ? CorpusFormat::vertical : CorpusFormat::plain;
    }
    return CorpusFormat::automatic;
}

/// These two call out.tagged(form, lemma, class) for a token, and out.end_sentence().
template <class Out>
void split_conllu(std::string_view line, Out& out) {
    if (trimmed(line).empty()) return out.end_sentence();
    if (line[0] == '#') return;
    const TabFields fields(line);
    require(fields.is_conllu(), "a CoNLL-U token needs a number and 9 more fields, with tabs between them");
    const auto& [id, form, lemma, universal_tag, own_tag] = fields.cells;
    if (id.find_first_of("-.") != std::string_view::npos) return;  // A multiword token or an empty node.
    out.tagged(form, lemma == "_" || lemma.empty() ? form : lemma,
               word_class(universal_tag == "_" ? own_tag : universal_tag));
}

template <class Out>
void split_vertical(std::string_view line, Out& out) {
    if (trimmed(line).empty()) return out.end_sentence();
    if (is_markup(line)) {
        line.remove_prefix(line[1] == '/' ? 2 : 1);
        const std::string_view name = line.substr(0, line.find_first_of(" />"));
        if (name == "s" || name == "p" || name == "text" || name == "doc") out.end_sentence();
        return;
    }
    const TabFields fields(line);
    if (line[0] == '#' && fields.count == 1) return;
    require(fields.count >= 3, "expected a word, a tag and a lemma with tabs between them");
    const std::string_view form = fields.cells[0], tag = fields.cells[1], lemma = fields.cells[2];
    out.tagged(form, lemma == "<unknown>" || lemma.empty() ? form : lemma, word_class(tag));
    if (tag == "SENT") out.end_sentence();
}

}  // namespace detail
}  // namespace nnc
