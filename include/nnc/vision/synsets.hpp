#pragma once

#include <filesystem>
#include <nnc/core/product.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/table_reader.hpp>
#include <nnc/detail/lines.hpp>
#include <nnc/detail/vector_product.hpp>
#include <nnc/embed/lookup.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// One sense, with the words that have it.
struct Synset {
    std::string id{};                   ///< Such as n02084071.
    std::vector<std::string> lemmas{};  ///< Its names, with spaces between their words.
    Index images = 0;                   ///< How many show it.
};

/// The synsets that have images, by lemma.
class Synsets {
public:
    /// Leaves out those with no images.
    explicit Synsets(std::vector<Synset> synsets) : synsets_(std::move(synsets)) {
        std::erase_if(synsets_, [](const Synset& synset) { return synset.images <= 0; });
        for (Index i = 0; i < std::ssize(synsets_); ++i) {
            for (const auto& lemma : at(synsets_, i).lemmas) {
                const Index id = lemmas_.add(lemma);
                senses_.resize(as_size(lemmas_.size()));
                at(senses_, id).push_back(i);
            }
        }
    }

    /// The words that have a synset with images.
    const Vocabulary& lemmas() const { return lemmas_; }

    /// The word's most basic sense with images (Lang et al., section 3.2), or null if it has none: the synset whose
    /// lemmas have the highest mean cosine with the word. The word is one of them, so a synset that has no other name
    /// is the best there can be. A tie goes to fewer lemmas, since those without a vector could only lower the
    /// mean, and then to the earlier synset.
    template <Store S>
    const Synset* choose(const std::string& word, const S& store, const KeyRules& rules = {}) const {
        const Synset* best = nullptr;
        std::pair<double, Index> best_merit;
        for (const Index sense : senses(word, rules)) {
            const Synset& synset = at(synsets_, sense);
            const std::pair merit(likeness(word, synset, store, rules), -std::ssize(synset.lemmas));
            if (best != nullptr && merit <= best_merit) continue;
            best = &synset;
            best_merit = merit;
        }
        return best;
    }

private:
    std::span<const Index> senses(std::string_view word, const KeyRules& rules) const {
        for (const auto& key : rules.keys(word)) {
            if (const auto id = lemmas_.find(key)) return at(senses_, *id);
        }
        return {};
    }

    template <Store S>
    static double likeness(const std::string& word, const Synset& synset, const S& store, const KeyRules& rules) {
        std::vector<std::string> words{word};
        for (const auto& lemma : synset.lemmas) {
            if (lower_case(lemma) != lower_case(word)) words.push_back(lemma);
        }
        const auto found = look_up(store, words, rules);
        const Index others = found.vectors.rows() - 1;
        if (!found.has(0) || others == 0) return 1;
        const auto unit = unit_rows(found.vectors);
        const double cosines = unit.bottomRows(others).colwise().sum().dot(unit.row(0));
        return (1 + cosines) / static_cast<double>(1 + others);
    }

    std::vector<Synset> synsets_;
    Vocabulary lemmas_;
    std::vector<std::vector<Index>> senses_;
};

/// Joins a table of synset and lemmas (with commas between them) to a table of synset and image count.
inline Synsets read_synsets(const std::filesystem::path& lemma_file, const std::filesystem::path& count_file) {
    const Column id = column("synset", "synid", "wnid");
    Vocabulary ids;
    std::vector<Synset> synsets;
    for (TableReader table(lemma_file, {id, column("lemmas", "lemma", "words")}); table.next();) {
        if (ids.add(table[0]) < std::ssize(synsets)) table.fail("the synset ", in_quotes(table[0]), " is listed twice");
        synsets.push_back({std::string(table[0])});
        for (std::string_view rest = table[1]; !rest.empty();) {
            const auto lemma = detail::bare_cell(detail::take_until(rest, ','));
            if (!lemma.empty()) synsets.back().lemmas.emplace_back(lemma);
        }
    }
    Vocabulary counted;
    for (TableReader table(count_file, {id, column("image count", "images", "urls", "count")}); table.next();) {
        const auto row = ids.find(table[0]);
        if (!row) table.fail("the synset ", in_quotes(table[0]), " is not in ", lemma_file.string());
        if (counted.contains(table[0])) table.fail("the synset ", in_quotes(table[0]), " is listed twice");
        counted.add(table[0]);
        at(synsets, *row).images = table.number<Index>(1);
        if (at(synsets, *row).images < 0) table.fail("the number of images must not be negative");
    }
    require(counted.size() > 0, count_file.string(), " holds no synsets");
    return Synsets(std::move(synsets));
}

/// A folder with timm's list of lemmas and ImageNet-Datasets-Downloader's list of image counts.
inline Synsets read_imagenet(const std::filesystem::path& folder) {
    return read_synsets(folder / "imagenet_synset_to_lemma.txt", folder / "classes_in_imagenet.csv");
}

}  // namespace nnc
