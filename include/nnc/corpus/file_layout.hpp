#pragma once

#include <algorithm>
#include <cstddef>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/corpus/corpus.hpp>
#include <nnc/corpus/tagged_text.hpp>
#include <nnc/detail/lines.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a corpus file is, from what the user says and from its first lines.
namespace nnc::detail {

/// Corpus::fields, parsed.
struct NamedFields {
    std::optional<TokenFields> token{};
    std::optional<std::string> text{};

    explicit NamedFields(std::string_view all) {
        TokenFields named;
        for (std::string_view rest = all; !rest.empty();) {
            const std::string_view entry = take_until(rest, ',');
            std::string_view after = entry;
            const auto role = trimmed(take_until(after, '=')), value = trimmed(after);
            std::size_t* place = role == "word"    ? &named.word
                                 : role == "lemma" ? &named.lemma
                                 : role == "tag"   ? &named.tag
                                                   : nullptr;
            const Index position = parse_number<Index>(value).value_or(0);
            if (role == "text" && !value.empty() && !text) {
                text = value;
            } else if (place != nullptr && *place == TokenFields::absent && position >= 1) {
                *place = as_size(position - 1);
            } else {
                fail("--fields takes each role once, as in word=1,lemma=2,tag=3 or text=NAME, but has ",
                     in_quotes(entry));
            }
        }
        if (named == TokenFields{}) return;
        require(named.word != TokenFields::absent && named.tag != TokenFields::absent && named.tag != named.word &&
                    named.tag != named.lemma,
                "--fields needs a word and a tag, with the tag in a field of its own, but is ", in_quotes(all));
        token = named;
    }
};

/// The first lines of a file, less blank lines, comments and markup.
class CorpusSample {
public:
    explicit CorpusSample(LineReader& reader) : name_(reader.name()) {
        constexpr std::size_t bytes = 1U << 16U, most_rows = 300;
        std::string_view rest = reader.bytes().peek(bytes);
        cut_ = rest.size() >= bytes;
        for (Index number = 1; !rest.empty() && rows_.size() < most_rows; ++number) {
            std::string_view line = rest.substr(0, rest.find('\n'));
            line = line.substr(0, line.find('\r'));
            if (cut_ && line.size() == rest.size() && !rows_.empty()) break;
            rest.remove_prefix(
                std::min(line.size() + (rest.substr(line.size()).starts_with("\r\n") ? 2 : 1), rest.size()));
            if (rows_.empty() && !declared_) declared_ = declared_fields(line);
            if (trimmed(line).empty() || line[0] == '#' || is_markup(line)) continue;
            if (rows_.empty()) first_number_ = number;
            rows_.push_back(cells_of(line));
        }
    }

    /// Nothing if there is no text to go by.
    std::optional<CorpusFormat> format() const {
        if (declared_) return CorpusFormat::conllu;
        if (rows_.empty()) return std::nullopt;
        // A note may stand above the objects.
        const auto first_few = rows_.begin() + std::min<Index>(3, std::ssize(rows_));
        if (std::any_of(rows_.begin(), first_few, [](const Row& row) { return opens_json(row[0]); }))
            return CorpusFormat::jsonl;
        // A title may stand above the tokens, and running text may have a number and a tab before each line.
        const auto is_token = [](const Row& row) {
            return row.size() >= 2 &&
                   std::none_of(row.begin(), row.begin() + std::min<Index>(3, std::ssize(row)), has_several_words);
        };
        return share(is_token) >= 0.5 ? CorpusFormat::vertical : CorpusFormat::plain;
    }

    /// Takes the fields that are `named`, or else finds them.
    TaggedText tagged_text(const std::optional<TokenFields>& named, bool is_conllu) const {
        const auto own = declared_ ? declared_ : is_conllu ? conllu_fields : evident_fields();
        TaggedText text{.fields = named.value_or(own.value_or(TokenFields{})), .declared = declared_};
        TokenFields& fields = text.fields;
        if (named && own && !rows_.empty()) {
            if (named->tag == own->word || named->tag == own->lemma || named->tag == own->id) {
                refuse("--fields puts the tag in field ", named->tag + 1, ", but this file has none there");
            }
            fields.id = own->id;
        }
        if (fields.word == TokenFields::absent || std::min(fields.tag, fields.own_tag) == TokenFields::absent) {
            refuse(
                "cannot tell the word, lemma and tag; name them, as in --fields word=1,lemma=2,tag=3, or give --format "
                "plain");
        }
        if (fields.needed() > TokenFields::most)
            refuse("nothing is read past the limit of ", TokenFields::most, " fields");
        text.suffixed_lemmas = has_suffixed_lemmas(fields);
        return text;
    }

    /// For a message.
    std::string first_row() const {
        if (rows_.empty()) return "it starts with no text";
        std::string shown;
        for (const std::string_view cell : rows_[0]) shown.append(shown.empty() ? "" : " | ").append(cell);
        return text("line ", first_number_, " is ", in_quotes(shown));
    }

private:
    using Row = std::vector<std::string_view>;

