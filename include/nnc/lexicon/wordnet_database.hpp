#pragma once

#include <cstdint>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/lexicon/wordnet_index.hpp>
#include <nnc/lexicon/wordnet_synsets.hpp>

namespace nnc::detail {

/// The parts of a WordNet 3 database that the store needs.
struct WordNetDatabase {
    WordNetIndex nouns, verbs, adjectives;
    WordNetSynsets noun_synsets, verb_synsets;

    explicit WordNetDatabase(const std::filesystem::path& folder) {
        std::error_code ignored;
        require(std::filesystem::exists(folder / "data.noun", ignored), folder.string(),
                " is not a WordNet database folder, which holds data.noun and index.noun",
                std::filesystem::exists(folder / "dict/data.noun", ignored) ? "; name its dict folder" : "");
        parallel_for(2, [&](Index half) { half == 0 ? read_synsets(folder) : read_indexes(folder); });

        // Every synset that a lookup can reach is sought now, so that a broken database fails here and not later.
        for (const auto& senses : nouns.senses()) {
            for (const std::uint32_t offset : senses) noun_synsets[offset];
        }
        for (const WordNetSynsets* synsets : {&noun_synsets, &verb_synsets}) {
            for (const auto& synset : synsets->all()) {
                for (const std::uint32_t offset : synset.hypernyms) (*synsets)[offset];
                for (const std::uint32_t offset : synset.verbs) verb_synsets[offset];
            }
        }
    }

private:
    void read_synsets(const std::filesystem::path& folder) {
        noun_synsets = WordNetSynsets(folder / "data.noun");
        verb_synsets = WordNetSynsets(folder / "data.verb");
    }

    // The regular endings are those of morphy(7WN).
    void read_indexes(const std::filesystem::path& folder) {
        nouns = {folder,
                 "noun",
                 {{"s", ""},
                  {"ses", "s"},
                  {"xes", "x"},
                  {"zes", "z"},
                  {"ches", "ch"},
                  {"shes", "sh"},
                  {"men", "man"},
                  {"ies", "y"}}};
        verbs = {
            folder, "verb", {{"s", ""}, {"ies", "y"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}}};
        adjectives = {folder, "adj", {{"er", ""}, {"est", ""}, {"er", "e"}, {"est", "e"}}};
    }
};

}  // namespace nnc::detail
