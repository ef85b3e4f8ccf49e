#pragma once

#include <array>
#include <concepts>
#include <nnc/core/labels.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace nnc {

/// Compounds, each with its relation.
struct Part {
    Compounds compounds{};  ///< One for each row.
    Labels labels{};        ///< One for each row.

    /// The number of rows.
    Index size() const { return std::ssize(compounds); }
    /// Whether it has no rows.
    bool empty() const { return compounds.empty(); }
    /// The rows at these positions, which may repeat.
    Part take(std::span<const Index> rows) const { return {nnc::take(compounds, rows), nnc::take(labels, rows)}; }

    /// Adds rows whose labels number the same relations.
    void append(const Part& more) {
        compounds.insert(compounds.end(), more.compounds.begin(), more.compounds.end());
        labels.insert(labels.end(), more.labels.begin(), more.labels.end());
    }
};

/// Three parts whose labels number one table of relations. Any part may be empty.
struct Dataset {
    Vocabulary relations{};  ///< The name of each label.
    Part train{};            ///< To fit a model on.
    Part val{};              ///< To choose settings on.
    Part test{};             ///< To score on.

    /// Train, val and test.
    std::array<const Part*, 3> parts() const { return {&train, &val, &test}; }
    /// The rows of all three parts.
    Index size() const { return train.size() + val.size() + test.size(); }

    /// The compounds of train, val and test, in that order.
    Compounds compounds() const { return pooled().train.compounds; }

    /// The rows for which `keep(compound, relation)` holds. Labels keep their numbers.
    template <std::predicate<const Compound&, std::string_view> Keep>
    Dataset filter(const Keep& keep) const {
        const auto kept = [&](const Part& part) {
            std::vector<Index> rows;
            for (Index i = 0; i < part.size(); ++i) {
                if (keep(at(part.compounds, i), relations[at(part.labels, i)])) rows.push_back(i);
            }
            return part.take(rows);
        };
        return {relations, kept(train), kept(val), kept(test)};
    }

    /// The compounds of val and test.
    Compounds held_out() const {
        Part both = val;
        both.append(test);
        return both.compounds;
    }

    /// All the rows as a training part.
    Dataset pooled() const {
        Dataset all{relations};
        for (const Part* part : parts()) all.train.append(*part);
        return all;
    }
};

/// Throws if the label is not one of theirs.
inline std::string_view relation_name(const Vocabulary& relations, Label label) {
    require(label >= 0 && label < relations.size(), "the label ", label, " is not among the relations");
    return relations[label];
}

/// The compounds of several data sets, such as the folds of one, each once.
inline Compounds compounds_of(const std::vector<Dataset>& datasets) {
    Vocabulary seen;
    Compounds all;
    for (const Dataset& data : datasets) {
        for (const Compound& compound : data.compounds()) {
            if (seen.add(compound.key()) == std::ssize(all)) all.push_back(compound);
        }
    }
    return all;
}

}  // namespace nnc
