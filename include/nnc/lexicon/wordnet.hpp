#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/random.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/lexicon/wordnet_database.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// How a WordNet store makes its vectors.
struct WordNetOptions {
    bool endings = true;  ///< Adds a word's last 2, 3 and 4 letters, so that a word outside WordNet has a vector too.
    /// 2 finds base forms as WordNet's own `wn` does. A model file of format 1 was trained on 1, which also takes "gas"
    /// for a plural of "ga".
    int morphology = 2;
};

/// A Store whose vectors say what kind of thing a word names. Each has length 1, and is made on demand from the word's
/// noun senses: their hypernyms, lexicographer files, kinds of link and related verbs. Its parts of speech and its
/// ending are added. Case is ignored and inflected forms are found. Copies share the database and cost nothing.
template <Real T = float>
class WordNet {
    using Synsets = detail::WordNetSynsets;

public:
    using Scalar = T;  ///< Of the vectors.

    /// Reads a WordNet 3 database folder, such as /usr/share/wordnet.
    explicit WordNet(const std::filesystem::path& folder, WordNetOptions options = {})
        : database_(std::make_shared<const detail::WordNetDatabase>(folder)), options_(options) {
        require(options.morphology == 1 || options.morphology == 2, "WordNet's morphology is 1 or 2, not ",
                options.morphology);
    }

    /// The same for any database.
    static constexpr Index dimension() { return 512; }

    /// Nothing if the word is unknown and has no ending to go by.
    std::optional<Vector<T>> find(std::string_view word) const {
        const std::string form = form_of(word);
        Matrix<double> families = Matrix<double>::Zero(family_count, dimension());
        add_senses(form, families);
        add_parts_of_speech(form, families);
        if (options_.endings) add_endings(form, families);

        Vector<double> vector = Vector<double>::Zero(dimension());
        for (Index family = 0; family < family_count; ++family) {
            const double squares = view_row(families, family).squaredNorm();
            if (squares > 0) vector += std::sqrt(at(family_shares, family) / squares) * view_row(families, family);
        }
        if (vector.squaredNorm() == 0) return std::nullopt;
        return (vector / vector.norm()).template cast<T>();
    }

    /// Whether the word is a form of a noun, verb or adjective in WordNet. If not, its vector says only how it ends.
    bool knows(std::string_view word) const {
        const std::string form = form_of(word);
        const auto all = indexes();
        return std::any_of(all.begin(), all.end(), [&](const auto* index) { return !lemmas_of(*index, form).empty(); });
    }

    /// The nouns in WordNet that the word may be a form of: "glasses" gives itself and "glass".
    std::vector<std::string> base_forms(std::string_view word) const {
        std::vector<std::string> forms;
        for (const Index lemma : lemmas_of(database_->nouns, form_of(word))) {
            forms.emplace_back(database_->nouns.lemma(lemma));
        }
        return forms;
    }

    /// With the morphology that models of that file version were trained on.
    WordNet for_model_version(unsigned version) const {
        WordNet then = *this;
        if (version == 1) then.options_.morphology = 1;
        return then;
    }

private:
    enum Family : Index { hypernyms, files, links, verbs, parts_of_speech, endings, family_count };
    static constexpr std::array<double, family_count> family_shares{0.45, 0.25, 0.08, 0.08, 0.07, 0.1};

    // The small closed sets have columns of their own. Synsets and endings are hashed into the rest.
    static constexpr Index first_link = Synsets::lexicographer_files;
    static constexpr Index first_part = first_link + std::ssize(Synsets::link_kinds);
    static constexpr Index first_hashed = first_part + 6;

    std::string form_of(std::string_view word) const {
        std::string form;
        // Letter by letter, accents stay apart, as they did in the endings that models of format 1 were trained on.
        if (const auto letters = options_.morphology == 1 ? detail::decode_utf8(word) : std::nullopt) {
            for (const wchar_t letter : *letters) form += lower_case(detail::encode_utf8({&letter, 1}));
        } else {
            form = lower_case(word);
        }
        std::replace(form.begin(), form.end(), ' ', '_');
        return form;
    }

    std::array<const detail::WordNetIndex*, 3> indexes() const {
        return {&database_->nouns, &database_->verbs, &database_->adjectives};
    }

    std::vector<Index> lemmas_of(const detail::WordNetIndex& index, const std::string& form) const {
        return options_.morphology == 1 ? index.lemmas_by_every_rule(form) : index.lemmas_of(form);
    }

    /// Two columns with random signs, so that no single collision makes two features alike.
    static void add_hashed(Matrix<double>& families, Family family, std::uint64_t key, double weight) {
        Random random(key, family);
        for (int copy = 0; copy < 2; ++copy) {
            const Index column = first_hashed + random.below(dimension() - first_hashed);
            families(family, column) += (random.below(2) == 0 ? weight : -weight) * std::sqrt(0.5);
        }
    }

    void add_senses(const std::string& form, Matrix<double>& families) const {
        const auto& database = *database_;
        for (const Index lemma : lemmas_of(database.nouns, form)) {
            double rank = 0;
            for (const std::uint32_t sense : at(database.nouns.senses(), lemma)) {
                const double weight = 1 / ++rank;
                const auto& synset = database.noun_synsets[sense];
                families(files, synset.file) += weight;
                for (const auto above : database.noun_synsets.ancestry(sense)) {
                    add_hashed(families, hypernyms, above, weight);
                }
                for (unsigned kind = 0; kind < Synsets::link_kinds.size(); ++kind) {
                    if ((synset.links >> kind & 1U) != 0) families(links, first_link + kind) += weight;
                }
                for (const std::uint32_t verb : synset.verbs) {
                    families(verbs, database.verb_synsets[verb].file) += weight;
                    for (const auto above : database.verb_synsets.ancestry(verb)) {
                        add_hashed(families, verbs, above, weight);
                    }
                }
            }
        }
    }

    /// For nouns, verbs and adjectives: whether the word is one, and whether it may be an inflected one.
    void add_parts_of_speech(const std::string& form, Matrix<double>& families) const {
        Index column = first_part;
        for (const auto* index : indexes()) {
            const auto respelled = options_.morphology == 1 ? std::vector<Index>{} : index->spellings_of(form);
            for (const Index lemma : lemmas_of(*index, form)) {
                families(parts_of_speech, column) = 1;
                const bool itself =
                    index->lemma(lemma) == form || std::count(respelled.begin(), respelled.end(), lemma) > 0;
                if (!itself) families(parts_of_speech, column + 1) = 1;
            }
            column += 2;
        }
    }

    static void add_endings(const std::string& form, Matrix<double>& families) {
        std::uint64_t key = 0;
        for (std::size_t length = 1; length <= 4 && length < form.size(); ++length) {
            key = key << 8U | static_cast<unsigned char>(form[form.size() - length]);
            if (length >= 2) add_hashed(families, endings, key, 1);
        }
    }

    std::shared_ptr<const detail::WordNetDatabase> database_;
    WordNetOptions options_;
};

}  // namespace nnc
