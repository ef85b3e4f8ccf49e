#pragma once

#include <filesystem>
#include <nnc/lexicon/wordnet.hpp>
#include <nnc/pipeline/source.hpp>
#include <optional>
#include <string>
#include "vector_options.hpp"

/// The options that name a pipeline's stores, which are the same when it is trained and when it is asked.
class SourceOptions {
public:
    explicit SourceOptions(Program& program)
        : text(program, "vectors", "Word vectors", {.repeated = true}),
          images_(image_options(program)),
          contextual_(program, "contextual", "An encoder's vector for each whole compound"),
          wordnet_(
              program.add_option("--wordnet", "A WordNet 3 database, such as /usr/share/wordnet")->type_name("DIR")) {}

    nnc::Sources<> read(const std::optional<nnc::Vocabulary>& keep) const {
        nnc::Sources<> sources;
        const auto add = [&](const VectorOptions& files, nnc::SourceKind kind) {
            for (std::size_t i = 0; i < files.count(); ++i) {
                // Only the file's name, since the model keeps it and may be passed on.
                sources.push_back(
                    {std::filesystem::path(files.path(i)).filename().string(), files.read(keep, i), kind});
            }
        };
        add(text, nnc::SourceKind::text);
        add(contextual_, nnc::SourceKind::contextual);
        add(images_, nnc::SourceKind::image);
        if (*wordnet_)
            sources.push_back({"WordNet", nnc::WordNet<>(wordnet_->results().front()), nnc::SourceKind::lexicon});
        return sources;
    }

    VectorOptions text;

private:
    VectorOptions images_, contextual_;
    CLI::Option* wordnet_;
};
