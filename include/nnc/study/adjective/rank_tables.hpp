#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <nnc/core/labels.hpp>
#include <nnc/core/random.hpp>
#include <nnc/eval/clustered.hpp>
#include <nnc/report/plots.hpp>
#include <nnc/report/report.hpp>
#include <nnc/report/table.hpp>
#include <nnc/stats/corrections.hpp>
#include <nnc/stats/correlation.hpp>
#include <nnc/stats/wilcoxon.hpp>
#include <nnc/study/adjective/ranks.hpp>
#include <numeric>
#include <string>
#include <vector>

namespace nnc::detail {

/// The tables and figures of study 2.
template <Real T>
class RankTables {
public:
    RankTables(const AdjectiveData<T>& data, const AdjectiveSettings& settings)
        : data_(data), settings_(settings), results_(rank_methods(data, settings)) {}

    std::vector<Section> sections() const {
        Section frequency{"Study 2: by adjective and by frequency", {}, {by_adjective()}};
        if (data_.counted()) {
            frequency.tables.push_back(frequency_correlations());
            frequency.figures.push_back(frequency_plot());
        } else {
            frequency.paragraphs.emplace_back("Correlations with frequency are left out: a vector file has no counts.");
        }
        Section better{"Study 2: which method is better", {}, {comparisons(first_)}};
        if (last_ != first_) better.tables.push_back(comparisons(last_));
        return {{"Study 2: predicting unseen phrases", method_notes(), {quartiles(), published()}, {box_plot()}},
                std::move(better),
                std::move(frequency),
                {"Study 2: the best and worst cases for " + first_,
                 {"The nearest neighbours of the observed and of the predicted vector, other than the phrase itself."},
                 {cases("similar", "Similar: phrases with the lowest ranks", 1),
                  cases("dissimilar", "Dissimilar: phrases with the highest ranks", -1)}}};
    }

    Table phrase_ranks() const {
        Table table{"phrase_ranks", "The rank of each phrase", {"adjective", "noun"}};
        for (const auto& method : results_.methods) table.columns.push_back(method.name);
        for (Index i = 0; i < data_.test.size(); ++i) {
            std::vector<Cell> row{compound(i).modifier, compound(i).head};
            for (const auto& method : results_.methods) row.push_back(rank_cell(at(method.ranks, i)));
            table.add(std::move(row));
        }
        return table;
    }

private:
    const Compound& compound(Index i) const { return at(data_.test.pairs.compounds, i); }

    /// A quartile falls on a rank, or a quarter, a half or three quarters of the way to the next.
    static Cell rank_cell(double rank) {
        return number_cell(rank, rank == std::floor(rank) ? 0 : 2 * rank == std::floor(2 * rank) ? 1 : 2);
    }

    std::vector<std::string> method_notes() const {
        return {
            text("All ", data_.table().size(),
                 " items are ordered by cosine with the predicted vector, and the rank is the "
                 "place of the observed phrase, which loses every tie. Predictions are by ",
                 settings_.folds > 0 ? text(settings_.folds, "-fold cross-validation.") : "leave-one-out."),
            text("alm: a matrix for each adjective, by PLS with up to ", settings_.components,
                 " components. ridge: the same by ridge regression. slm: one PLS map for all, learned from up to ",
                 settings_.slm_phrases, " phrases, ", results_.slm_others,
                 " of them from outside the test set and any others from other folds. fulladd: one ridge map for all. "
                 "shared: the same, shrunk toward the noun rather than toward zero. shrunk: shared plus a ridge matrix "
                 "for each adjective. add, wadd: the sum, plain and with learned "
                 "weights. dilation: the noun stretched along the adjective. noun, adj: that word alone. mult: the "
                 "product",
                 data_.unreduced() ? " in the unreduced space, and mult-svd in the reduced one." : ".")};
    }

    Table quartiles() const {
        Table table{"ranks", "Quartiles of the observed phrase's rank", {"method", "q1", "median", "q3"}};
        table.note = text("Lower is better. ", settings_.rank_cap, " means that or more.");
        for (const auto& method : results_.methods) {
            const Sample q = quantiles(method.ranks, {0.25, 0.5, 0.75});
            table.add({method.name, rank_cell(q[0]), rank_cell(q[1]), rank_cell(q[2])});
        }
        return table;
    }

    static Table published() {
        Table table{"published_ranks", "Published", {"method", "q1", "median", "q3"}};
        table.note = "26,440 phrases among 41,000 items, from 2.8 billion tokens. 1000 means that or more.";
        const auto add = [&](const char* name, Index q1, Index median) {
            table.add({name, count_cell(q1), count_cell(median), count_cell(paper_rank_cap)});
        };
        add("alm", 17, 170);
        add("add", 27, 257);
        add("noun", 72, 448);
        add("mult", 279, paper_rank_cap);
        add("slm", 629, paper_rank_cap);
        add("adj", paper_rank_cap, paper_rank_cap);
        return table;
    }

    Figure box_plot() const {
        BoxPlot plot{{"rank of the observed phrase", true}};
        for (const auto& method : results_.methods) plot.series.push_back({method.name, method.ranks});
        return {"rank_boxes", "Ranks: quartiles, with whiskers to the 5th and 95th percentiles", to_svg(plot)};
    }

