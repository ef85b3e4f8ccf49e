#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/lexicon/wordnet_file.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc::detail {

/// The lemmas of one part of speech, and the way from an inflected form to them.
class WordNetIndex {
public:
    using Endings = std::vector<std::pair<std::string_view, std::string_view>>;

    WordNetIndex() = default;

    WordNetIndex(const std::filesystem::path& folder, const std::string& part, Endings endings)
        : endings_(std::move(endings)), is_noun_(part == "noun") {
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

    /// The lemmas that are the form itself: as it is, with its hyphens and underscores exchanged or left out, or
    /// without its full stops.
    std::vector<Index> spellings_of(std::string_view form) const {
        std::vector<Index> found;
        add(found, form);
        if (form.find_first_of("_-.") == std::string_view::npos) return found;
        std::string hyphens(form), underscores(form), joined(form), no_stops(form);
        std::replace(hyphens.begin(), hyphens.end(), '_', '-');
        std::replace(underscores.begin(), underscores.end(), '-', '_');
        std::erase_if(joined, [](char c) { return c == '_' || c == '-'; });
        std::erase(no_stops, '.');
        // "healthcare" beside "health_care" would count one sense twice.
        for (const std::string* spelling : {&hyphens, &underscores, &joined, &no_stops}) {
            const auto lemma = lemmas_.find(*spelling);
            if (lemma && adds_sense(found, *lemma)) found.push_back(*lemma);
        }
        return found;
    }

    /// The lemmas that the form may be, as morphy(7WN) finds them: itself, and its listed irregular bases, or else
    /// what the first fitting rule leaves, or else the bases of its words.
    std::vector<Index> lemmas_of(std::string_view form) const {
        std::vector<Index> found = spellings_of(form);
        if (const auto bases = irregular_bases(form); !bases.empty() && bases.front() != form) {
            for (const auto& base : bases) add_spellings(found, base);
        } else {
            const std::string base = base_of_word(form);
            add_spellings(found, base != form ? base : base_of_collocation(form));
        }
        return found;
    }

    /// The lemmas on which models of format 1 were trained: every rule applies, even to an exception.
    std::vector<Index> lemmas_by_every_rule(std::string_view form) const {
        std::vector<Index> found;
        add(found, form);
        for (const auto& base : irregular_bases(form)) add(found, base);
        for (const auto& rule : endings_) {
            if (may_be_inflected(form) && form.ends_with(rule.first)) add(found, detached(form, rule));
        }
        return found;
    }

    std::string_view lemma(Index number) const { return lemmas_[number]; }

    /// For each lemma, the offsets of its synsets, the commonest first.
    const std::vector<std::vector<std::uint32_t>>& senses() const { return senses_; }

private:
    /// "boss" is not the plural of "bos", nor "us" of "u".
    static bool may_be_inflected(std::string_view word) { return !word.ends_with("ss") && word.size() > 2; }

    static std::string detached(std::string_view word, const Endings::value_type& rule) {
        return std::string(word.substr(0, word.size() - rule.first.size())).append(rule.second);
    }

    void add(std::vector<Index>& found, std::string_view spelling) const {
        const auto lemma = lemmas_.find(spelling);
        if (lemma && std::find(found.begin(), found.end(), *lemma) == found.end()) found.push_back(*lemma);
    }

    void add_spellings(std::vector<Index>& found, std::string_view form) const {
        for (const Index lemma : spellings_of(form)) add(found, lemmas_[lemma]);
    }

    bool adds_sense(const std::vector<Index>& found, Index lemma) const {
        std::vector<std::uint32_t> fresh = at(senses_, lemma);
        for (const Index earlier : found) {
            for (const std::uint32_t sense : at(senses_, earlier)) std::erase(fresh, sense);
        }
        return !fresh.empty();
    }

    std::span<const std::string> irregular_bases(std::string_view form) const {
        const auto irregular = irregular_.find(form);
        return irregular ? at(irregular_lemmas_, *irregular) : std::span<const std::string>{};
    }

    /// The word itself if no exception or rule gives another.
    std::string base_of_word(std::string_view word) const {
        if (const auto bases = irregular_bases(word); !bases.empty()) return bases.front();
        const std::string_view ful = is_noun_ && word.ends_with("ful") ? "ful" : "";  // As in "boxesful".
        const std::string_view stem = word.substr(0, word.size() - ful.size());
        if (is_noun_ && !may_be_inflected(word)) return std::string(word);
        for (const auto& rule : endings_) {
            if (stem.size() <= rule.first.size() || !stem.ends_with(rule.first)) continue;
            if (std::string base = detached(stem, rule); !spellings_of(base).empty()) return base.append(ful);
        }
        return std::string(word);
    }

    std::string base_of_collocation(std::string_view rest) const {
        std::string base;
        for (std::size_t joint = 0; (joint = rest.find_first_of("_-")) != std::string_view::npos;) {
            base += base_of_word(rest.substr(0, joint)) + rest[joint];
            rest.remove_prefix(joint + 1);
        }
        return base + base_of_word(rest);
    }

    Vocabulary lemmas_, irregular_;
    std::vector<std::vector<std::uint32_t>> senses_;
    std::vector<std::vector<std::string>> irregular_lemmas_;
    Endings endings_;
    bool is_noun_ = false;
};

}  // namespace nnc::detail
