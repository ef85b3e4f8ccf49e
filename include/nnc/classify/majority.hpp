#pragma once

#include <algorithm>
#include <map>
#include <nnc/classify/classifier.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <utility>

namespace nnc {

/// What Majority learns: a label for each word seen on its side, and one for all others.
struct MajorityModel {
    Side side = nullptr;
    Label overall = 0;
    Vocabulary words{};
    Labels word_labels{};

    Labels predict(const Compounds& compounds) const {
        Labels predicted;
        predicted.reserve(compounds.size());
        for (const auto& compound : compounds) {
            const auto word = side == nullptr ? std::nullopt : words.find(compound.*side);
            predicted.push_back(word ? at(word_labels, *word) : overall);
        }
        return predicted;
    }

    static constexpr const char* saved_as = "MajorityModel";
    void serialize(auto& archive) {
        bool by_modifier = side == &Compound::modifier, by_head = side == &Compound::head;
        archive(by_modifier, by_head, overall, words, word_labels);
        if (archive.reading) side = by_modifier ? &Compound::modifier : by_head ? &Compound::head : nullptr;
        archive.check(words.size() == std::ssize(word_labels), "baseline");
    }
};

/// The baselines of Lang et al.: the commonest relation overall, or among the training compounds that share one
/// constituent. An unseen constituent gets the overall majority, and a tie goes to the label that occurs first in the
/// training part.
struct Majority {
    Side side = nullptr;

    MajorityModel fit(const Compounds& compounds, const Labels& labels) const {
        require_training_rows(std::ssize(compounds), labels);
        std::map<Label, Index> first_row;
        for (Index i = 0; i < std::ssize(labels); ++i) first_row.try_emplace(at(labels, i), i);
        using Votes = std::map<Label, Index>;
        const auto winner = [&](const Votes& votes) {
            const auto rank = [&](const auto& vote) { return std::pair(-vote.second, first_row[vote.first]); };
            return std::ranges::min_element(votes, {}, rank)->first;
        };

        MajorityModel model{.side = side};
        Votes overall;
        std::map<Index, Votes> by_word;
        for (Index i = 0; i < std::ssize(labels); ++i) {
            ++overall[at(labels, i)];
            if (side != nullptr) ++by_word[model.words.add(at(compounds, i).*side)][at(labels, i)];
        }
        model.overall = winner(overall);
        for (const auto& entry : by_word) model.word_labels.push_back(winner(entry.second));
        return model;
    }
};

/// Always the commonest relation.
inline constexpr Majority overall_majority{};
/// The modifier's commonest relation.
inline constexpr Majority modifier_majority{&Compound::modifier};
/// The head's commonest relation.
inline constexpr Majority head_majority{&Compound::head};

}  // namespace nnc
