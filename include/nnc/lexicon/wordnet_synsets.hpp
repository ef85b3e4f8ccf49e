#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/lexicon/wordnet_file.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc::detail {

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

}  // namespace nnc::detail