    static Row cells_of(std::string_view line) {
        Row row;
        while (!line.empty()) row.push_back(trimmed(take_until(line, '\t')));
        while (row.back().empty()) row.pop_back();
        return row;
    }

    static std::string_view cell(const Row& row, std::size_t field) { return field < row.size() ? row[field] : ""; }

    static bool has_several_words(std::string_view cell) { return cell.find(' ') != std::string_view::npos; }

    /// Any JSON, so that a whole document is refused and not counted as prose.
    static bool opens_json(std::string_view line) {
        if (line == "[") return true;
        if (line.starts_with('[')) line = trimmed(line.substr(1));
        return line == "{" || (line.starts_with('{') && trimmed(line.substr(1)).starts_with('"'));
    }

    /// Most lemmas begin as their words do, and few tags.
    static bool could_be_lemma(std::string_view word, std::string_view lemma) {
        const std::string a = lower_case(word), b = lower_case(lemma);
        const std::size_t length = std::min({a.size(), b.size(), std::size_t{2}});
        return lemma == "_" || lemma == "<unknown>" || (length > 0 && a.compare(0, length, b, 0, length) == 0);
    }

    template <class Test>
    double share(const Test& test) const {
        return static_cast<double>(std::count_if(rows_.begin(), rows_.end(), test)) / static_cast<double>(rows_.size());
    }

    /// After any token number comes the word, and then the lemma and the tag in either order.
    std::optional<TokenFields> evident_fields() const {
        if (rows_.empty()) return cut_ ? std::nullopt : std::optional(conllu_fields);  // Any fields suit no tokens.
        const bool numbered =
            share([](const Row& row) {
                return row.size() >= 2 && parse_number<Index>(row[0].substr(0, row[0].find_first_of("-.")));
            }) > 0.5;
        const std::size_t word = numbered ? 1 : 0, id = numbered ? 0 : TokenFields::absent;
        const auto lemmas_in = [&](std::size_t field) {
            return share([&](const Row& row) { return could_be_lemma(cell(row, word), cell(row, field)); });
        };
        const double second = lemmas_in(word + 1), third = lemmas_in(word + 2);
        const auto stands_out = [](double one, double other) { return one >= 1.0 / 3 && one >= 2 * other; };
        if (stands_out(third, second)) return TokenFields{.word = word, .lemma = word + 2, .tag = word + 1, .id = id};
        if (numbered && share([](const Row& row) { return row.size() == 10; }) >= 0.5) return conllu_fields;
        const bool has_third = share([&](const Row& row) { return row.size() > word + 2; }) >= 0.5;
        if (stands_out(second, third) && has_third)
            return TokenFields{.word = word, .lemma = word + 1, .tag = word + 2, .id = id};
        return std::nullopt;
    }

    bool has_suffixed_lemmas(const TokenFields& fields) const {
        Index balance = 0;
        for (const Row& row : rows_) {
            if (word_class(cell(row, fields.tag)) == ItemKind::other_word) continue;
            const std::string_view suffix = class_suffix(cell(row, fields.word), cell(row, fields.lemma));
            balance += !suffix.empty() && word_class(suffix.substr(1)) != ItemKind::other_word ? 1 : -1;
        }
        return balance > 0;
    }

    template <class... Parts>
    [[noreturn]] void refuse(const Parts&... message) const {
        fail(name_, ": ", message..., "; ", first_row());
    }

    std::string name_;
    std::vector<Row> rows_;  // They point into the reader's buffer, and last until it is read.
    bool cut_ = false;       // Whether the file may go on.
    Index first_number_ = 0;
    std::optional<TokenFields> declared_;
};

/// How to read one file.
struct FileLayout {
    CorpusFormat format = CorpusFormat::plain;
    TaggedText tagged{};
    std::string text_field{};
    std::string first_row{};

    bool is_tagged() const { return format == CorpusFormat::conllu || format == CorpusFormat::vertical; }

    FileLayout(const Corpus& corpus, const NamedFields& named, LineReader& reader)
        : format(corpus.format), text_field(named.text.value_or("text")) {
        const CorpusSample sample(reader);
        const bool has_lexicon = corpus.lexicon.forms.size() > 0;
        first_row = sample.first_row();
        if (format == CorpusFormat::automatic)
            format = sample.format().value_or(has_lexicon ? CorpusFormat::plain : CorpusFormat::vertical);
        if (is_tagged()) tagged = sample.tagged_text(named.token, corpus.format == CorpusFormat::conllu);
        require(is_tagged() || has_lexicon, reader.name(),
                " reads as running text, which needs a lexicon of form, lemma and class; ",
                "tagged text has tabs between its fields, but ", first_row);
        require(format != CorpusFormat::jsonl || linked_json_text != nullptr, reader.name(),
                " reads as JSON Lines, which needs <nnc/io/corpus.hpp>");
    }
};

}  // namespace nnc::detail
