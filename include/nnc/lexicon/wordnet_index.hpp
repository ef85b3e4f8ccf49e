#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/lexicon/wordnet_file.hpp>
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

}  // namespace nnc::detail
