#pragma once

#include <concepts>
#include <nnc/compose/composer.hpp>
#include <nnc/compose/concat.hpp>
#include <nnc/compose/features.hpp>
#include <nnc/core/error.hpp>
#include <nnc/embed/lookup.hpp>
#include <utility>
#include <vector>

namespace nnc {

/// What stands in for a word that a store lacks. It is counted in the features' coverage either way.
enum class Missing {
    zeros,  ///< As in Lang et al.
    error,
};

/// How a modality seeks words, and what it does about those that it cannot find.
struct WordRules {
    KeyRules keys{};
    Missing missing = Missing::zeros;

    template <Store S>
    Lookup<typename S::Scalar> look_up(const S& store, const std::vector<std::string>& words) const {
        auto found = nnc::look_up(store, words, keys);
        if (const auto& lacking = found.coverage.missing; missing == Missing::error && !lacking.empty()) {
            fail("no vector for ", in_quotes(lacking.front()), " (", lacking.size(), " missing in all)");
        }
        return found;
    }
};

/// One view of a compound: its constituents' vectors from a store, put together by a composer.
///
///     const nnc::Modality text{vectors, nnc::Concat{}};
template <class S, class C = Concat>
class Modality {
    // Not constraints, which would bury the cause under a page of failed deductions.
    static_assert(assert_store<S>() && assert_composer<C, typename S::Scalar>());

public:
    using Scalar = typename S::Scalar;

    explicit Modality(S store, C composer = {}, WordRules rules = {})
        : store_(std::move(store)), composer_(std::move(composer)), rules_(std::move(rules)) {}

    Features<Scalar> features(const Compounds& compounds) const {
        // The test spares the reader more errors after the assertion.
        if constexpr (Store<S> && Composer<C, Scalar>) {
            std::vector<Lookup<Scalar>> sides;
            for (const Side side : {&Compound::modifier, &Compound::head}) {
                sides.push_back(rules_.look_up(store_, constituents(compounds, side)));
            }
            std::vector<typename Features<Scalar>::Sought> coverage{{"modifiers", sides[0].coverage},
                                                                    {"heads", sides[1].coverage}};
            if constexpr (std::same_as<C, Concat>) {
                return {std::move(sides), std::move(coverage)};
            } else {
                const Pairs<Scalar> pairs{compounds, sides[0].dense(), sides[1].dense()};
                return Features<Scalar>(compose_all(composer_, pairs), std::move(coverage));
            }
        }
        return {};
    }

private:
    S store_;
    C composer_;
    WordRules rules_;
};

/// A view that looks up the whole compound, for vectors that an encoder such as BERT gave it.
template <Store S>
class Contextual {
public:
    using Scalar = typename S::Scalar;

    explicit Contextual(S store, WordRules rules = {}) : store_(std::move(store)), rules_(std::move(rules)) {}

    Features<Scalar> features(const Compounds& compounds) const {
        std::vector<Lookup<Scalar>> whole;
        whole.push_back(rules_.look_up(store_, phrases(compounds)));
        std::vector<typename Features<Scalar>::Sought> coverage{{"compounds", whole[0].coverage}};
        return {std::move(whole), std::move(coverage)};
    }

private:
    S store_;
    WordRules rules_;
};

/// The features of the compounds in each modality, side by side.
template <class First, class... Others>
Features<typename First::Scalar> features(const Compounds& compounds, const First& first, const Others&... others) {
    auto all = first.features(compounds);
    (all.append(others.features(compounds)), ...);
    return all;
}

}  // namespace nnc
