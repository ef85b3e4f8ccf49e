#pragma once

#include <algorithm>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/data/columns.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/data/table_reader.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// Compounds, each with a number such as how literal people found it.
struct RatedCompounds {
    Compounds compounds{};          ///< In the file's order, with any repeats.
    std::vector<double> ratings{};  ///< One for each compound.
};

/// How alike or related people found two words.
struct RatedWordPair {
    std::string first{};   ///< One word.
    std::string second{};  ///< The other.
    double rating = 0;     ///< On the file's own scale.
};

namespace detail {

/// Two words and a number from each row. If every word ends in a ukWaC word class, as "user-n" does, that is dropped.
inline RatedCompounds read_rated_words(const std::filesystem::path& file, Column first, Column second, Column rating,
                                       const TableOptions& options) {
    rating.averaged = true;
    RatedCompounds rated;
    for (TableReader table(file, {std::move(first), std::move(second), std::move(rating)}, options); table.next();) {
        rated.compounds.push_back(table.compound());
        rated.ratings.push_back(table.number(2));
    }
    require(!rated.ratings.empty(), file.string(), " holds no ratings");
    const auto has_class = [](std::string_view word) {
        return word.size() > 2 && (word.ends_with("-n") || word.ends_with("-j") || word.ends_with("-v"));
    };
    const auto both = [&](const Compound& pair) { return has_class(pair.modifier) && has_class(pair.head); };
    if (!std::all_of(rated.compounds.begin(), rated.compounds.end(), both)) return rated;
    for (auto& [modifier, head] : rated.compounds) {
        for (std::string* word : {&modifier, &head}) word->resize(word->size() - 2);
    }
    return rated;
}

}  // namespace detail

/// Reads a table of modifier, head and rating, such as the compositionality data of Reddy, Ramisch or Farahmand.
inline RatedCompounds read_compound_ratings(const std::filesystem::path& file, const TableOptions& options = {}) {
    return detail::read_rated_words(file, detail::modifier_column(), detail::head_column(),
                                    column("rating", "compositionality", "score"), options);
}

/// Reads a table of word1, word2 and rating, such as MEN or SimLex-999.
inline std::vector<RatedWordPair> read_word_pair_ratings(const std::filesystem::path& file,
                                                         const TableOptions& options = {}) {
    const RatedCompounds rated =
        detail::read_rated_words(file, column("word1", "word 1", "w1"), column("word2", "word 2", "w2"),
                                 column("rating", "similarity", "score", "simlex999"), options);
    std::vector<RatedWordPair> pairs;
    for (Index i = 0; i < std::ssize(rated.ratings); ++i) {
        pairs.push_back({at(rated.compounds, i).modifier, at(rated.compounds, i).head, at(rated.ratings, i)});
    }
    return pairs;
}

}  // namespace nnc
