#pragma once

#include <nnc/data/adjective_classes.hpp>
#include <nnc/data/rated_pairs.hpp>
#include <nnc/eval/ranks.hpp>
#include <nnc/pipeline/built_ins.hpp>
#include <vector>

namespace nnc {

/// The defaults are those of Baroni and Zamparelli, but for a smaller corpus and further composers.
struct AdjectiveSettings {
    Index min_phrases = 20;  ///< An adjective with fewer is left out, and listed.
    Index components = 50;   ///< Of PLS, for alm and slm.
    Index folds = 0;         ///< 0 for leave-one-out.
    Index rank_cap = paper_rank_cap;
    Index slm_phrases = 2000;  ///< How many phrases slm learns from.
    Index resamples = 10'000;
    Seed seed = 0;
    std::vector<ClassedAdjective> classes = paper_adjective_classes();
    RatedPairs ratings{};
    /// The first and the last are each tested against all the others, and the first is shown in detail.
    std::vector<AnyComposer> composers{"alm",  "add",      "noun",  "mult",    "slm",    "adj",
                                       "wadd", "dilation", "ridge", "fulladd", "shared", "shrunk"};
    Progress progress{};

    void check() const {
        require(min_phrases > 1, "an adjective needs at least 2 phrases, but the minimum is ", min_phrases);
        require(folds == 0 || folds > 1, "the folds must be 2 or more, or 0 for leave-one-out, but are ", folds);
        require(components > 0 && rank_cap > 0 && slm_phrases > 0 && resamples > 0,
                "the components, the cap on ranks, slm's phrases and the resamples must all be positive");
        require(!composers.empty(), "the study needs a composer");
        Vocabulary names;
        for (const AnyComposer& composer : composers) {
            require(!names.contains(composer.name()), "two composers are named ", in_quotes(composer.name()),
                    "; name one of your own as in {\"mine\", Mine{}}");
            names.add(composer.name());
        }
    }
};

}  // namespace nnc
