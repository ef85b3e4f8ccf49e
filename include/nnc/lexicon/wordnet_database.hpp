#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <nnc/core/lines.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/vocabulary.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The parts of a WordNet 3 database that the store needs, read from the files that wndb(5WN) describes.
namespace nnc::detail {

/// The fields of one line of a WordNet file.
class WordNetFields {
public:
    WordNetFields(std::string_view line, const LineReader& lines) : rest_(line), lines_(lines) {}

    bool done() const { return rest_.empty(); }

    std::string_view word() {
        if (done()) lines_.fail("the line ends too soon for a WordNet file");
        std::size_t length = 0;
        while (length < rest_.size() && rest_[length] != ' ') ++length;
        const std::string_view field = rest_.substr(0, length);
        rest_ = trimmed(rest_.substr(length));
        return field;
    }

    std::uint32_t number(int base = 10) {
        const std::string_view field = word();
        std::uint32_t value = 0;
        const auto result = std::from_chars(field.data(), field.data() + field.size(), value, base);
        if (result.ec != std::errc{} || result.ptr != field.data() + field.size()) {
            fail("a WordNet file has a number here, but this has ", in_quotes(field));
        }
        return value;
    }

    void skip(std::uint64_t count) {
        while (count-- > 0) word();
    }

    template <class... Parts>
    [[noreturn]] void fail(const Parts&... message) const {
        lines_.fail(message...);
    }

private:
    std::string_view rest_;
    const LineReader& lines_;
};

/// Calls visit(fields) on each line but those of the licence, which start with a space.
template <class Visit>
void read_wordnet_file(const std::filesystem::path& path, const Visit& visit) {
    auto in = open_input(path);
    LineReader lines(in, path.string());
    while (const auto line = lines.next()) {
        if (line->empty() || line->front() == ' ') continue;
        WordNetFields fields(*line, lines);
        visit(fields);
    }
}

/// The lemmas of one part of speech, and the way from an inflected form to them.
class WordNetIndex {
public:
    using Endings = std::vector<std::pair<std::string_view, std::string_view>>;

    WordNetIndex() = default;

    WordNetIndex(const std::filesystem::path& folder, const std::string& part, Endings endings)
        : endings_(std::move(endings)) {
        read_wordnet_file(folder / ("index." + part), [&](WordNetFields& fields) {
            const std::string_view lemma = fields.word();
            if (lemmas_.add(lemma) != std::ssize(senses_)) fields.fail("the lemma ", in_quotes(lemma), " repeats");
            fields.skip(1);
            const std::uint32_t count = fields.number();
            fields.skip(std::uint64_t{fields.number()} + 2);
            auto& senses = senses_.emplace_back();
            while (senses.size() < count) senses.push_back(fields.number());
        });
        require(!senses_.empty(), (folder / ("index." + part)).string(), " holds no lemmas");
        read_wordnet_file(folder / (part + ".exc"), [&](WordNetFields& fields) {
            const Index form = irregular_.add(fields.word());
            irregular_lemmas_.resize(as_size(irregular_.size()));
            while (!fields.done()) at(irregular_lemmas_, form).emplace_back(fields.word());
        });
    }

    /// The lemmas that the form may be: itself, its listed irregular bases, and what the regular endings leave.
    std::vector<Index> lemmas_of(std::string_view form) const {
        std::vector<Index> found;
        const auto add = [&](std::string_view base) {
            const auto lemma = lemmas_.find(base);
            if (lemma && std::find(found.begin(), found.end(), *lemma) == found.end()) found.push_back(*lemma);
        };
        add(form);
        if (const auto irregular = irregular_.find(form)) {
            for (const auto& base : at(irregular_lemmas_, *irregular)) add(base);
        }
        for (const auto& [ending, replacement] : endings_) {
            // "boss" is not the plural of "bos", nor "us" of "u".
            if (!form.ends_with(ending) || form.ends_with("ss") || form.size() <= 2) continue;
            add(std::string(form.substr(0, form.size() - ending.size())).append(replacement));
        }
        return found;
    }

    std::string_view lemma(Index number) const { return lemmas_[number]; }

    /// For each lemma, the offsets of its synsets, the commonest first.
    const std::vector<std::vector<std::uint32_t>>& senses() const { return senses_; }

private:
    Vocabulary lemmas_, irregular_;
    std::vector<std::vector<std::uint32_t>> senses_;
    std::vector<std::vector<std::string>> irregular_lemmas_;
    Endings endings_;
};

/// The synsets of one part of speech, known by their offsets.
class WordNetSynsets {
public:
    static constexpr Index lexicographer_files = 45;
    /// A noun's pointers. A derivation, "+", also counts under the part of speech that it leads to.
    static constexpr std::array<std::string_view, 22> link_kinds{"~",  "@",  "+",  "#m", "%m", "#p", "%p", "@i",
                                                                 "~i", ";c", "-c", "!",  ";r", "-r", ";u", "-u",
                                                                 "#s", "%s", "=",  "+n", "+v", "+a"};

