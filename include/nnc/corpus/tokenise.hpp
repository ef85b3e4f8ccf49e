#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/corpus/corpus.hpp>
#include <nnc/corpus/file_layout.hpp>
#include <nnc/corpus/plain_text.hpp>
#include <nnc/corpus/terms.hpp>
#include <nnc/corpus/token_collector.hpp>
#include <nnc/corpus/token_spool.hpp>
#include <nnc/detail/lines.hpp>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

// The one pass over a corpus's text, in blocks that are parsed side by side.
namespace nnc::detail {

/// Lines, each ending in a newline, and then `word_slack` bytes more. In plain text the last may go on in the next
/// block.
struct TextBlock {
    static constexpr std::size_t bytes = 1U << 18U;

    std::string lines{};
    Index first_line = 1;

    std::string_view view() const { return {lines.data(), lines.size() - word_slack}; }
};

/// Appends the next line, or a block's worth of it if it is longer and `may_cut`. False at the end of the file.
inline bool append_line(LineReader& reader, bool may_cut, std::string& lines) {
    auto line = reader.next_at_hand();
    if (!line && may_cut) {
        const std::string_view ahead = reader.bytes().peek(TextBlock::bytes);
        line = reader.next_at_hand();
        if (!line && ahead.size() >= TextBlock::bytes) {
            const std::size_t cut = place_to_cut(ahead);
            lines.append(ahead.substr(0, cut));
            reader.bytes().skip(cut);
            return true;
        }
    }
    if (!line) line = reader.next();
    if (!line) return false;
    // Files that were joined end to end keep their byte-order marks.
    lines.append(line->substr(line->starts_with(byte_order_mark) ? byte_order_mark.size() : 0)) += '\n';
    return true;
}

inline void read_blocks(LineReader& reader, bool may_cut, std::vector<TextBlock>& blocks) {
    for (TextBlock& block : blocks) {
        block.lines.clear();
        block.first_line = reader.number() + 1;
        while (append_line(reader, may_cut, block.lines) && block.lines.size() < TextBlock::bytes &&
               block.lines.back() == '\n') {
        }
        block.lines.append(word_slack, ' ');
    }
}

inline void split_json(std::string_view object, const std::string& field, TokenCollector& out) {
    if (trimmed(object).empty()) return;
    const TextBlock text{linked_json_text(object, field).append(word_slack, ' ')};
    for (std::string_view rest = text.view(); !rest.empty();) {
        split_plain(take_until(rest, '\n'), out);
        out.end_sentence();
    }
}

inline void split_block(const TextBlock& block, const FileLayout& layout, const LineReader& source,
                        TokenCollector& out) {
    Index number = block.first_line;
    try {
        for (std::string_view rest = block.view(); !rest.empty(); ++number) {
            const std::string_view line = take_until(rest, '\n');
            if (layout.is_tagged()) {
                layout.tagged.split(line, out);
            } else if (layout.format == CorpusFormat::jsonl) {
                split_json(line, layout.text_field, out);
            } else {
                split_plain(line, out);
                if (!rest.empty() || block.view().ends_with('\n')) out.end_sentence();
            }
        }
    } catch (const Error& error) {
        source.fail_at(number, error.what());
    }
}

/// Fills the terms and the spool, and returns the number of words read.
template <class = void>
Index tokenise(const Corpus& corpus, Terms& terms, TokenSpool& spool, const Progress& progress) {
    require(!corpus.files.empty(), "a corpus needs at least one file");
    const NamedFields named(corpus.fields);
    // A wrong name should not wait for hours of reading. A pipe, though, can be opened only once.
    for (const auto& path : corpus.files) {
        if (std::error_code ignored; !std::filesystem::is_other(path, ignored)) open_input(path);
    }
    const auto batch = as_size(8 * std::min(ThreadLimit::current(), 32));
    std::vector<TextBlock> blocks(batch), ahead(batch);
    std::vector<TokenCollector> collectors(batch, TokenCollector(terms));
    Index words = 0;
    bool any_untagged = false, any_tagged = false, any_json = false;
    for (Index f = 0; f < std::ssize(corpus.files); ++f) {
        const auto& path = at(corpus.files, f);
        std::error_code no_size;
        const auto size = static_cast<double>(std::filesystem::file_size(path, no_size));
        const auto in = corpus.open(path);
        LineReader reader(*in, path.string());
        const FileLayout layout(corpus, named, reader);
        (layout.is_tagged() ? any_tagged : any_untagged) = true;
        any_json = any_json || layout.format == CorpusFormat::jsonl;
        const bool may_cut = layout.format == CorpusFormat::plain;
        FileSoFar file;
        for (read_blocks(reader, may_cut, blocks); !blocks[0].view().empty(); std::swap(blocks, ahead)) {
            parallel_for(std::ssize(blocks) + 1, [&](Index task) {
                if (task == 0) return read_blocks(reader, may_cut, ahead);
                TokenCollector own = std::move(at(collectors, task - 1));  // Neighbours would share a cache line.
                split_block(at(blocks, task - 1), layout, reader, own);
                at(collectors, task - 1) = std::move(own);
            });
            for (auto& collector : collectors) collector.commit(terms, spool, file);
            // The size of a compressed file says little of its text, so the share only nears 1.
            const auto bytes = static_cast<double>(reader.bytes().offset());
            const double share = path.extension() == ".gz" ? bytes / (bytes + size) : std::min(bytes / size, 1.0);
            progress("reading the corpus", (static_cast<double>(f) + share) / static_cast<double>(corpus.files.size()));
        }
        words += file.words;
        require(file.has_noun_or_adjective, reader.name(), " has no nouns or adjectives; ",
                layout.is_tagged() ? "check its tags, or name its fields, as in --fields word=1,lemma=2,tag=3; "
                                   : "check the lexicon; ",
                layout.first_row);
    }
    require(
        any_untagged || corpus.lexicon.forms.size() == 0,
        "a lexicon serves only plain text, but the corpus reads as tagged; leave out the lexicon, or name the format");
    require(any_tagged || !named.token, "--fields names a word and a tag, but no file reads as tagged text");
    require(any_json || !named.text, "--fields names a text, but no file reads as JSON Lines");
    terms.finish_counting();
    return words;
}

}  // namespace nnc::detail
