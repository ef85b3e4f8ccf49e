#pragma once

#include <algorithm>
#include <nnc/embed/table.hpp>
#include <nnc/pipeline/channel.hpp>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// What becomes of a phrase with a word that has no vector.
enum class Unknown { error, skip };

/// A composed vector for each distinct phrase, under its words joined by underscores.
template <Real T>
struct PhraseTable {
    EmbeddingTable<T> table;
    std::vector<std::string> skipped;
    std::vector<std::string> without_matrix;  ///< Those that got the composer's fallback.
    Channel<T> channel;                       ///< To save, for further phrases.
};

namespace detail {

/// The distinct phrases that have a vector for both words.
struct KnownPhrases {
    Vocabulary keys{};
    Compounds phrases{};
    std::vector<std::string> skipped{};

    template <Real T>
    KnownPhrases(const StoreRecord& record, const AnyStore<T>& store, const Compounds& asked, Unknown unknown) {
        const WordRules rules{record.keys, unknown == Unknown::error ? Missing::error : Missing::zeros};
        const auto found = rules.look_up(store, words_sought(record.spelled(asked, store), SourceKind::text));
        for (Index i = 0; i < std::ssize(asked); ++i) {
            std::string key = at(asked, i).phrase();
            if (!found.has(i) || !found.has(std::ssize(asked) + i)) {
                skipped.push_back(key);
                continue;
            }
            std::replace(key.begin(), key.end(), ' ', '_');
            const Index row = keys.add(key);
            if (row == std::ssize(phrases)) phrases.push_back(at(asked, i));
            require(at(phrases, row) == at(asked, i), "two phrases that divide differently would share the key ", key);
        }
        require(!phrases.empty(), "no phrase has a vector for both of its words");
    }
};

}  // namespace detail

/// Composes phrases by a saved composer. One that it learned from is an error, since it would only be recalled.
template <Real T>
PhraseTable<T> phrase_table(const Channel<T>& channel, const Source<T>& source, const Compounds& phrases,
                            Unknown unknown = Unknown::error) {
    channel.record.require_same(source);
    const detail::KnownPhrases known(channel.record, source.store, phrases, unknown);
    for (const Compound& phrase : known.phrases) {
        require(!channel.learned.contains(phrase), "the saved composer learned from the observed vector of ",
                in_quotes(phrase.phrase()), "; fit one for these phrases, which holds them out");
    }
    return {{known.keys, channel.features(known.phrases, source.store).dense()},
            known.skipped,
            channel.without_matrix(known.phrases),
            channel};
}

/// Composes phrases, each by a model that never saw it. A composer learns from the source's observed phrases. Where
/// over a fifth of those are asked for, they are held out in turns, and the channel that is returned has learned them
/// all.
///
///     const auto composed = nnc::Composition{.composer = "shrunk"}.compose<float>({"text", vectors}, phrases);
struct Composition {
    AnyComposer composer = "add";
    Scaling scaling{Scaling::none};  ///< Of the words and the observed phrases.
    Unknown unknown = Unknown::error;
    KeyRules keys{};
    Progress progress{};

    template <Real T>
    PhraseTable<T> compose(const Source<T>& source, const Compounds& phrases, std::string_view defaults = {}) const {
        constexpr Index most_turns = 5;
        const auto method = composer.get<T>(defaults);
        Channel<T> channel = Channel<T>::of(source, phrases, scaling, keys);
        const detail::KnownPhrases known(channel.record, source.store, phrases, unknown);
        Triples<T> all;
        if (method.learns) all = channel.triples(source, detail::learning_phrases(source, known.phrases, {}));
        const PhraseSet observed(all.pairs.compounds);
        std::vector<Index> seen;
        for (Index i = 0; i < std::ssize(known.phrases); ++i) {
            if (observed.contains(at(known.phrases, i))) seen.push_back(i);
        }
        const auto without = [&](const std::vector<Index>& rows) {
            const PhraseSet held_out(take(known.phrases, rows));
            std::vector<Index> kept;
            for (Index i = 0; i < all.size(); ++i) {
                if (!held_out.contains(at(all.pairs.compounds, i))) kept.push_back(i);
            }
            return all.take(kept);
        };
        const bool in_turns = seen.size() > 1 && most_turns * std::ssize(seen) > all.size();
        channel.learn(method, in_turns ? all : without(seen), progress);
        Matrix<T> vectors = channel.features(known.phrases, source.store).dense();
        std::vector<std::string> without_matrix = channel.without_matrix(known.phrases);
        for (const auto& fold :
             in_turns ? phrase_folds(take(known.phrases, seen), most_turns) : std::vector<PhraseFold>()) {
            const std::vector<Index> rows = take(seen, fold.held_out);
            const Compounds turn = take(known.phrases, rows);
            const Channel<T> blind{channel.record, channel.scaling, method.fit_with(without(rows), progress)};
            detail::set_rows(vectors, rows, blind.features(turn, source.store).dense());
            for (auto& phrase : blind.without_matrix(turn)) without_matrix.push_back(std::move(phrase));
        }
        return {{known.keys, std::move(vectors)}, known.skipped, std::move(without_matrix), std::move(channel)};
    }
};

}  // namespace nnc
