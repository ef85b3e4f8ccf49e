#pragma once

#include <algorithm>
#include <map>
#include <nnc/classify/classifier.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <vector>

namespace nnc {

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
};

/// The baselines of Lang et al.: the commonest relation overall, or among the training compounds that share one
/// constituent. An unseen constituent gets the overall majority, and a tie goes to the label that occurs first in the
/// training part.
struct Majority {
    Side side = nullptr;

    MajorityModel fit(const Compounds& compounds, const Labels& labels) const {
        require_training_rows(std::ssize(compounds), labels);
        using Votes = std::map<Index, Index>;  // Keyed by a label's first row, so that the earliest wins a tie.
        const auto winner = [&](const Votes& votes) {
            const auto fewer = [](const auto& a, const auto& b) { return a.second < b.second; };
            return at(labels, std::max_element(votes.begin(), votes.end(), fewer)->first);
        };

        MajorityModel model{.side = side};
        std::map<Label, Index> first_row;
        Votes overall;
        std::vector<Votes> by_word;
        for (Index i = 0; i < std::ssize(labels); ++i) {
            const Index key = first_row.try_emplace(at(labels, i), i).first->second;
            ++overall[key];
            if (side == nullptr) continue;
            const Index word = model.words.add(at(compounds, i).*side);
            by_word.resize(as_size(model.words.size()));
            ++at(by_word, word)[key];
        }
        model.overall = winner(overall);
        for (const auto& votes : by_word) model.word_labels.push_back(winner(votes));
        return model;
    }
};

inline constexpr Majority overall_majority{};
inline constexpr Majority modifier_majority{&Compound::modifier};
inline constexpr Majority head_majority{&Compound::head};

}  // namespace nnc
