#pragma once

#include <map>
#include <nnc/core/vocabulary.hpp>
#include <nnc/io/vectors.hpp>
#include <optional>
#include <string>
#include <utility>
#include "program.hpp"

/// The options that name one vector file: --NAME, --NAME-format and --NAME-words.
class VectorOptions {
public:
    explicit VectorOptions(Program& program, const std::string& name = "vectors",
                           const std::string& purpose = "Word vectors")
        : program_(&program) {
        option = program.add_option("--" + name, path_, purpose + ": word2vec, GloVe, .npy or JSON, gzipped or not")
                     ->type_name("FILE");
        program
            .add_option("--" + name + "-format", format_,
                        "The format of --" + name + " (default: told from its content)")
            ->check(CLI::IsMember(formats()))
            ->needs(option);
        program
            .add_option("--" + name + "-words", words_,
                        "The word list of a .npy file (default: NAME.words.txt beside it)")
            ->type_name("FILE")
            ->needs(option);
    }
    VectorOptions(const VectorOptions&) = delete;
    VectorOptions& operator=(const VectorOptions&) = delete;

    bool given() const { return option->count() > 0; }
    const std::string& path() const { return path_; }

    /// All of the file, or only the words to keep.
    nnc::EmbeddingTable<float> read(std::optional<nnc::Vocabulary> keep = std::nullopt) const {
        nnc::require(given(), option->get_name(), " is required (see --help)");
        const auto format = format_.empty() ? nnc::VectorFormat::automatic : formats().at(format_);
        auto table = nnc::read_vectors<float>(path_, {.format = format, .keep = std::move(keep), .words = words_});
        if (table.repeats() > 0) {
            program_->warn(nnc::text("warning: ", path_, " has ", table.repeats(),
                                     table.repeats() == 1 ? " repeated word" : " repeated words",
                                     "; the first vector of a word is used"));
        }
        return table;
    }

    /// --NAME itself, for `required()` and the like.
    CLI::Option* option = nullptr;

private:
    static std::map<std::string, nnc::VectorFormat> formats() {
        using Format = nnc::VectorFormat;
        return {{"binary", Format::binary},
                {"text", Format::text},
                {"glove", Format::glove},
                {"npy", Format::npy},
                {"json", Format::json}};
    }

    const Program* program_;
    std::string path_;
    std::string format_;
    std::string words_;
};
