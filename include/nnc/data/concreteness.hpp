#pragma once

#include <filesystem>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/table_reader.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace nnc {

/// A number for each word.
struct WordRatings {
    Vocabulary words{};            ///< Each once.
    std::vector<double> values{};  ///< One for each word.

    /// Under the word's own spelling, or else in lower case.
    std::optional<double> find(std::string_view word) const {
        auto id = words.find(word);
        if (!id) id = words.find(lower_case(word));
        return id ? std::optional(at(values, *id)) : std::nullopt;
    }
};

/// Reads the file of Brysbaert, Warriner and Kuperman (2014), or any table of word and rating.
inline WordRatings read_concreteness(const std::filesystem::path& file, const TableOptions& options = {}) {
    WordRatings ratings;
    for (TableReader table(file, {column("word"), column("rating", "conc.m", "concreteness")}, options);
         table.next();) {
        const double value = table.number(1);
        const Index id = ratings.words.add(table.word(0));
        if (id == std::ssize(ratings.values)) ratings.values.push_back(value);
        if (at(ratings.values, id) != value) table.fail(in_quotes(table[0]), " already has another rating");
    }
    require(!ratings.values.empty(), file.string(), " holds no ratings");
    return ratings;
}

}  // namespace nnc
