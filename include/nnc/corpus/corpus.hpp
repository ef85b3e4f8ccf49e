#pragma once

#include <array>
#include <filesystem>
#include <fstream>
#include <functional>
#include <istream>
#include <memory>
#include <nnc/core/files.hpp>
#include <nnc/corpus/lexicon.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// How a file of a corpus is written.
enum class CorpusFormat {
    automatic,  ///< Told from each file's first lines.
    conllu,     ///< CoNLL-U, or CoNLL-U Plus.
    vertical,   ///< Any other text with a token a line and tabs between its fields, as ukWaC and CoreNLP have.
    plain,      ///< Running text, which needs a lexicon.
    jsonl,      ///< JSON Lines with running text in one field. It needs a lexicon, and <nnc/io/corpus.hpp>.
};

/// What programs call the formats, in their order.
inline constexpr std::array<std::string_view, 5> corpus_format_names{"auto", "conllu", "vertical", "plain", "jsonl"};

/// Gives the bytes of a file.
using Opener = std::function<std::unique_ptr<std::istream>(const std::filesystem::path&)>;

/// The Opener that takes a file as it is.
inline std::unique_ptr<std::istream> open_plain(const std::filesystem::path& path) {
    return std::make_unique<std::ifstream>(open_input(path));
}

/// Files of text, each of which is read once, from start to end.
struct Corpus {
    std::vector<std::filesystem::path> files{};     ///< Each is judged alone, so their formats may differ.
    Lexicon lexicon{};                              ///< For running text.
    CorpusFormat format = CorpusFormat::automatic;  ///< Of every file.
    Opener open = open_plain;                       ///< `open_unpacked`, from <nnc/io/corpus.hpp>, also reads gzip.
    /// Where tagged text has what, counting from 1, as in "word=1,lemma=2,tag=3"; the lemma may be left out. For JSON
    /// Lines, "text=body" names the field. By default each file's first lines decide, and the field is "text".
    std::string fields{};
};

namespace detail {

/// Gives the string in one field of a JSON object. <nnc/io/corpus.hpp> sets it for the whole program.
inline std::string (*linked_json_text)(std::string_view object, const std::string& field) = nullptr;

}  // namespace detail
}  // namespace nnc
