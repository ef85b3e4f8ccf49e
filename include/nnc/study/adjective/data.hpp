#pragma once

#include <algorithm>
#include <nnc/compose/triples.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/corpus/space.hpp>
#include <nnc/embed/neighbours.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/embed/transformed.hpp>
#include <nnc/eval/sparse_ranks.hpp>
#include <nnc/linalg/scaling.hpp>
#include <string>
#include <utility>
#include <vector>

namespace nnc::detail {

/// What the three studies share: the test phrases, found in a space and spelled as its keys.
template <Real T>
class AdjectiveData {
public:
    AdjectiveData(const SemanticSpace<T>& source, const Compounds& asked, Index min_phrases)
        : space(source), index(fit_transformed(source.vectors, Scaling{.to = Scaling::unit})) {
        const Index size = table().size();
        require(
            (space.items.empty() || std::ssize(space.items) == size) && (!unreduced() || space.weighted.rows() == size),
            "a space needs an item and an unreduced row for each of its ", size, " vectors, or none at all");
        const std::vector<PhraseRows> all = locate(asked);
        require(!all.empty(), "none of the ", asked.size(), " phrases has a vector for both words and for the whole ",
                "phrase (under a key such as red_car)");
        std::vector<Index> counts(as_size(size));
        for (const PhraseRows& phrase : all) ++at(counts, phrase.modifier);
        const Index most = *std::max_element(counts.begin(), counts.end());
        require(most >= min_phrases, "no adjective has ", min_phrases, " phrases; the most is ", most,
                ", so lower the minimum or add phrases");
        for (const PhraseRows& phrase : all) {
            found.push_back({word(phrase.modifier), word(phrase.head)});
            if (at(counts, phrase.modifier) >= min_phrases) rows.push_back(phrase);
        }
        note_omissions(asked, counts, min_phrases);
        test = triples_at(rows);
        groups = group_by_modifier(test.pairs.compounds);
    }

    const EmbeddingTable<T>& table() const { return index.table(); }
    std::string word(Index row) const { return std::string(table().words()[row]); }
    bool unreduced() const { return space.weighted.rows() > 0; }
    bool counted() const { return !space.items.empty(); }
    double frequency(Index row) const { return static_cast<double>(at(space.items, row).frequency); }
    Index adjective_row(Index group) const { return at(rows, at(groups.rows, group).front()).modifier; }

    /// The mean of each adjective's phrases.
    Matrix<T> centroids() const {
        Matrix<T> means = Matrix<T>::Zero(groups.size(), test.observed.cols());
        for (Index group = 0; group < groups.size(); ++group) {
            for (const Index row : at(groups.rows, group)) means.row(group) += test.observed.row(row);
            means.row(group) /= static_cast<T>(at(groups.rows, group).size());
        }
        return means;
    }

    const SemanticSpace<T>& space;
    CosineIndex<T> index;
    Compounds found;               ///< With those of the adjectives that were left out.
    std::vector<PhraseRows> rows;  ///< Of each test phrase.
    Triples<T> test;
    ModifierGroups groups;
    std::vector<std::string> notes;

private:
    /// Two spellings of one phrase count once, or it would stay in its own training data.
    std::vector<PhraseRows> locate(const Compounds& asked) {
        std::vector<PhraseRows> all;
        std::vector<std::string> missing, repeated;
        std::vector<bool> seen(as_size(table().size()));
        for (const Compound& compound : asked) {
            const auto [modifier, head, phrase] = space.locate(compound);
            if (!modifier || !head || !phrase) {
                missing.push_back(compound.phrase());
            } else if (seen[as_size(*phrase)]) {
                repeated.push_back(compound.phrase());
            } else {
                seen[as_size(*phrase)] = true;
                all.push_back({*modifier, *head, *phrase});
            }
        }
        note("Phrases left out for lack of a vector", missing);
        note("Repeated phrases, counted once", repeated);
        return all;
    }

    void note_omissions(const Compounds& asked, const std::vector<Index>& counts, Index min_phrases) {
        Vocabulary adjectives;
        for (const auto& adjective : space.adjectives) adjectives.add(adjective);
        for (const auto& compound : asked) adjectives.add(compound.modifier);
        std::vector<std::string> few;
        for (Index i = 0; i < adjectives.size(); ++i) {
            const auto row = find_row(table(), adjectives[i]);
            const Index count = row ? at(counts, *row) : 0;
            if (count < min_phrases) few.push_back(text(adjectives[i], " (", count, ')'));
        }
        note(text("Adjectives left out for having fewer than ", min_phrases, " phrases"), few, 500);
    }

    void note(const std::string& what, const std::vector<std::string>& words, std::size_t most = 20) {
        if (!words.empty()) notes.push_back(text(what, ": ", some_of(words, most), '.'));
    }

    Triples<T> triples_at(const std::vector<PhraseRows>& phrases) const {
        Compounds compounds;
        std::vector<Index> modifiers, heads, wholes;
        for (const PhraseRows& phrase : phrases) {
            compounds.push_back({word(phrase.modifier), word(phrase.head)});
            modifiers.push_back(phrase.modifier);
            heads.push_back(phrase.head);
            wholes.push_back(phrase.phrase);
        }
        const Matrix<T>& vectors = table().vectors();
        return {{std::move(compounds), rows_at(vectors, modifiers), rows_at(vectors, heads)}, rows_at(vectors, wholes)};
    }
};

}  // namespace nnc::detail
