#include <nnc/compose/adjective_matrix.hpp>
#include <nnc/compose/full_add.hpp>
#include <nnc/compose/learned_mixture.hpp>
#include <nnc/compose/shrunk_matrices.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/eval/leave_one_out.hpp>
#include "planted_phrases.hpp"
#include "support.hpp"

namespace composers_tests {
using namespace nnc;
using M = Matrix<double>;
using support::distance;
using support::PlantedPhrases;

/// Hides a learner's own leave-one-out, as a user's learner would lack one.
template <class Learner>
struct Refitted {
    Learner learner;
    auto fit(const Triples<double>& triples) const { return learner.fit(triples); }
};

template <class Learner>
double gap_from_refits(const Learner& learner, const Triples<double>& triples) {
    return distance(leave_one_out(learner, triples), leave_one_out(Refitted<Learner>{learner}, triples));
}

const Pairs<double> red_car{{{"red", "car"}}, M{{3, 4}}, M{{0, 2}}};

TEST_CASE("triples are the distinct compounds with all three vectors") {
    const EmbeddingTable<double> words({"red", "car", "wine"}, M{{1.0}, {2.0}, {3.0}});
    const EmbeddingTable<double> wholes({"red_car", "old_car"}, M{{4, 5}, {6, 7}});
    const auto found = triples({{"old", "car"}, {"Red", "car"}, {"red", "wine"}, {"Red", "car"}}, words, wholes);
    CHECK(found.pairs.compounds == Compounds{{"Red", "car"}});
    CHECK(found.pairs.heads(0, 0) == 2);
    CHECK(distance(found.observed, M{{4, 5}}) == 0);
    CHECK(FullAdd{}.fit(found).triples == 1);
    CHECK(FullAdd{}.fit(found).dimension(1) == 2);
    CHECK_ERROR(FullAdd{}.fit(triples({{"red", "wine"}}, words, wholes)), "FullAdd has no triples");
}

TEST_CASE("FullAdd recovers planted matrices that are not symmetric") {
    const PlantedPhrases planted(std::vector<Index>(20, 3), 5, 0, 0);
    const auto& pairs = planted.triples.pairs;
    REQUIRE(distance(planted.a, planted.a.transpose()) > 1);
    for (const auto& model : {FullAdd{LeastSquares{}}.fit(planted.triples), FullAdd{Pls{}}.fit(planted.triples)}) {
        CHECK(model.triples == 60);
        CHECK(distance(model.map.weights().topRows(5), planted.a) < 1e-9);
        CHECK(distance(model.map.weights().bottomRows(5), planted.b) < 1e-9);
        CHECK(distance(model.compose(pairs.modifier(7), pairs.head(7)), planted.triples.observed.row(7)) < 1e-9);
    }
    CHECK(distance(FullAdd{}.fit(planted.triples).compose(pairs), planted.triples.observed) < 1e-4);
}

TEST_CASE("adjective matrices are chosen by the word, and fall back as the caller chose") {
    const auto data = PlantedPhrases({8, 9, 1}, 2, 1, 0).triples;
    const auto model = AdjectiveMatrix{}.fit(data);
    CHECK(distance(compose_all(model, data.pairs), data.observed) < 1e-9);
    CHECK(distance(model.compose({"M1", view_row(data.observed, 0)}, data.pairs.head(9)), data.observed.row(9)) < 1e-9);
    CHECK_ERROR(model.compose(red_car), "\"red\" has no matrix");

    const auto with = [&](Fallback fallback) { return AdjectiveMatrix{Ridge{}, fallback}.fit(data).compose(red_car); };
    CHECK(distance(with(Fallback::zeros), M{{0, 0}}) == 0);
    CHECK(distance(with(Fallback::head), M{{0, 2}}) == 0);
    CHECK(distance(with(Fallback::add), M{{0.6, 1.8}}) < 1e-15);

    const auto frequent = AdjectiveMatrix<>{.min_phrases = 9}.fit(data);
    CHECK(frequent.modifiers == Vocabulary{"m1"});
    CHECK(frequent.triples == 9);
    CHECK_ERROR(AdjectiveMatrix<>{.min_phrases = 10}.fit(data), "no modifier has the 10 phrases");
    CHECK_ERROR(leave_one_out(AdjectiveMatrix{}, data), "\"m2\" has no matrix");
}

TEST_CASE("mixtures follow their formulas, and learn planted weights") {
    CHECK(distance(compose_all(additive, red_car), M{{0.6, 1.8}}) < 1e-15);
    CHECK(distance(compose_all(multiplicative, red_car), M{{0, 8}}) == 0);
    CHECK(distance(compose_all(modifier_only, red_car), M{{3, 4}}) == 0);
    CHECK(distance(compose_all(head_only, red_car), M{{0, 2}}) == 0);
    CHECK(distance(compose_all(dilation(3), red_car), M{{48, 114}}) == 0);
    CHECK(distance(compose_all(additive, Pairs<double>{red_car.compounds, M{{0, 0}}, M{{0, 2}}}), M{{0, 1}}) == 0);

    auto data = PlantedPhrases({4, 4}, 3, 0, 0).triples;
    data.observed = 0.3 * data.pairs.modifiers + 0.9 * data.pairs.heads;
    CHECK(WeightedAdditive{}.fit(data).modifier == doctest::Approx(0.3));
    CHECK(WeightedAdditive{}.fit(data).head == doctest::Approx(0.9));
    data.observed = compose_all(dilation(2.5), data.pairs);
    CHECK(Dilation{}.fit(data).projection == doctest::Approx(1.5));
    data.observed = data.pairs.modifiers = data.pairs.heads;
    CHECK(WeightedAdditive{}.fit(data).head == doctest::Approx(0.5));
}

TEST_CASE("every learner's leave-one-out equals refitting") {
    const auto data = PlantedPhrases({14, 3, 1, 9, 2}, 4, 0.5, 0.3).triples;
    CHECK(gap_from_refits(FullAdd{}, data) < 1e-8);
    CHECK(gap_from_refits(AdjectiveMatrix{Pls{2}, Fallback::head}, data) < 1e-8);
    CHECK(gap_from_refits(AdjectiveMatrix{Ridge{}, Fallback::zeros, 3}, data) < 1e-8);
    CHECK(gap_from_refits(ShrunkMatrices{0.5, 2.0, 0.4}, data) < 1e-9);
    CHECK(gap_from_refits(WeightedAdditive{}, data) < 1e-9);
    CHECK(gap_from_refits(Dilation{}, data) < 1e-9);
    CHECK(distance(k_fold(FullAdd{}, data, 1000), leave_one_out(FullAdd{}, data)) < 1e-8);
}

TEST_CASE("a held-out phrase has no say in its own prediction, nor in its shrinkage") {
    const auto data = PlantedPhrases({14, 6, 9}, 4, 0.5, 0.3).triples;
    auto spoiled = data;
    spoiled.observed.row(5).array() += 100;
    const M before = leave_one_out(ShrunkMatrices{}, data), after = leave_one_out(ShrunkMatrices{}, spoiled);
    CHECK(distance(before.row(5), after.row(5)) < 1e-9);
    CHECK(distance(before, after) > 1);
    CHECK(k_fold(ShrunkMatrices{}, data).row(5) == k_fold(ShrunkMatrices{}, spoiled).row(5));
}

TEST_CASE("the shrinkage follows how much the modifiers differ, and an unseen one gets the shared map") {
    const std::vector<Index> counts(12, 8);
    const auto alike = PlantedPhrases(counts, 4, 0, 1).triples, unlike = PlantedPhrases(counts, 4, 1, 0.1).triples;
    CHECK(ShrunkMatrices{}.tuned(alike).shrinkage > 30.0);
    CHECK(ShrunkMatrices{}.tuned(unlike).shrinkage < 3.0);
    CHECK((leave_one_out(ShrunkMatrices{}, unlike) - unlike.observed).norm() <
          0.7 * (leave_one_out(FullAdd{}, unlike) - unlike.observed).norm());

    const Pairs<double> unseen{red_car.compounds, M{{1, 2, 3, 4}}, M{{4, 0, 1, 2}}};
    CHECK(distance(ShrunkMatrices{.head_weight = 0.0}.fit(unlike).compose(unseen),
                   FullAdd{}.fit(unlike).compose(unseen)) < 1e-9);
    CHECK(ShrunkMatrices{}.fit(unlike.take(std::vector<Index>{0})).compose(unseen).allFinite());
    CHECK_ERROR(ShrunkMatrices{.shrinkage = 0.0}.fit(unlike), "more than 0");
}

TEST_CASE("the shared map is shrunk toward the head, where the dimensions allow") {
    auto data = PlantedPhrases({2, 1}, 6, 0, 0).triples;
    data.observed = 0.5 * data.pairs.heads;
    const auto unseen = PlantedPhrases({1, 1, 1, 4}, 6, 0, 0).triples.pairs;
    CHECK(distance(ShrunkMatrices{}.fit(data).compose(unseen), 0.5 * unseen.heads) < 1e-12);
    data.observed = M::Ones(3, 2);
    CHECK(ShrunkMatrices{}.fit(data).compose(unseen).cols() == 2);
    CHECK_ERROR(ShrunkMatrices{.head_weight = 1.0}.fit(data), "of one dimension");
}

TEST_CASE("folds hold each phrase out once, and spread each modifier") {
    const auto compounds = PlantedPhrases({7, 2, 3}, 1, 0, 0).triples.pairs.compounds;
    std::vector<Index> times(12);
    for (const auto& fold : phrase_folds(compounds, 3)) {
        CHECK(fold.held_out.size() == 4);
        CHECK(group_by_modifier(take(compounds, fold.training)).size() == 3);
        for (const Index row : fold.held_out) ++at(times, row);
    }
    CHECK(times == std::vector<Index>(12, 1));
    CHECK_ERROR(phrase_folds(compounds, 1), "at least 2 folds");
}

}  // namespace composers_tests
