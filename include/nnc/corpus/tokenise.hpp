#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/corpus/corpus.hpp>
#include <nnc/corpus/plain_text.hpp>
#include <nnc/corpus/tagged_text.hpp>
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

/// Whole lines, each ending in a newline, and then `word_slack` bytes more.
struct TextBlock {
    std::string lines{};
    Index first_line = 1;

    std::string_view view() const { return {lines.data(), lines.size() - word_slack}; }
};

inline void read_blocks(LineReader& reader, std::vector<TextBlock>& blocks) {
    constexpr std::size_t block_bytes = 1U << 18U;
    for (TextBlock& block : blocks) {
        block.lines.clear();
        block.first_line = reader.number() + 1;
        while (block.lines.size() < block_bytes) {
            const auto line = reader.next();
            if (!line) break;
            // Files that were joined end to end keep their byte-order marks.
            block.lines.append(line->substr(line->starts_with(byte_order_mark) ? byte_order_mark.size() : 0)) += '\n';
        }
        block.lines.append(word_slack, ' ');
    }
}

inline void split_block(const TextBlock& block, CorpusFormat format, const LineReader& source, TokenCollector& out) {
    Index number = block.first_line;
    try {
        for (std::string_view rest = block.view(); !rest.empty(); ++number) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(line.size() + 1);
            if (format == CorpusFormat::plain) split_plain(line, out);
            if (format == CorpusFormat::conllu) split_conllu(line, out);
            if (format == CorpusFormat::vertical) split_vertical(line, out);
        }
    } catch (const Error& error) {
        source.fail_at(number, error.what());
    }
}

inline CorpusFormat settle_format(const Corpus& corpus, LineReader& reader) {
    const bool has_lexicon = corpus.lexicon.forms.size() > 0;
    CorpusFormat format = corpus.format;
    if (format == CorpusFormat::automatic) format = format_of(reader.bytes().peek(1U << 16U));
    if (format == CorpusFormat::automatic) format = has_lexicon ? CorpusFormat::plain : CorpusFormat::vertical;
    require(format != CorpusFormat::plain || has_lexicon, reader.name(), " reads as plain text, which needs a lexicon ",
            "of form, lemma and class; tagged text has tabs between its fields");
    return format;
}

/// Fills the terms and the spool, and returns the number of words read.
template <class = void>
Index tokenise(const Corpus& corpus, Terms& terms, TokenSpool& spool, const Progress& progress) {
    require(!corpus.files.empty(), "a corpus needs at least one file");
    // A wrong name should not wait for hours of reading. A pipe, though, can be opened only once.
    for (const auto& path : corpus.files) {
        if (std::error_code ignored; !std::filesystem::is_other(path, ignored)) open_input(path);
    }
    const auto batch = as_size(8 * std::min(ThreadLimit::current(), 32));
    std::vector<TextBlock> blocks(batch), ahead(batch);
    std::vector<TokenCollector> collectors(batch, TokenCollector(terms));
    Index words = 0;
    bool any_plain = false;
    for (Index f = 0; f < std::ssize(corpus.files); ++f) {
        const auto& path = at(corpus.files, f);
        std::error_code no_size;
        const auto size = static_cast<double>(std::filesystem::file_size(path, no_size));
        const auto in = corpus.open(path);
        LineReader reader(*in, path.string());
        const CorpusFormat format = settle_format(corpus, reader);
        any_plain = any_plain || format == CorpusFormat::plain;
        Index step = 0;
        for (read_blocks(reader, blocks); !blocks[0].view().empty(); std::swap(blocks, ahead)) {
            parallel_for(std::ssize(blocks) + 1, [&](Index task) {
                if (task == 0) return read_blocks(reader, ahead);
                TokenCollector own = std::move(at(collectors, task - 1));  // Neighbours would share a cache line.
                split_block(at(blocks, task - 1), format, reader, own);
                at(collectors, task - 1) = std::move(own);
            });
            for (auto& collector : collectors) words += collector.commit(terms, spool, step);
            // The size of a compressed file says little of its text, so the share only nears 1.
            const auto bytes = static_cast<double>(reader.bytes().offset());
            const double share = path.extension() == ".gz" ? bytes / (bytes + size) : std::min(bytes / size, 1.0);
            progress("reading the corpus", (static_cast<double>(f) + share) / static_cast<double>(corpus.files.size()));
        }
    }
    require(
        any_plain || corpus.lexicon.forms.size() == 0,
        "a lexicon serves only plain text, but the corpus reads as tagged; leave out the lexicon, or name the format");
    terms.finish_counting();
    return words;
}

}  // namespace nnc::detail
