// How often each default test fires on simulated systems. docs/statistics.md quotes what these tests print.
#include <map>
#include <nnc/core/parallel.hpp>
#include <nnc/core/random.hpp>
#include <nnc/data/read.hpp>
#include <nnc/eval/clustered.hpp>
#include <nnc/eval/compare.hpp>
#include <nnc/eval/phrase_ratings.hpp>
#include <nnc/report/text.hpp>
#include <nnc/stats/stochastic_order.hpp>
#include "support.hpp"

namespace error_rate_tests {
using namespace nnc;

constexpr Index runs = support::slow_build ? 40 : 1000;

/// 7% in a full simulation. A short one is allowed three standard errors above 5%.
const double most_false_alarms = support::slow_build ? 0.05 + 3 * std::sqrt(0.05 * 0.95 / runs) : 0.07;

/// From 0 to count - 1, with a chance that falls about as 1 / (number + flatness).
Index zipf(Random& random, double count, double flatness) {
    return static_cast<Index>(flatness * std::pow(1 + count / flatness, random.uniform()) - flatness);
}

/// A draw for each word, the same in each of its rows.
Sample by_word(const Compounds& rows, Side side, Random& random) {
    Vocabulary words;
    Sample of_word, of_row;
    for (const Compound& row : rows) {
        const Index word = words.add(row.*side);
        if (word == std::ssize(of_word)) of_word.push_back(random.normal());
        of_row.push_back(at(of_word, word));
    }
    return of_row;
}

/// How well a system does on each row: noise of deviation 1, and effects of its head and modifier, of 0.6 and 0.3.
Sample aptitudes(const Compounds& rows, Random& random) {
    Sample values = by_word(rows, &Compound::head, random);
    const Sample modifiers = by_word(rows, &Compound::modifier, random);
    for (std::size_t i = 0; i < rows.size(); ++i) values[i] = random.normal() + 0.6 * values[i] + 0.3 * modifiers[i];
    return values;
}

/// 12 relations of uneven frequency. In 7 rows of 10, the head settles which.
Labels relations(const Compounds& rows, Random& random) {
    Labels labels;
    for (const double head : by_word(rows, &Compound::head, random)) {
        const double draw = random.uniform() < 0.7 ? head : random.normal();
        labels.push_back(std::min<Label>(11, static_cast<Label>(4 * std::abs(draw))));
    }
    return labels;
}

/// Right where the aptitude and the skill add up to more than 0, and elsewhere a guess that follows the head.
Labels predictions(const Part& part, const Sample& aptitude, double skill, Random& random) {
    Labels labels = relations(part.compounds, random);
    for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = aptitude[i] + skill > 0 ? part.labels[i] : labels[i];
    return labels;
}

/// Up to 108 pairs of rows, each rated three times, with ratings unrelated to the cosines.
RatingAgreement unrelated_ratings(const Compounds& rows, const Sample& x, const Sample& y, Random& random) {
    RatedPairs pairs;
    std::map<Compound, Vector<double>> vectors;
    for (int pair = 0; pair < 108; ++pair) {
        const Index i = random.below(std::ssize(rows)), j = random.below(std::ssize(rows));
        for (const Index row : {i, j}) vectors[at(rows, row)] = Vector<double>{{1, std::exp(at(x, row))}};
        pairs.push_back({at(rows, i), at(rows, j), "", Sample(3, at(y, i) + at(y, j))});
        for (double& rating : pairs.back().ratings) rating += random.normal();
    }
    return rating_agreement(pairs, [&](const Compound& phrase) { return std::optional(vectors.at(phrase)); });
}

struct Layout {
    std::string name;
    std::function<Compounds(Random&)> draw;
    double skill;  ///< Of the better system, in the simulation of power.
};

struct Run {
    std::map<std::string, bool> fired;
    double accuracy = 0, gain = 0;
};

Run simulate(const Layout& layout, Random random) {
    const Compounds rows = layout.draw(random);
    const Part part{rows, relations(rows, random)};
    const Sample x = aptitudes(rows, random), y = aptitudes(rows, random);
    const Labels first = predictions(part, x, 0, random), second = predictions(part, y, 0, random);
    const Labels better = predictions(part, y, layout.skill, random);
    std::vector<bool> right;
    for (const double aptitude : x) right.push_back(aptitude > 0);
    const RatingAgreement ratings = unrelated_ratings(rows, x, y, random);

    const ClusteredTest test;
    const Difference gain = test.test(part, first, better);
    return {{{"McNemar", mcnemar(part.labels, first, second).p < 0.05},
             {"accuracy", test.test(part, first, second).p < 0.05},
             {"weighted", test.test(part, first, second, Measure::weighted_f1).p < 0.05},
             {"macro", test.test(part, first, second, Measure::macro_f1).p < 0.05},
             {"ranks", test.ranks(rows, x, y).p < 0.05},
             {"spearman", test.spearman(rows, x, y).p < 0.05},
             {"slope", test.slope(rows, by_word(rows, &Compound::head, random), right).p < 0.05},
             {"ratings", ratings.each.p < 0.05},
             {"means", ratings.means.p < 0.05},
             {"power", gain.p < 0.05 && gain.difference > 0},
             {"McNemar's", mcnemar(part.labels, first, better).p < 0.05 && gain.difference > 0}},
            score(part.labels, first).accuracy,
            gain.difference};
}

/// Whether either of two samples of these scores is called the better.
bool order_fires(const std::vector<Run>& pool, Index size, Random random) {
    std::array<Sample, 2> scores;
    for (Index i = 0; i < 2 * size; ++i) at(scores, i % 2).push_back(at(pool, random.below(runs)).accuracy);
    const AlmostStochasticOrder order{.draws = 100};
    return order.test(scores[0], scores[1]).better || order.test(scores[1], scores[0]).better;
}

/// Prints the rates, checks the false alarms, and gives the rates of the first layout.
std::map<std::string, double> check_rates(const std::vector<Layout>& layouts) {
    const std::vector<std::string> defaults{"accuracy", "weighted", "macro", "ranks", "spearman",
                                            "slope",    "ratings",  "means", "order"};
    Table table{.caption = text("Fired at 0.05, in % of ", runs, " runs"), .columns = {"rows", "McNemar"}};
    table.columns.insert(table.columns.end(), defaults.begin(), defaults.end());
    table.columns.insert(table.columns.end(), {"gain", "power", "McNemar's"});
    std::vector<std::map<std::string, double>> all;
    for (const Layout& layout : layouts) {
        std::vector<Run> pool(runs);
        parallel_for(runs, [&](Index i) { at(pool, i) = simulate(layout, Random(0, i)); });
        auto& rates = all.emplace_back();
        for (Index i = 0; i < runs; ++i) {
            for (const auto& [name, fired] : at(pool, i).fired) rates[name] += fired ? 1.0 / runs : 0;
            rates["order"] += order_fires(pool, 2 + i % 9, Random(1, i)) ? 1.0 / runs : 0;
            rates["gain"] += at(pool, i).gain / runs;
        }
        auto& row = table.rows.emplace_back(1, layout.name);
        for (std::size_t i = 1; i < table.columns.size(); ++i) row.push_back(percent_cell(rates[table.columns[i]]));
        for (const std::string& name : defaults) {
            CHECK_MESSAGE(rates[name] <= most_false_alarms, text(name, " on ", layout.name));
        }
    }
    MESSAGE(to_text(table));
    return all.front();
}

Layout zipf_layout(const std::string& name, Index size, double heads, double flatness, double skill) {
    const auto draw = [=](Random& random) {
        Compounds rows;
        for (Index i = 0; i < size; ++i) {
            rows.push_back({std::to_string(zipf(random, 1500, 10)), std::to_string(zipf(random, heads, flatness))});
        }
        return rows;
    };
    return {name, draw, skill};
}

TEST_CASE("error rates on words of Zipf's skew") {
    const auto rates = check_rates({zipf_layout("1,000", 1000, 400, 3, 0.6), zipf_layout("100", 100, 400, 3, 1),
                                    zipf_layout("300 of 15 heads", 300, 15, 1, 1)});
    CHECK(rates.at("McNemar") > 0.1);
    CHECK(rates.at("power") > 0.8);
}

TEST_CASE("error rates on Tratz's test parts" * support::needs_real_data()) {
    std::vector<Layout> layouts;
    Compounds all;
    for (const std::string split : {"lexical_head", "lexical_full", "random"}) {
        const auto folder = support::real_data("tratz/tratz2011_coarse_grained_" + split);
        const Compounds rows = read_dataset(folder).test.compounds;
        layouts.push_back({text(split, ", ", rows.size()), [rows](Random&) { return Compounds(rows); }, 0.4});
        if (all.empty()) all = rows;
    }
    const auto hundred_rows = [&](Random& random) {
        return take(all, std::span<const Index>(random.permutation(std::ssize(all))).first(100));
    };
    const auto fifteen_heads = [&](Random& random) {
        Vocabulary heads;
        while (heads.size() < 15) heads.add(at(all, random.below(std::ssize(all))).head);
        Compounds rows = all;
        std::erase_if(rows, [&](const Compound& row) { return !heads.contains(row.head); });
        return rows;
    };
    layouts.push_back({"100 of lexical_head", hundred_rows, 1});
    layouts.push_back({"15 of its heads", fifteen_heads, 1});
    CHECK(check_rates(layouts).at("power") > 0.8);
}

}  // namespace error_rate_tests
