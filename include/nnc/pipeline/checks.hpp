#pragma once

// What `evaluate` asks of the data and the stores before it believes a score.

#include <algorithm>
#include <nnc/core/unicode.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/embed/lookup.hpp>
#include <nnc/pipeline/source.hpp>
#include <string>
#include <vector>

namespace nnc {

/// Rows that `evaluate` set aside, since their compound was in another part too.
struct Overlap {
    Index train_in_test = 0, val_in_test = 0, val_in_train = 0;

    /// A sentence for each that is not 0.
    std::vector<std::string> notes() const {
        std::vector<std::string> all;
        const auto add = [&](Index count, const char* part, const char* other) {
            if (count == 0) return;
            all.push_back(
                text(count, ' ', part, " rows were left out, since their compounds are in the ", other, " part too."));
        };
        add(train_in_test, "training", "test");
        add(val_in_test, "validation", "test");
        add(val_in_train, "validation", "training");
        return all;
    }
};

/// How the words of one role fared in one store.
struct StoreUse {
    std::string name;
    std::string role;
    Coverage coverage;
};

namespace detail {

inline Vocabulary compound_keys(const Compounds& compounds) {
    Vocabulary keys;
    for (const Compound& compound : compounds) keys.add(case_folded(compound.key()));
    return keys;
}

inline Part without(const Part& part, const Vocabulary& compounds) {
    std::vector<Index> kept;
    for (Index i = 0; i < part.size(); ++i) {
        if (!compounds.contains(case_folded(at(part.compounds, i).key()))) kept.push_back(i);
    }
    return part.take(kept);
}

/// The data with no compound in two parts. The test part stays whole, so that systems remain comparable on it.
inline Dataset separated(const Dataset& data, Overlap& overlap) {
    const Vocabulary tested = compound_keys(data.test.compounds), trained = compound_keys(data.train.compounds);
    Index copied = 0;
    for (Index i = 0; i < tested.size(); ++i) copied += trained.contains(tested[i]) ? 1 : 0;
    require(2 * copied <= tested.size(), copied, " of the ", tested.size(),
            " test compounds are in the training part too; a test part must be held out");
    const Part val = without(data.val, tested);
    Dataset apart{data.relations, copied > 0 ? without(data.train, tested) : data.train, without(val, trained),
                  data.test};
    overlap.train_in_test += data.train.size() - apart.train.size();
    overlap.val_in_test += data.val.size() - val.size();
    overlap.val_in_train += val.size() - apart.val.size();
    return apart;
}

/// Labels spelled one way in training and another in the test would score 0 for every system. Empty if some agree.
inline std::string label_mismatch(const std::vector<Dataset>& folds) {
    for (const Dataset& data : folds) {
        const Labels known = distinct(data.train.labels), tested = distinct(data.test.labels);
        if (std::find_first_of(tested.begin(), tested.end(), known.begin(), known.end()) != tested.end()) return {};
    }
    const Dataset& data = folds.front();
    if (data.train.empty() || data.test.empty()) return {};
    return text("no test label occurs in training: the test part has ",
                in_quotes(relation_name(data.relations, data.test.labels.front())), ", and the training part ",
                in_quotes(relation_name(data.relations, data.train.labels.front())));
}

/// Text vectors for under a tenth of the words are a mismatch of language or spelling. Images may be that rare.
template <Real T>
void require_coverage(const Source<T>& source, const Compounds& compounds, const KeyRules& rules, const char* part) {
    if (source.kind == SourceKind::image || compounds.empty()) return;
    // An even sample of the rows tells that much.
    Compounds sample;
    for (std::size_t i = 0; i < compounds.size(); i += 1 + compounds.size() / 1000) sample.push_back(compounds[i]);
    const auto coverage_of = [&](const Compounds& some) {
        return look_up(source.store, words_sought(some, source.kind), rules).coverage;
    };
    const auto is_enough = [](const Coverage& found) { return 10 * found.found() >= found.words(); };
    if (is_enough(coverage_of(sample))) return;
    Coverage found = coverage_of(compounds);
    if (is_enough(found)) return;
    const Index sought = found.words();
    found.missing.insert(found.missing.end(), found.guessed.begin(), found.guessed.end());
    for (std::string& word : found.missing) word = in_quotes(word);
    throw TooLittleData(text(source.name, " has vectors for only ", found.found(), " of the ", sought, ' ', part,
                             source.kind == SourceKind::contextual ? " compounds" : " words", ": it lacks ",
                             some_of(found.missing, 3), source.store.shown_keys(),
                             "; are the vectors for this language and spelling?"));
}

}  // namespace detail

/// How the compounds' modifiers and heads, or for contextual vectors the whole compounds, fare in each store.
template <Real T>
std::vector<StoreUse> coverage_of(const Sources<T>& sources, const Compounds& compounds, const KeyRules& rules = {}) {
    std::vector<StoreUse> uses;
    for (const Source<T>& source : sources) {
        const auto add = [&](const char* role, const std::vector<std::string>& words) {
            uses.push_back({source.name, role, look_up(source.store, words, rules).coverage});
        };
        if (source.kind == SourceKind::contextual) {
            add("compounds", phrases(compounds));
        } else {
            add("modifiers", constituents(compounds, &Compound::modifier));
            add("heads", constituents(compounds, &Compound::head));
        }
    }
    return uses;
}

}  // namespace nnc
