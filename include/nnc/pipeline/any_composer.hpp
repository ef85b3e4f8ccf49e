#pragma once

#include <functional>
#include <nnc/compose/composer.hpp>
#include <nnc/compose/concat.hpp>
#include <nnc/compose/triples.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/eval/leave_one_out.hpp>
#include <nnc/pipeline/choice.hpp>
#include <nnc/pipeline/fitted.hpp>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// Any Composer behind one type.
template <Real T = float>
class FittedComposer : public Fitted {
public:
    FittedComposer() : FittedComposer(Concat{}) {}

    template <class C>
    requires(!std::same_as<C, FittedComposer>) explicit FittedComposer(C composer) {
        static_assert(assert_composer<C, T>());
        const C* own = hold(std::move(composer));
        dimension = [own](Index constituent) { return own->dimension(constituent); };
        compose_ = [own](const Pairs<T>& pairs) { return compose_all(*own, pairs); };
        if constexpr (requires { own->covers(""); }) covers = std::bind_front(&C::covers, own);
        if constexpr (requires { own->falls_back(""); }) falls_back = std::bind_front(&C::falls_back, own);
    }

    Matrix<T> compose(const Pairs<T>& pairs) const { return compose_(pairs); }

    Vector<T> compose(const Constituent<T>& modifier, const Constituent<T>& head) const {
        return compose(detail::pair_of(modifier, head));
    }

    std::function<Index(Index)> dimension;
    /// Whether it composes phrases of this modifier at all, and whether it does so only by a fallback.
    std::function<bool(std::string_view)> covers = [](std::string_view) { return true; };
    std::function<bool(std::string_view)> falls_back = [](std::string_view) { return false; };

private:
    std::function<Matrix<T>(const Pairs<T>&)> compose_;
};

namespace detail {

/// A composer, or settings whose `fit(triples)` gives one.
template <Real T>
struct ErasedComposer {
    bool learns = false;
    std::string settings{};
    bool learns_by_modifier = false;  ///< A modifier's phrases teach it nothing of any other.
    std::function<FittedComposer<T>(const Triples<T>&, const Progress&)> fit_with{};
    std::function<Matrix<T>(const Triples<T>&, const Progress&)> leave_one_out{};
    std::function<std::vector<ErasedComposer>()> candidates{};  ///< Empty unless it opts in to a search.

    FittedComposer<T> fit(const Triples<T>& triples) const { return fit_with(triples, {}); }

    template <class C>
    static ErasedComposer of(C method) {
        const auto reporting = [method]([[maybe_unused]] const Progress& progress) {
            C copy = method;
            if constexpr (requires { copy.progress = progress; }) copy.progress = progress;
            return copy;
        };
        ErasedComposer erased{!Composer<C, T>, settings_of(method)};
        if constexpr (requires { method.learns(); }) erased.learns = method.learns();
        if constexpr (requires { C::learns_by_modifier; }) erased.learns_by_modifier = C::learns_by_modifier;
        erased.fit_with = [reporting](const Triples<T>& triples, const Progress& progress) {
            return FittedComposer<T>(composer_from(reporting(progress), triples));
        };
        erased.leave_one_out = [reporting](const Triples<T>& triples, const Progress& progress) {
            return nnc::leave_one_out(reporting(progress), triples);
        };
        if constexpr (requires { method.candidates(); }) {
            erased.candidates = [method] {
                std::vector<ErasedComposer> all;
                for (const C& candidate : method.candidates()) all.push_back(of(candidate));
                return all;
            };
        }
        return erased;
    }

    static ErasedComposer built_in(std::string_view name, std::string_view defaults, std::string_view settings);
};

}  // namespace detail

/// Any composer or learner of one, or the name of a built-in one: `nnc::ShrunkMatrices{}`, `"alm:components=20"`.
using AnyComposer = Choice<detail::ErasedComposer>;

}  // namespace nnc
