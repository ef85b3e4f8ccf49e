#pragma once

#include <nnc/data/concreteness.hpp>
#include <nnc/data/configurations.hpp>
#include <nnc/embed/keys.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/pipeline/evaluate.hpp>
#include <nnc/vision/synsets.hpp>
#include <optional>
#include <string>
#include <vector>

namespace nnc {

/// One set of image vectors.
template <Real T>
struct NamedImages {
    std::string name;           ///< Heads its columns.
    EmbeddingTable<T> vectors;  ///< Of words, and for FullAdd of whole compounds too.
};

/// A system that stands beside the study's own, in Table 4b.
using Rival = System;

/// Only the first two are needed. The study leaves out what the others are for, and says so.
template <Real T = float>
struct GroundingInputs {
    std::vector<Configuration> configurations;
    EmbeddingTable<T> vectors;
    std::vector<NamedImages<T>> images{};           ///< Tables 2 and 4 show all of them, and the rest the first.
    std::optional<EmbeddingTable<T>> phrases{};     ///< FullAdd's observed compounds, if they are not in `vectors`.
    std::optional<EmbeddingTable<T>> contextual{};  ///< For Table 7.
    std::optional<Synsets> synsets{};               ///< For Table 2 and Figure 2.
    std::optional<WordRatings> concreteness{};      ///< For Table 6 and Figure 2.
    std::vector<Rival> rivals{};                    ///< More columns for Table 4b.
};

/// The defaults are those of Lang et al., but for the scaling of images and what FullAdd learns from.
struct GroundingSettings {
    LinearSvm svm{};
    AnyComposer composer = "fulladd-ls";  ///< Of Tables 4a and 5.
    bool other_phrases = true;  ///< Whether it learns from all observed phrases but those held out, or only training's.
    Scaling scaling{Scaling::none};          ///< Of the text and contextual vectors.
    std::optional<Scaling> image_scaling{};  ///< By default, as long as the text vectors.
    double alpha = 0.05;
    Index family = 0;  ///< Tests to correct for: one for each configuration. By default 8, or their number if greater.
    Softmax softmax{};
    Index runs = 10;  ///< Of each softmax, on a resample of the training part.
    Seed seed = 0;
    Progress progress{};
};

/// All that the study may seek in a vector file, so that a reader need keep no more.
inline Vocabulary keys_for(const std::vector<Configuration>& configurations, const std::optional<Synsets>& synsets) {
    Vocabulary keys = keys_for(all_compounds(configurations));
    for (Index i = 0; synsets && i < synsets->lemmas().size(); ++i) {
        for (const auto& key : KeyRules{}.keys(synsets->lemmas()[i])) keys.add(key);
    }
    return keys;
}

}  // namespace nnc
