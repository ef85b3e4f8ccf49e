#pragma once

#include <cstddef>
#include <map>
#include <nnc/core/vocabulary.hpp>
#include <nnc/io/vectors.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>
#include "program.hpp"

inline nnc::EmbeddingTable<float> read_and_warn(const Program& program, const std::filesystem::path& path,
                                                const nnc::ReadOptions& options) {
    auto table = nnc::read_store<float>(path, options);
    if (const auto likely = nnc::suggest_key_pattern(table.words())) {
        program.warn(nnc::text("warning: most keys of ", path.string(),
                               " have a tag or a path; to seek plain words, give ",
                               "its key pattern, as in --vectors-keys '", *likely, "'"));
    }
    if (table.repeats() > 0) {
        program.warn(nnc::text("warning: ", path.string(), " has ", table.repeats(),
                               table.repeats() == 1 ? " repeated word" : " repeated words",
                               "; the first vector of a word is used"));
    }
    return table;
}

struct VectorFlags {
    bool repeated = false;
    std::string words_option{};  ///< By default --NAME-words.
};

/// The options that name vector files: --NAME, and after each its own --NAME-format, --NAME-words and --NAME-keys.
class VectorOptions {
public:
    explicit VectorOptions(Program& program, const std::string& name = "vectors",
                           const std::string& purpose = "Word vectors", const VectorFlags& flags = {})
        : program_(&program) {
        const auto add = [&](const std::string& flag, const std::string& help) {
            auto* added = program.add_option(flag, help)->type_name("FILE");
            return flags.repeated ? added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll) : added;
        };
        const std::string flag = "--" + name;
        option = add(flag, purpose + ": word2vec, GloVe, .npy or JSON, gzipped or not" +
                               (flags.repeated ? "; may be repeated" : ""));
        format_ = add(flag + "-format", "The format of " + flag + " (default: told from its content)")
                      ->type_name("TEXT")
                      ->check(CLI::IsMember(formats()))
                      ->needs(option);
        words_ = add(flags.words_option.empty() ? flag + "-words" : flags.words_option,
                     "The word list of a .npy file (default: NAME.words.txt beside it)")
                     ->needs(option);
        keys_ = add(flag + "-keys", "Read only the keys of " + flag + " that fit, such as {}_NOUN or /c/en/{}")
                    ->type_name("PATTERN")
                    ->needs(option);
    }

    std::size_t count() const { return option->count(); }
    bool given() const { return count() > 0; }
    const std::string& path(std::size_t file = 0) const { return option->results().at(file); }

    nnc::ReadOptions options(std::size_t file = 0) const {
        nnc::require(given(), option->get_name(), " is required (see --help)");
        const std::string format = value_for(format_, file);
        return {.format = format.empty() ? nnc::VectorFormat::automatic : formats().at(format),
                .words = value_for(words_, file),
                .key_pattern = value_for(keys_, file)};
    }

    /// All of the file, or only the words to keep.
    nnc::EmbeddingTable<float> read(std::optional<nnc::Vocabulary> keep = std::nullopt, std::size_t file = 0) const {
        nnc::ReadOptions how = options(file);
        how.keep = std::move(keep);
        return read_and_warn(*program_, path(file), how);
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

    /// What the detail option says of one file. With a single file, it may stand anywhere.
    std::string value_for(const CLI::Option* detail, std::size_t file) const {
        std::vector<std::string> values(count() == 1 ? 1 : 0);
        auto next = detail->results().begin();
        for (const CLI::Option* parsed : program_->parse_order()) {
            if (parsed == option && count() > 1) values.emplace_back();
            if (parsed != detail) continue;
            nnc::require(!values.empty() && values.back().empty(), "each ", detail->get_name(), " must follow its own ",
                         option->get_name());
            values.back() = *next++;
        }
        return values.at(file);
    }

    const Program* program_;
    CLI::Option* format_;
    CLI::Option* words_;
    CLI::Option* keys_;
};

/// --images and --image-words.
inline VectorOptions image_options(Program& program) {
    return VectorOptions(program, "images", "Image vectors", {.repeated = true, .words_option = "--image-words"});
}
