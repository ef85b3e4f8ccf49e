#pragma once

#include <cmath>
#include <cstdint>
#include <nnc/core/error.hpp>
#include <nnc/core/random.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/corpus/phrase_keys.hpp>
#include <nnc/detail/vector_product.hpp>
#include <nnc/embed/lookup.hpp>
#include <nnc/pipeline/source.hpp>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// What a model remembers of a store, so that it can tell it from any other: two numbers for each training word. The
/// same vectors pass in any format, order or subset that keeps those words, and when rounded to half precision.
struct StoreRecord {
    std::string name{};
    SourceKind kind = SourceKind::text;
    KeyRules keys{};
    Vocabulary words{};
    Vector<double> probe{};  ///< A random vector of the store's dimension.
    Matrix<double> marks{};  ///< Each word's length, which is -1 if it has no vector, and its product with `probe`.
    StoreFile file{};
    std::uint32_t version = 2;   ///< Of the model file that first held it, on which some rules of look-up depend.
    bool by_base_forms = false;  ///< Whether `keys` had base forms, which a model file cannot hold.

    /// The record, and the vectors of its words.
    template <Real T>
    static std::pair<StoreRecord, Matrix<T>> of(const Source<T>& source, const Compounds& training,
                                                const KeyRules& rules) {
        StoreRecord record{source.name, source.kind, rules, {}, Random(0).normal<double>(1, source.store.dimension())};
        record.file = source.file;
        record.file.kind = source.kind;
        record.by_base_forms = static_cast<bool>(rules.base_forms);
        for (const auto& word : words_sought(record.spelled(training, source.store), source.kind))
            record.words.add(word);
        Lookup<T> found = record.look_up_in(source.store);
        record.marks = record.marks_of(found);
        require_enough(found.coverage.found() > 0, "no ",
                       source.kind == SourceKind::contextual ? "training compound" : "constituent", " has a vector in ",
                       source.name, source.store.shown_keys());
        return {std::move(record), std::move(found.vectors)};
    }

    /// The compounds as the store spells them: in a space, the head of "property right" is right/n.
    template <Real T>
    Compounds spelled(Compounds compounds, const AnyStore<T>& store) const {
        if (version == 1 || !store.marks_classes()) return compounds;
        for (Compound& compound : compounds) {
            PhraseKeys found = phrase_keys(compound, store);
            compound = {std::move(found.modifier), std::move(found.head)};
        }
        return compounds;
    }

    /// Of the training words' vectors.
    double mean_length() const {
        double sum = 0, count = 0;
        for (Index i = 0; i < marks.rows(); ++i) {
            if (marks(i, 0) < 0) continue;
            sum += marks(i, 0);
            ++count;
        }
        return sum / count;
    }

    std::string description() const { return text(name_of(kind), " vectors ", in_quotes(name)); }

    template <Real T>
    void require_same(const Source<T>& source) const {
        const auto refuse = [&](const auto&... why) {
            fail(source.name, " is not the store that the model was trained with, the ", description(), ": ", why...);
        };
        require(!by_base_forms || keys.base_forms, "the model sought words by their base forms too; give it the same ",
                "WordNet or lexicon for them");
        if (source.kind != kind) refuse("it was given as ", name_of(source.kind), " vectors");
        if (source.store.dimension() != probe.size()) {
            refuse("it has ", source.store.dimension(), " dimensions, not ", probe.size());
        }
        const Matrix<double> found = marks_of(look_up_in(source.store.for_model_version(version)));
        for (Index i = 0; i < words.size(); ++i) {
            const double gap = std::hypot(found(i, 0) - marks(i, 0), found(i, 1) - marks(i, 1));
            if (gap <= 3e-3 * std::abs(marks(i, 0)) && (found(i, 0) < 0) == (marks(i, 0) < 0)) continue;
            refuse("it has ",
                   found(i, 0) < 0   ? "no"
                   : marks(i, 0) < 0 ? "a new"
                                     : "another",
                   " vector for ", in_quotes(words[i]));
        }
    }

    /// Gives a record that was loaded the base forms that it was made with. One made without them stays so.
    void restore(const BaseForms& forms) {
        if (by_base_forms) keys.base_forms = forms;
    }

    /// Adds the keys that `require_same` will seek, for a reader that keeps only some words.
    void add_keys(Vocabulary& kept) const {
        for (Index i = 0; i < words.size(); ++i) {
            for (const auto& key : keys.keys(words[i])) kept.add(key);
        }
    }

    void serialize(auto& archive) {
        archive(name, kind, keys.join_phrases, keys.fold_case, words, probe, marks);
        if (archive.version == 1) {
            version = 1;
            keys.unicode_variants = keys.skip_zeros = false;
            file.kind = kind;
        } else {
            archive(version, keys.unicode_variants, keys.skip_zeros, by_base_forms, file);
        }
        archive.check(
            kind <= SourceKind::contextual && file.kind == kind && marks.rows() == words.size() && marks.cols() == 2,
            "stores");
    }

private:
    template <Real T>
    Lookup<T> look_up_in(const AnyStore<T>& store) const {
        std::vector<std::string> sought(as_size(words.size()));
        for (Index i = 0; i < words.size(); ++i) at(sought, i) = words[i];
        return look_up(store, sought, keys);
    }

    template <Real T>
    Matrix<double> marks_of(const Lookup<T>& found) const {
        Matrix<double> result(found.size(), 2);
        for (Index i = 0; i < found.size(); ++i) {
            result(i, 0) = -1;
            result(i, 1) = 0;
            if (!found.has(i)) continue;
            const auto vector = view_row(found.vectors, at(found.rows, i));
            result(i, 0) = detail::precise_length(vector);
            result(i, 1) = vector.template cast<double>().dot(probe);
        }
        return result;
    }
};

}  // namespace nnc
