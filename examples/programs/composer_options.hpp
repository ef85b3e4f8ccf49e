#pragma once

#include <nnc/pipeline/composers.hpp>
#include "choice.hpp"
#include "vector_options.hpp"

/// --composer and --fallback. The result is --phrase-vectors.
inline VectorOptions add_composer(Program& program, nnc::ComposerChoice& choice) {
    add_choice(program, "--composer", choice.kind, nnc::composer_names, "How two vectors become one");
    add_choice(program, "--fallback", choice.fallback, nnc::fallback_names,
               "For a modifier that alm has no matrix for");
    return VectorOptions(program, "phrase-vectors", "Observed compounds, if the first --vectors lacks them");
}