    Table comparisons(const std::string& name) const {
        std::string stem = lower_case(name);
        std::replace_if(
            stem.begin(), stem.end(), [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, '_');
        Table table{"wilcoxon_" + stem,
                    name + " against each other method",
                    {"against", "wins", "losses", "better", "Wilcoxon p", "p", "p (Holm)"}};
        const Sample& own = results_.of(name);
        Sample p;
        for (const auto& other : results_.methods) {
            if (other.name == name) continue;
            const auto count = [&](auto order) {
                return std::inner_product(own.begin(), own.end(), other.ranks.begin(), Index{0}, std::plus{}, order);
            };
            const Index wins = count(std::less{}), losses = count(std::greater{});
            p.push_back(ClusteredTest{}.ranks(data_.test.pairs.compounds, own, other.ranks).p);
            table.add({other.name,
                       count_cell(wins),
                       count_cell(losses),
                       wins == losses  ? ""
                       : wins > losses ? name
                                       : other.name,
                       p_cell(wilcoxon(own, other.ranks).p),
                       p_cell(p.back()),
                       {}});
        }
        p = holm(p);
        for (std::size_t i = 0; i < p.size(); ++i) {
            table.rows[i].back() = p_cell(p[i]);
            table.rows[i].back().starred = p[i] < 0.05;
        }
        table.note =
            text("Two-sided, on ", own.size(), " phrases. p is of wins against losses, with phrases that share ",
                 "an adjective or a noun taken as dependent; Wilcoxon's test, the paper's, takes them as independent. ",
                 "Holm's correction is for these ", p.size(), " tests, and a star marks p < 0.05.");
        return table;
    }

    Sample medians(const Sample& ranks) const {
        Sample each;
        for (const auto& rows : data_.groups.rows) each.push_back(quantile(take(ranks, rows), 0.5));
        return each;
    }

    Sample adjective_frequencies() const {
        Sample each;
        for (Index group = 0; group < data_.groups.size(); ++group)
            each.push_back(data_.frequency(data_.adjective_row(group)));
        return each;
    }

    Table by_adjective() const {
        Table table{"adjectives", "Median rank for each adjective", {"adjective", "phrases"}};
        table.note = "Published for alm: new 34, great 79, American 82, large 82, different 97.";
        for (Index group = 0; group < data_.groups.size(); ++group) {
            table.add({data_.groups.modifiers[group], count_cell(std::ssize(at(data_.groups.rows, group)))});
        }
        const auto add_column = [&](const std::string& name, const Sample& values) {
            table.columns.emplace_back(name);
            for (std::size_t i = 0; i < values.size(); ++i) table.rows[i].push_back(rank_cell(values[i]));
        };
        if (data_.counted()) add_column("frequency", adjective_frequencies());
        const Vocabulary shown{first_, "add", "fulladd", last_};
        for (const auto& [name, ranks] : results_.methods) {
            if (shown.contains(name)) add_column(name, medians(ranks));
        }
        return table;
    }

    Table frequency_correlations() const {
        Table table{"frequency",
                    "Spearman's rho between rank and frequency",
                    {"method", "adjective rho", "adjective p", "phrase rho", "phrase p"}};
        table.note = text("Of each of ", data_.groups.size(), " adjectives with its median rank, and of each of ",
                          data_.test.size(), " phrases with its rank. The paper finds both negative for alm.");
        Sample phrases;
        for (const PhraseRows& rows : data_.rows) phrases.push_back(data_.frequency(rows.phrase));
        const auto rho = [](const Sample& x, const Sample& y) { return x.size() < 3 ? Correlation{} : spearman(x, y); };
        for (const auto& method : results_.methods) {
            const Correlation adjective = rho(adjective_frequencies(), medians(method.ranks)),
                              phrase = ClusteredTest{}.spearman(data_.test.pairs.compounds, phrases, method.ranks);
            table.add({method.name, number_cell(adjective.r, 2), p_cell(adjective.p), number_cell(phrase.r, 2),
                       p_cell(phrase.p)});
        }
        return table;
    }

    Figure frequency_plot() const {
        Sample frequencies = adjective_frequencies();
        for (double& frequency : frequencies) frequency = std::max(frequency, 1.0);
        return {"rank_by_frequency", "Each adjective's median rank under " + first_ + ", by its frequency",
                to_svg(ScatterPlot{{"occurrences of the adjective", true},
                                   {"median rank", true},
                                   frequencies,
                                   medians(results_.of(first_))})};
    }

    Table cases(const char* name, const char* caption, double direction) const {
        Table table{name, caption, {"phrase", "rank", "observed neighbour", "predicted neighbour"}};
        table.note = "Among equal ranks, drawn at random.";
        const Sample& ranks = results_.of(first_);
        auto order = Random(settings_.seed).permutation(data_.test.size());
        std::stable_sort(order.begin(), order.end(),
                         [&](Index a, Index b) { return direction * at(ranks, a) < direction * at(ranks, b); });
        order.resize(std::min<std::size_t>(order.size(), 10));
        for (const Index i : order) {
            const auto neighbour = [&](const Matrix<T>& vectors) -> Cell {
                for (const Neighbour& near : data_.index.nearest(vectors.row(i), 2)) {
                    if (near.row != at(data_.rows, i).phrase) return near.word;
                }
                return {};
            };
            table.add({compound(i).phrase(), rank_cell(at(ranks, i)), neighbour(data_.test.observed),
                       neighbour(results_.first)});
        }
        return table;
    }

    const AdjectiveData<T>& data_;
    const AdjectiveSettings& settings_;
    RankResults<T> results_;
    std::string first_ = settings_.composers.front().name(), last_ = settings_.composers.back().name();
};

}  // namespace nnc::detail
