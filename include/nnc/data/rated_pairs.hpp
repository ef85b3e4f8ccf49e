#pragma once

#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/data/table_reader.hpp>
#include <nnc/stats/sample.hpp>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// How alike people found two phrases.
struct RatedPair {
    Compound first{};    ///< The one that sorts first.
    Compound second{};   ///< The other.
    std::string type{};  ///< In lower case, such as "adjectivenouns"; may be empty.
    Sample ratings{};    ///< One from each person.
};

/// Each pair once, in the order of its first rating.
using RatedPairs = std::vector<RatedPair>;

/// Reads a rating a row, and gathers those of one pair. The columns are modifier1, head1, modifier2, head2, rating and
/// perhaps type, or those of Mitchell and Lapata (2010), whose "verbobjects" are turned round to put the verb first.
inline RatedPairs read_phrase_ratings(const std::filesystem::path& file, const TableOptions& options = {}) {
    Columns columns{column("modifier1", "s1lemma1"),         column("head1", "s1lemma2"),
                    column("modifier2", "s2lemma1"),         column("head2", "s2lemma2"),
                    column("rating", "score", "similarity"), optional_column("type")};
    columns[0].joined = {"phrase1", "compound1"};
    columns[2].joined = {"phrase2", "compound2"};
    TableReader table(file, columns, options);
    Vocabulary seen;
    RatedPairs pairs;
    while (table.next()) {
        const auto phrase = [&](Index first, bool turned) {
            return turned ? Compound{table.word(first + 1), table.word(first)} : table.compound(first);
        };
        const std::string type = detail::keyword(table[5]);
        RatedPair pair{phrase(0, type == "verbobjects"), phrase(2, type == "verbobjects"), type};
        if (pair.second < pair.first) std::swap(pair.first, pair.second);
        const Index id = seen.add(pair.first.key() + '\t' + pair.second.key() + '\t' + type);
        if (id == std::ssize(pairs)) pairs.push_back(std::move(pair));
        at(pairs, id).ratings.push_back(table.number(4));
    }
    require(!pairs.empty(), file.string(), " holds no ratings");
    return pairs;
}

}  // namespace nnc
