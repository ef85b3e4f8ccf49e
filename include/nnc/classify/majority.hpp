#pragma once

#include <algorithm>
#include <nnc/classify/classifier.hpp>
#include <nnc/classify/rows_by_word.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <span>
#include <unordered_map>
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
        // Labels are numbered as they arrive, so that the lowest number wins a tie.
        std::unordered_map<Label, Index> numbers;
        Labels arrived;
        std::vector<Index> number_of_row(labels.size()), word_of_row;
        MajorityModel model{.side = side};
        for (Index i = 0; i < std::ssize(labels); ++i) {
            at(number_of_row, i) = numbers.try_emplace(at(labels, i), std::ssize(arrived)).first->second;
            if (numbers.size() > arrived.size()) arrived.push_back(at(labels, i));
            if (side != nullptr) word_of_row.push_back(model.words.add(at(compounds, i).*side));
        }

        std::vector<Index> votes(arrived.size());
        for (const Index number : number_of_row) ++at(votes, number);
        model.overall = at(arrived, std::max_element(votes.begin(), votes.end()) - votes.begin());

        std::fill(votes.begin(), votes.end(), 0);
        const detail::RowsByWord groups(word_of_row, model.words.size());
        const std::vector<Index> grouped = take(number_of_row, groups.rows);
        for (Index word = 0; word < groups.words(); ++word) {
            const auto cast = std::span(grouped).subspan(as_size(groups.start(word)), as_size(groups.count(word)));
            Index best = cast.front();
            for (const Index number : cast) {
                const Index count = ++at(votes, number);
                if (count > at(votes, best) || (count == at(votes, best) && number < best)) best = number;
            }
            for (const Index number : cast) at(votes, number) = 0;
            model.word_labels.push_back(at(arrived, best));
        }
        return model;
    }
};

inline constexpr Majority overall_majority{};
inline constexpr Majority modifier_majority{&Compound::modifier};
inline constexpr Majority head_majority{&Compound::head};

}  // namespace nnc
