#pragma once

#include <filesystem>
#include <nnc/lexicon/base_forms.hpp>
#include <string>
#include "program.hpp"

/// --base-forms, by which a word that has no vector is sought last.
class BaseFormOption {
public:
    explicit BaseFormOption(Program& program)
        : option_(program
                      .add_option("--base-forms,--lexicon",
                                  "A WordNet folder, or a table of form, lemma and class, to find knives as knife")
                      ->type_name("PATH")) {}

    /// None if the option was not given.
    nnc::BaseForms read() const {
        if (!*option_) return {};
        const std::string& path = option_->results().front();
        return std::filesystem::is_directory(path) ? nnc::base_forms_in(nnc::WordNet<>(path))
                                                   : nnc::base_forms_in(nnc::read_lexicon(path));
    }

private:
    CLI::Option* option_;
};
