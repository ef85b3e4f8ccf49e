#pragma once

#include <nnc/io/sources.hpp>
#include <string>
#include <vector>
#include "vector_options.hpp"

/// --base-forms, and a reader of stores that warns as the vector options do.
struct ReaderOptions : nnc::SourceReader<> {
    explicit ReaderOptions(Program& program) {
        read = [&program](const auto& path, const auto& options) { return read_and_warn(program, path, options); };
        program
            .add_option_function<std::string>(
                "--base-forms,--lexicon", [this](const std::string& path) { lexicon = path; },
                "A WordNet folder, or a table of form, lemma and class, to find knives as knife")
            ->type_name("PATH");
    }
    ReaderOptions(const ReaderOptions&) = delete;
    ReaderOptions& operator=(const ReaderOptions&) = delete;
};

/// The options that name a pipeline's stores, which are the same when it is trained and when it is asked.
struct SourceOptions {
    explicit SourceOptions(Program& program)
        : text(program, "vectors", "Word vectors", {.repeated = true}),
          images(image_options(program)),
          contextual(program, "contextual", "An encoder's vector for each whole compound"),
          reader(program) {
        program.add_option("--wordnet", wordnet, "A WordNet 3 database, such as /usr/share/wordnet")->type_name("DIR");
    }

    std::vector<nnc::StoreFile> files() const {
        std::vector<nnc::StoreFile> all;
        const auto add = [&](const VectorOptions& given, nnc::SourceKind kind) {
            for (std::size_t i = 0; i < given.count(); ++i) all.push_back(store_file(given, i, kind));
        };
        add(text, nnc::SourceKind::text);
        add(contextual, nnc::SourceKind::contextual);
        add(images, nnc::SourceKind::image);
        if (!wordnet.empty()) all.push_back({wordnet, nnc::SourceKind::lexicon});
        return all;
    }

    static nnc::StoreFile store_file(const VectorOptions& given, std::size_t i, nnc::SourceKind kind) {
        const nnc::ReadOptions options = given.options(i);
        return {given.path(i), kind, options.format, options.words.string(), options.key_pattern};
    }

    VectorOptions text, images, contextual;
    ReaderOptions reader;
    std::string wordnet;
};
