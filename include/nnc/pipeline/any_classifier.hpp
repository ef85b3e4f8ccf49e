#pragma once

#include <functional>
#include <map>
#include <nnc/classify/classifier.hpp>
#include <nnc/compose/features.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/eval/kernel_search.hpp>
#include <nnc/eval/search.hpp>
#include <nnc/pipeline/choice.hpp>
#include <nnc/pipeline/fitted.hpp>
#include <string>
#include <type_traits>
#include <utility>

namespace nnc {

namespace detail {

/// Some compounds in the form that a classifier reads.
template <class Input, Real T>
decltype(auto) input_as(const Compounds& compounds, const Features<T>& features) {
    if constexpr (std::same_as<Input, Compounds>) return (compounds);
    if constexpr (std::same_as<Input, Features<T>>) return (features);
    if constexpr (std::same_as<Input, Matrix<T>>) return features.dense();
}

template <class M, Real T>
auto input_of() {
    if constexpr (Classifier<M, Features<T>> || Predictor<M, Features<T>>) {
        return Features<T>();
    } else if constexpr (Classifier<M, Compounds> || Predictor<M, Compounds>) {
        return Compounds();
    } else {
        return Matrix<T>();
    }
}

/// What a classifier or its model reads.
template <class M, Real T>
using InputOf = decltype(input_of<M, T>());

}  // namespace detail

/// Any classifier's model behind one type. Its functions take compounds and their features, and are empty where the
/// model has no such member.
template <Real T = float>
class FittedClassifier : public Fitted {
public:
    FittedClassifier() = default;

    template <class M>
    requires(!std::same_as<M, FittedClassifier>) explicit FittedClassifier(M model) {
        using Input = detail::InputOf<M, T>;
        const M* own = hold(std::move(model));
        const auto asking = [](auto ask) {
            return [ask](const Compounds& compounds, const Features<T>& x) {
                return ask(detail::input_as<Input>(compounds, x));
            };
        };
        predict = asking([own](const Input& x) -> Labels { return own->predict(x); });
        if constexpr (requires(Input x) { own->decision_values(x); }) {
            decision_values = asking([own](const Input& x) -> Matrix<T> { return own->decision_values(x); });
        }
        if constexpr (requires(Input x) { own->similarities(x); }) {
            similarities = asking([own](const Input& x) -> Matrix<T> { return own->similarities(x); });
        }
        if constexpr (requires { own->status.converged; }) converged = own->status.converged;
        if constexpr (requires { own->status.figures(); }) figures = own->status.figures();
    }

    std::function<Labels(const Compounds&, const Features<T>&)> predict;
    /// A column for each training label in ascending order, of which the highest is the prediction.
    std::function<Matrix<T>(const Compounds&, const Features<T>&)> decision_values;
    /// A column for each training row.
    std::function<Matrix<T>(const Compounds&, const Features<T>&)> similarities;
    bool converged = true;
    std::map<std::string, double> figures;  ///< How the fit ended, such as its iterations.
};

namespace detail {

template <Real T>
struct Examples {
    const Part& part;
    Features<T> features;
};

template <Real T>
struct ErasedClassifier {
    using Searched = std::pair<ErasedClassifier, FittedClassifier<T>>;

    std::string settings{};
    bool reads_vectors = true, has_decision_values = false, searches_by_default = false;
    std::function<FittedClassifier<T>(const Examples<T>&, const Progress&)> fit{};
    /// Empty unless it opts in.
    std::function<Searched(const Examples<T>& train, const Examples<T>& val, const Progress&)> search{};

    template <class C>
    static ErasedClassifier of(C classifier) {
        using Input = InputOf<C, T>;
        static_assert(assert_classifier<C, Input>());
        ErasedClassifier erased{settings_of(classifier), !std::same_as<Input, Compounds>};
        if constexpr (requires(Input x) { classifier.fit(x, Labels()).decision_values(x); })
            erased.has_decision_values = true;
        if constexpr (requires { classifier.searches_by_default; })
            erased.searches_by_default = classifier.searches_by_default;
        erased.fit = [classifier](const Examples<T>& train, [[maybe_unused]] const Progress& progress) {
            const Input& x = input_as<Input>(train.part.compounds, train.features);
            if constexpr (requires { classifier.fit(x, train.part.labels, progress); }) {
                return FittedClassifier<T>(classifier.fit(x, train.part.labels, progress));
            } else {
                return FittedClassifier<T>(classifier.fit(x, train.part.labels));
            }
        };
        if constexpr (requires(Input x, Labels y) { search_settings(classifier, x, y, x, y, Progress{}); }) {
            erased.search = [classifier](const Examples<T>& train, const Examples<T>& val, const Progress& progress) {
                auto found = search_settings(classifier, input_as<Input>(train.part.compounds, train.features),
                                             train.part.labels, input_as<Input>(val.part.compounds, val.features),
                                             val.part.labels, progress);
                return Searched(of(found.settings), FittedClassifier<T>(std::move(found.model)));
            };
        }
        return erased;
    }

    static ErasedClassifier built_in(std::string_view name, std::string_view defaults, std::string_view settings);
};

}  // namespace detail

/// Any classifier, or the name of a built-in one: `nnc::LinearSvm{.c = 2}`, `"kernel:ridge=0.03"`.
using AnyClassifier = Choice<detail::ErasedClassifier>;

}  // namespace nnc
