#pragma once

#include <algorithm>
#include <nnc/embed/table.hpp>
#include <nnc/pipeline/channel.hpp>
#include <string>
#include <vector>

namespace nnc {

/// What becomes of a phrase with a word that has no vector.
enum class Unknown { error, skip };

/// What `phrase_table` gives.
template <Real T>
struct PhraseTable {
    EmbeddingTable<T> table;
    std::vector<std::string> skipped;
    std::vector<std::string> without_matrix;  ///< Those that got the composer's fallback.
};

/// A composed vector for each distinct phrase, under its words joined by underscores.
template <Real T>
PhraseTable<T> phrase_table(const Channel<T>& channel, const Source<T>& source, const Compounds& phrases,
                            Unknown unknown = Unknown::error) {
    channel.record.require_same(source);
    const Index count = std::ssize(phrases);
    const WordRules rules{channel.record.keys, unknown == Unknown::error ? Missing::error : Missing::zeros};
    const auto found = rules.look_up(source.store, words_sought(phrases, SourceKind::text));
    Vocabulary keys;
    Compounds kept;
    std::vector<std::string> skipped;
    for (Index i = 0; i < count; ++i) {
        const Compound& phrase = at(phrases, i);
        std::string key = phrase.phrase();
        if (!found.has(i) || !found.has(count + i)) {
            skipped.push_back(key);
            continue;
        }
        std::replace(key.begin(), key.end(), ' ', '_');
        const Index row = keys.add(key);
        if (row == std::ssize(kept)) kept.push_back(phrase);
        if (at(kept, row) != phrase) fail("two phrases that divide differently would share the key ", in_quotes(key));
    }
    require(!kept.empty(), "no phrase has a vector for both of its words");
    return {{std::move(keys), channel.features(kept, source.store).dense()}, skipped, channel.without_matrix(kept)};
}

}  // namespace nnc
