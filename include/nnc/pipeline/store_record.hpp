#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/core/error.hpp>
#include <nnc/core/random.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/embed/lookup.hpp>
#include <nnc/pipeline/source.hpp>
#include <string>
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

    template <Real T>
    static StoreRecord of(const Source<T>& source, const Compounds& training, const KeyRules& rules) {
        StoreRecord record{source.name, source.kind, rules, {}, Random(0).normal<double>(1, source.store.dimension())};
        for (const auto& word : words_sought(training, source.kind)) record.words.add(word);
        record.marks = record.marks_in(source.store);
        require((record.marks.col(0).array() >= 0).any(), "no ",
                source.kind == SourceKind::contextual ? "training compound" : "constituent", " has a vector in ",
                source.name);
        return record;
    }

    std::string description() const { return text(name_of(kind), " vectors ", in_quotes(name)); }

    template <Real T>
    void require_same(const Source<T>& source) const {
        const auto refuse = [&](const auto&... why) {
            fail(source.name, " is not the store that the model was trained with, the ", description(), ": ", why...);
        };
        if (source.kind != kind) refuse("it was given as ", name_of(source.kind), " vectors");
        if (source.store.dimension() != probe.size()) {
            refuse("it has ", source.store.dimension(), " dimensions, not ", probe.size());
        }
        const Matrix<double> found = marks_in(source.store);
        for (Index i = 0; i < words.size(); ++i) {
            if ((found.row(i) - marks.row(i)).norm() <= 3e-3 * std::abs(marks(i, 0)) &&
                (found(i, 0) < 0) == (marks(i, 0) < 0))
                continue;
            refuse("it has ",
                   found(i, 0) < 0   ? "no"
                   : marks(i, 0) < 0 ? "a new"
                                     : "another",
                   " vector for ", in_quotes(words[i]));
        }
    }

    /// Adds the keys that `require_same` will seek, for a reader that keeps only some words.
    void add_keys(Vocabulary& kept) const {
        for (Index i = 0; i < words.size(); ++i) {
            for (const auto& key : keys.keys(words[i])) kept.add(key);
        }
    }

private:
    template <Real T>
    Matrix<double> marks_in(const AnyStore<T>& store) const {
        Matrix<double> found(words.size(), 2);
        for (Index i = 0; i < words.size(); ++i) {
            const auto hit = look_up(store, {std::string(words[i])}, keys);
            if (hit.has(0)) {
                const Vector<double> vector = hit.vectors.template cast<double>();
                found.row(i) << vector.norm(), vector.dot(probe);
            } else {
                found.row(i) << -1, 0;
            }
        }
        return found;
    }
};

}  // namespace nnc