    struct Synset {
        std::uint32_t file = 0;
        std::uint32_t links = 0;  ///< A bit for each of link_kinds.
        std::vector<std::uint32_t> hypernyms{};
        std::vector<std::uint32_t> verbs{};  ///< Related by derivation.
    };

    WordNetSynsets() = default;

    explicit WordNetSynsets(const std::filesystem::path& path) : name_(path.string()) {
        read_wordnet_file(path, [&](WordNetFields& fields) {
            const std::uint32_t offset = fields.number();
            if (!offsets_.empty() && offset <= offsets_.back()) fields.fail("the synsets are out of order");
            offsets_.push_back(offset);
            Synset& synset = synsets_.emplace_back(Synset{.file = fields.number()});
            if (synset.file >= lexicographer_files) fields.fail("there is no lexicographer file ", synset.file);
            fields.skip(1);
            fields.skip(2 * std::uint64_t{fields.number(16)});
            for (std::uint32_t pointers = fields.number(); pointers > 0; --pointers) read_pointer(fields, synset);
        });
    }

    const Synset& operator[](std::uint32_t offset) const {
        const auto place = std::lower_bound(offsets_.begin(), offsets_.end(), offset);
        if (place == offsets_.end() || *place != offset) {
            fail(name_, " lacks synset ", offset,
                 "; it is cut short, or from another version than the files beside it");
        }
        return at(synsets_, place - offsets_.begin());
    }

    const std::vector<Synset>& all() const { return synsets_; }

    /// The synset and everything above it, each once, even where the hypernyms form a cycle.
    std::vector<std::uint32_t> ancestry(std::uint32_t offset) const {
        std::vector<std::uint32_t> found{offset};
        for (std::size_t next = 0; next < found.size(); ++next) {
            for (const std::uint32_t above : (*this)[found[next]].hypernyms) {
                if (std::find(found.begin(), found.end(), above) == found.end()) found.push_back(above);
            }
        }
        return found;
    }

private:
    static void read_pointer(WordNetFields& fields, Synset& synset) {
        const auto mark = [&](std::string_view symbol) {
            const auto kind = std::find(link_kinds.begin(), link_kinds.end(), symbol);
            if (kind != link_kinds.end()) synset.links |= 1U << static_cast<unsigned>(kind - link_kinds.begin());
        };
        const std::string_view symbol = fields.word();
        const std::uint32_t target = fields.number();
        const std::string_view part = fields.word();
        fields.skip(1);
        mark(symbol);
        if (symbol.starts_with('@')) synset.hypernyms.push_back(target);
        if (symbol != "+") return;
        mark(part == "n" ? "+n" : part == "v" ? "+v" : "+a");
        auto& verbs = synset.verbs;
        if (part == "v" && std::find(verbs.begin(), verbs.end(), target) == verbs.end()) verbs.push_back(target);
    }

    std::string name_;
    std::vector<std::uint32_t> offsets_;
    std::vector<Synset> synsets_;
};

struct WordNetDatabase {
    WordNetIndex nouns, verbs, adjectives;
    WordNetSynsets noun_synsets, verb_synsets;

    explicit WordNetDatabase(const std::filesystem::path& folder) {
        std::error_code ignored;
        require(std::filesystem::exists(folder / "data.noun", ignored), folder.string(),
                " is not a WordNet database folder, which holds data.noun and index.noun",
                std::filesystem::exists(folder / "dict/data.noun", ignored) ? "; name its dict folder" : "");
        parallel_for(2, [&](Index half) { half == 0 ? read_synsets(folder) : read_indexes(folder); });

        // Every synset that a lookup can reach is sought now, so that a broken database fails here and not later.
        for (const auto& senses : nouns.senses()) {
            for (const std::uint32_t offset : senses) noun_synsets[offset];
        }
        for (const WordNetSynsets* synsets : {&noun_synsets, &verb_synsets}) {
            for (const auto& synset : synsets->all()) {
                for (const std::uint32_t offset : synset.hypernyms) (*synsets)[offset];
                for (const std::uint32_t offset : synset.verbs) verb_synsets[offset];
            }
        }
    }

private:
    void read_synsets(const std::filesystem::path& folder) {
        noun_synsets = WordNetSynsets(folder / "data.noun");
        verb_synsets = WordNetSynsets(folder / "data.verb");
    }

    // The regular endings are those of morphy(7WN).
    void read_indexes(const std::filesystem::path& folder) {
        nouns = {folder,
                 "noun",
                 {{"s", ""},
                  {"ses", "s"},
                  {"xes", "x"},
                  {"zes", "z"},
                  {"ches", "ch"},
                  {"shes", "sh"},
                  {"men", "man"},
                  {"ies", "y"}}};
        verbs = {
            folder, "verb", {{"s", ""}, {"ies", "y"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}}};
        adjectives = {folder, "adj", {{"er", ""}, {"est", ""}, {"er", "e"}, {"est", "e"}}};
    }
};

}  // namespace nnc::detail
