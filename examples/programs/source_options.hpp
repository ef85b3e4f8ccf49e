#pragma once

#include <filesystem>
#include <nnc/lexicon/wordnet.hpp>
#include <nnc/pipeline/source.hpp>
#include <optional>
#include <string>
#include <vector>
#include "base_form_option.hpp"
#include "vector_options.hpp"

/// The options that name a pipeline's stores, which are the same when it is trained and when it is asked.
class SourceOptions {
public:
    explicit SourceOptions(Program& program)
        : text(program, "vectors", "Word vectors", {.repeated = true}),
          images_(image_options(program)),
          contextual_(program, "contextual", "An encoder's vector for each whole compound"),
          wordnet_(
              program.add_option("--wordnet", "A WordNet 3 database, such as /usr/share/wordnet")->type_name("DIR")),
          base_forms_(program) {}

    /// From --base-forms, or else from --wordnet.
    nnc::BaseForms base_forms() const {
        nnc::BaseForms given = base_forms_.read();
        return given || !*wordnet_ ? given : nnc::base_forms_in(wordnet());
    }

    /// `patterns` are those that a model remembers, in the order of its sources.
    nnc::Sources<> read(const std::optional<nnc::Vocabulary>& keep,
                        const std::vector<std::string>& patterns = {}) const {
        nnc::Sources<> sources;
        const auto add = [&](const VectorOptions& files, nnc::SourceKind kind) {
            for (std::size_t i = 0; i < files.count(); ++i) {
                const auto table =
                    files.read(keep, i, sources.size() < patterns.size() ? patterns[sources.size()] : "");
                // Only the file's name, since the model keeps it and may be passed on.
                sources.push_back({std::filesystem::path(files.path(i)).filename().string(), table, kind});
                sources.back().key_pattern = files.key_pattern(i);
            }
        };
        add(text, nnc::SourceKind::text);
        add(contextual_, nnc::SourceKind::contextual);
        add(images_, nnc::SourceKind::image);
        if (*wordnet_) sources.push_back({"WordNet", wordnet(), nnc::SourceKind::lexicon});
        return sources;
    }

    VectorOptions text;

private:
    const nnc::WordNet<>& wordnet() const {
        return database_ ? *database_ : database_.emplace(wordnet_->results().front());
    }

    VectorOptions images_, contextual_;
    CLI::Option* wordnet_;
    BaseFormOption base_forms_;
    mutable std::optional<nnc::WordNet<>> database_;  ///< Read once, for its vectors and its base forms.
};
