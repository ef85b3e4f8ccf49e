#pragma once

#include <algorithm>
#include <array>
#include <nnc/core/error.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/random.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/data/stratified.hpp>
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

/// What a Split or one fold of a KFold gives.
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

    /// The data must outlive it.
    Dealer(const Dataset& data, SplitKind kind) : relations_(data.relations) {
        Vocabulary keys;
        const auto key = [&](const std::string& word) { return keys.add(case_folded(word)); };
        rows_.reserve(as_size(data.size()));
        for (const Part* part : data.parts()) {
            require(part->compounds.size() == part->labels.size(), "a split needs one label for each compound");
            for (Index i = 0; i < part->size(); ++i) {
                const Compound& compound = at(part->compounds, i);
                const Index first = kind == SplitKind::random         ? key(compound.key())
                                    : kind == SplitKind::lexical_head ? key(compound.head)
                                                                      : key(compound.modifier);
                const Index second = kind == SplitKind::lexical_full ? key(compound.head) : first;
                rows_.push_back({&compound, at(part->labels, i), first, second});
            }
        }
        keys_.resize(as_size(keys.size()));
        for (const auto& [compound, label, a, b] : rows_) {
            if (a != b || ++at(keys_, a).alone == 1) units_.emplace_back(a, b);
            if (a != b) at(keys_, a).partners.push_back(b);
            if (a != b) at(keys_, b).partners.push_back(a);
        }
        for (Key& one : keys_) one.open = one.alone + std::ssize(one.partners);
        std::sort(units_.begin(), units_.end());
        units_.erase(std::unique(units_.begin(), units_.end()), units_.end());
    }

    /// Gives keys in random order to the part that is furthest below its share, until each has its share beside
    /// `rest`, the share of the rows that nobody holds.
    void deal(const std::vector<double>& shares, double rest, Seed seed) {
        held_.assign(shares.size(), 0);
        unheld_ = std::ssize(rows_);
        const auto fill = [&](Index part) { return static_cast<double>(at(held_, part)) / at(shares, part); };
        for (const Index unit : Random(seed).permutation(std::ssize(units_))) {
            Index part = 0;
            for (Index other = 1; other < std::ssize(shares); ++other) part = fill(other) < fill(part) ? other : part;
            if (rest > 0 && fill(part) * rest >= static_cast<double>(unheld_) - 1e-6) return;
            const auto [a, b] = at(units_, unit);
            const auto is_free = [&](Index key) { return owner(key) == nobody || owner(key) == part; };
            if (!is_free(a) || !is_free(b)) continue;
            give(a, part);
            give(b, part);
        }
    }

    /// The same, but with each relation spread over the parts by their shares.
    void deal_stratified(std::vector<double> shares, double rest, Seed seed) {
        std::vector<Labels> groups(keys_.size());
        for (const Row& row : rows_) {
            require(row.first == row.second, "a full lexical split cannot be stratified");
            at(groups, row.first).push_back(row.label);
        }
        const Index parts = std::ssize(shares);
        if (rest > 0) shares.push_back(rest);
        const std::vector<Index> owners = stratified_parts(groups, shares, seed);
        for (std::size_t key = 0; key < keys_.size(); ++key)
            keys_[key].owner = owners[key] < parts ? owners[key] : nobody;
    }

    /// The rows whose keys both have an owner that passes, in their first order.
    template <class Test>
    Part rows_where(const Test& passes) const {
        const auto chosen = [&](const Row& row) { return passes(owner(row.first)) && passes(owner(row.second)); };
        const auto count = as_size(std::count_if(rows_.begin(), rows_.end(), chosen));
        require_enough(count > 0, "the split leaves a part empty: ", rows_.size(),
                       " compounds are too few for it, or share too many words");
        Part part;
        part.compounds.reserve(count);
        part.labels.reserve(count);
        for (const Row& row : rows_) {
            if (!chosen(row)) continue;
            part.compounds.push_back(*row.compound);
            part.labels.push_back(row.label);
        }
        return part;
    }

    Part rows_of(Index part) const {
        return rows_where([&](Index holder) { return holder == part; });
    }

    SplitData result(Part train, Part val, Part test) const {
        const Index dropped = std::ssize(rows_) - train.size() - val.size() - test.size();
        return {{relations_, std::move(train), std::move(val), std::move(test)}, dropped};
    }

private:
    struct Row {
        const Compound* compound;
        Label label;
        Index first, second;  ///< Its keys.
    };

    struct Key {
        Index owner = nobody;
        Index alone = 0;                ///< Its rows that have no other key.
        std::vector<Index> partners{};  ///< The other key of each of the rest.
        Index open = 0;                 ///< Its rows of which no key has an owner.
    };

    Index owner(Index key) const { return at(keys_, key).owner; }

    void give(Index key, Index part) {
        Key& given = at(keys_, key);
        if (given.owner != nobody) return;
        given.owner = part;
        unheld_ -= given.open;
        at(held_, part) += given.alone;
        std::vector<Index> stranded;
        for (const Index partner : given.partners) {
            if (owner(partner) == part) ++at(held_, part);
            if (owner(partner) == nobody && --at(keys_, partner).open == 0) stranded.push_back(partner);
        }
        // These words have no row left to train on, so they follow this one and save a row from being dropped.
        for (const Index partner : stranded) give(partner, part);
    }

    Vocabulary relations_;
    std::vector<Row> rows_;
    std::vector<Key> keys_;
    std::vector<std::pair<Index, Index>> units_;  // The distinct pairs of keys that rows have.
    std::vector<Index> held_;                     // For each part, its rows.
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
    bool stratified = false;  ///< Gives each part its share of every relation, as nearly as whole words allow.

    SplitData apply(const Dataset& data) const {
        require(val >= 0 && test > 0 && val + test < 1, "a split needs a positive test share, a validation share of 0 ",
                "or more, and room left for training, but got ", test, " and ", val);
        detail::Dealer dealer(data, kind);
        const auto shares = val > 0 ? std::vector{test, val} : std::vector{test};
        stratified ? dealer.deal_stratified(shares, 1 - val - test, seed) : dealer.deal(shares, 1 - val - test, seed);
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
    bool stratified = false;  ///< Gives each part its share of every relation, as nearly as whole words allow.

    std::vector<SplitData> apply(const Dataset& data) const {
        const Index rows = data.size();
        require(folds >= 2 && folds <= rows, "cross-validation needs from 2 folds to one for each of the ", rows,
                " compounds, but got ", folds);
        detail::Dealer dealer(data, kind);
        const std::vector<double> shares(as_size(folds), 1);
        stratified ? dealer.deal_stratified(shares, 0, seed) : dealer.deal(shares, 0, seed);
        std::vector<SplitData> splits(as_size(folds));
        detail::parallel_each(folds, 100 * rows, [&](Index fold) {
            Part train = dealer.rows_where([&](Index owner) { return owner != fold; });
            at(splits, fold) = dealer.result(std::move(train), {}, dealer.rows_of(fold));
        });
        return splits;
    }
};

}  // namespace nnc
