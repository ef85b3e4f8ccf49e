#pragma once

#include <algorithm>
#include <nnc/embed/table.hpp>
#include <nnc/pipeline/channel.hpp>
#include <optional>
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
    if (const auto seen = channel.learned.positions_in(known.phrases); !seen.empty()) {
        fail("the saved composer learned from the observed vector of ", in_quotes(at(known.phrases, seen[0]).phrase()),
             "; fit a composer for these phrases, or save one that was given other phrases to train on");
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
    /// Of the words and the observed phrases. By default a composer that learns gets them at length 1, since the
    /// longest would otherwise decide its fit, and any other as they are.
    std::optional<Scaling> scaling{};
    Unknown unknown = Unknown::error;
    KeyRules keys{};
    Progress progress{};

    template <Real T>
    PhraseTable<T> compose(const Source<T>& source, const Compounds& phrases, std::string_view defaults = {}) const {
        const auto method = composer.get<T>(defaults);
        Channel<T> channel = Channel<T>::of(
            source, phrases, scaling.value_or(Scaling{method.learns ? Scaling::unit : Scaling::none}), keys);
        const detail::KnownPhrases known(channel.record, source.store, phrases, unknown);
        Triples<T> all;
        if (method.learns) all = channel.triples(source, detail::learning_phrases(source, known.phrases, {}));
        const Index seen = std::ssize(PhraseSet(all.pairs.compounds).positions_in(known.phrases));
        if (seen > 0 && 5 * seen <= all.size()) all = detail::without(all, known.phrases);
        channel.learn(method, all, progress);
        Matrix<T> vectors = channel.features(known.phrases, source.store).dense();
        Vocabulary fallen_back;
        for (const auto& phrase : channel.without_matrix(known.phrases)) fallen_back.add(phrase);
        channel.in_turns(method, all, known.phrases, progress,
                         [&](const std::vector<Index>& rows, const Channel<T>& blind) {
                             const Compounds turn = take(known.phrases, rows);
                             detail::set_rows(vectors, rows, blind.features(turn, source.store).dense());
                             for (const auto& phrase : blind.without_matrix(turn)) fallen_back.add(phrase);
                         });
        std::vector<std::string> without_matrix;
        for (Index i = 0; i < fallen_back.size(); ++i) without_matrix.emplace_back(fallen_back[i]);
        return {{known.keys, std::move(vectors)}, known.skipped, std::move(without_matrix), std::move(channel)};
    }
};

}  // namespace nnc
