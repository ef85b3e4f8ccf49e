#pragma once

#include <nnc/corpus/space.hpp>
#include <nnc/corpus/space_folder.hpp>
#include <string>
#include "program.hpp"
#include "table_options.hpp"
#include "vector_options.hpp"

/// The options that name vectors of words and phrases, --space or --vectors, and a list of phrases among them.
struct SpaceOptions {
    SpaceOptions(Program& program, const std::string& phrases_help)
        : vectors(program, "vectors", "Vectors of words and phrases") {
        program.add_option("--space", folder, "A folder from nnc-build-space")
            ->type_name("DIR")
            ->excludes(vectors.option);
        program.add_option("--phrases", phrases, phrases_help)->type_name("FILE");
        add_table_options(program, table, "modifier=2,head=3");
    }

    nnc::SemanticSpace<float> read() const {
        nnc::require(vectors.given() || !folder.empty(), "--space or --vectors is required (see --help)");
        return vectors.given() ? nnc::SemanticSpace<float>{.vectors = vectors.read()} : nnc::read_space<float>(folder);
    }

    VectorOptions vectors;
    std::string folder, phrases;
    nnc::TableOptions table;  ///< Of --phrases.
};
