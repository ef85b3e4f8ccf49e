#pragma once

#include <algorithm>
#include <map>
#include <nnc/classify/classifier.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <unordered_map>
#include <utility>
#include <vector>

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
        std::unordered_map<Label, Index> first_row, overall;
        for (Index i = 0; i < std::ssize(labels); ++i) first_row.try_emplace(at(labels, i), i);
        const auto winner = [&](const auto& votes) {
            const auto rank = [&](const auto& vote) { return std::pair(-vote.second, first_row[vote.first]); };
            return std::ranges::min_element(votes, {}, rank)->first;
        };

        MajorityModel model{.side = side};
        std::vector<std::map<Label, Index>> by_word(side != nullptr ? labels.size() : 0);
        for (Index i = 0; i < std::ssize(labels); ++i) {
            ++overall[at(labels, i)];
            if (side != nullptr) ++at(by_word, model.words.add(at(compounds, i).*side))[at(labels, i)];
        }
        model.overall = winner(overall);
        for (Index w = 0; w < model.words.size(); ++w) model.word_labels.push_back(winner(at(by_word, w)));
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
