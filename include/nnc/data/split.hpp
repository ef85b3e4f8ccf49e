#pragma once

#include <algorithm>
#include <array>
#include <nnc/core/error.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/random.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/data/dataset.hpp>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// What the parts of a split never share. Spellings that differ only in case count as one.
enum class SplitKind {
    random,        ///< A compound.
    lexical_full,  ///< A word, in either role. Compounds whose words fall in different parts are dropped.
    lexical_mod,   ///< A modifier.
    lexical_head,  ///< A head.
};

/// In the order of SplitKind.
inline constexpr std::array<std::string_view, 4> split_names{"random", "lexical_full", "lexical_mod", "lexical_head"};

struct SplitData {
    Dataset data{};
    Index dropped = 0;  ///< Rows in no part, which only a full lexical split has.
};

namespace detail {

/// Deals keys (compounds or words) to held-out parts. A row has two keys, equal unless the split is fully lexical,
/// and is in the part that holds both.
class Dealer {
public:
    static constexpr Index nobody = -1;

    Dealer(const Dataset& data, SplitKind kind) : relations_(data.relations), rows_{data.compounds()} {
        for (const Part* part : data.parts()) {
            require(part->compounds.size() == part->labels.size(), "a split needs one label for each compound");
            rows_.labels.insert(rows_.labels.end(), part->labels.begin(), part->labels.end());
        }
        Vocabulary keys;
        for (const auto& compound : rows_.compounds) {
            const auto key = [&](const std::string& word) { return keys.add(lower_case(word)); };
            const Index first = kind == SplitKind::random         ? key(compound.modifier + '\t' + compound.head)
                                : kind == SplitKind::lexical_head ? key(compound.head)
                                                                  : key(compound.modifier);
            keys_.emplace_back(first, kind == SplitKind::lexical_full ? key(compound.head) : first);
        }
        partners_.resize(as_size(keys.size()));
        for (const auto& [a, b] : keys_) {
            at(partners_, a).push_back(b);
            if (a != b) at(partners_, b).push_back(a);
        }
    }

    /// Gives keys in random order to the part that is furthest below its share, until each has its share beside
    /// `rest`, the share of the rows that nobody holds.
    void deal(const std::vector<double>& shares, double rest, Seed seed) {
        owners_.assign(partners_.size(), nobody);
        open_.clear();
        for (const auto& partners : partners_) open_.push_back(std::ssize(partners));
        held_.assign(shares.size(), 0);
        unheld_ = rows_.size();

        auto units = keys_;
        std::sort(units.begin(), units.end());
        units.erase(std::unique(units.begin(), units.end()), units.end());
        const auto fill = [&](Index part) { return static_cast<double>(at(held_, part)) / at(shares, part); };
        for (const Index unit : Random(seed).permutation(std::ssize(units))) {
            Index part = 0;
            for (Index other = 1; other < std::ssize(shares); ++other) part = fill(other) < fill(part) ? other : part;
            if (rest > 0 && fill(part) * rest >= static_cast<double>(unheld_) - 1e-6) return;
            const auto [a, b] = at(units, unit);
            const auto is_free = [&](Index key) { return at(owners_, key) == nobody || at(owners_, key) == part; };
            if (!is_free(a) || !is_free(b)) continue;
            give(a, part);
            give(b, part);
        }
    }

    /// The rows whose keys both have an owner that passes, in their first order.
    template <class Test>
    Part rows_where(const Test& passes) const {
        std::vector<Index> chosen;
        for (Index i = 0; i < rows_.size(); ++i) {
            const auto [a, b] = at(keys_, i);
            if (passes(at(owners_, a)) && passes(at(owners_, b))) chosen.push_back(i);
        }
        require(!chosen.empty(), "the split leaves a part empty: ", rows_.size(),
                " compounds are too few for it, or share too many words");
        return rows_.take(chosen);
    }

    Part rows_of(Index part) const {
        return rows_where([&](Index owner) { return owner == part; });
    }

    SplitData result(Part train, Part val, Part test) const {
        const Index dropped = rows_.size() - train.size() - val.size() - test.size();
        return {{relations_, std::move(train), std::move(val), std::move(test)}, dropped};
    }

private:
    void give(Index key, Index part) {
        if (at(owners_, key) != nobody) return;
        unheld_ -= at(open_, key);
        at(owners_, key) = part;
        std::vector<Index> stranded;
        for (const Index partner : at(partners_, key)) {
            if (at(owners_, partner) == part) ++at(held_, part);
            if (at(owners_, partner) == nobody && --at(open_, partner) == 0) stranded.push_back(partner);
        }
        // These words have no row left to train on, so they follow this one and save a row from being dropped.
        for (const Index partner : stranded) give(partner, part);
    }

    Vocabulary relations_;
    Part rows_;
    std::vector<std::pair<Index, Index>> keys_;  // For each row.
    std::vector<std::vector<Index>> partners_;   // For each key, the other key of each of its rows.
    std::vector<Index> owners_;                  // For each key.
    std::vector<Index> open_;                    // For each key, its rows of which no key has an owner.
    std::vector<Index> held_;                    // For each part, its rows.
    Index unheld_ = 0;
};

}  // namespace detail

/// Pools a dataset's rows and divides them afresh. The shares are of the rows kept, and are met as nearly as whole
/// words allow.
///
///     const auto [data, dropped] = nnc::Split{.kind = nnc::SplitKind::lexical_head}.apply(labelled);
struct Split {
    SplitKind kind = SplitKind::random;
    double val = 0.05;
    double test = 0.2;
    Seed seed = 0;

    SplitData apply(const Dataset& data) const {
        require(val >= 0 && test > 0 && val + test < 1, "a split needs a positive test share, a validation share of 0 ",
                "or more, and room left for training, but got ", test, " and ", val);
        detail::Dealer dealer(data, kind);
        dealer.deal(val > 0 ? std::vector{test, val} : std::vector{test}, 1 - val - test, seed);
        return dealer.result(dealer.rows_of(detail::Dealer::nobody), val > 0 ? dealer.rows_of(1) : Part{},
                             dealer.rows_of(0));
    }
};

/// Cross-validation: a train and a test part for each fold. Every row is tested once, or in a full lexical split at
/// most once.
struct KFold {
    SplitKind kind = SplitKind::random;
    Index folds = 5;
    Seed seed = 0;

    std::vector<SplitData> apply(const Dataset& data) const {
        const Index rows = data.train.size() + data.val.size() + data.test.size();
        require(folds >= 2 && folds <= rows, "cross-validation needs from 2 folds to one for each of the ", rows,
                " compounds, but got ", folds);
        detail::Dealer dealer(data, kind);
        dealer.deal(std::vector<double>(as_size(folds), 1), 0, seed);
        std::vector<SplitData> splits(as_size(folds));
        parallel_each(folds, 100 * rows, [&](Index fold) {
            Part train = dealer.rows_where([&](Index owner) { return owner != fold; });
            at(splits, fold) = dealer.result(std::move(train), {}, dealer.rows_of(fold));
        });
        return splits;
    }
};

}  // namespace nnc
