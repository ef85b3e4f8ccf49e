#pragma once

// The two tables of built-in components. A row is all that a component needs to be known to every program and to the
// reader of model files.

#include <nnc/classify/linear/softmax.hpp>
#include <nnc/classify/linear/svm.hpp>
#include <nnc/classify/majority.hpp>
#include <nnc/classify/pair/kernel.hpp>
#include <nnc/compose/adjective_matrix.hpp>
#include <nnc/compose/concat.hpp>
#include <nnc/compose/full_add.hpp>
#include <nnc/compose/learned_mixture.hpp>
#include <nnc/compose/mixture.hpp>
#include <nnc/compose/shrunk_matrices.hpp>
#include <nnc/pipeline/any_classifier.hpp>
#include <nnc/pipeline/any_composer.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace nnc {

namespace detail {

/// A second name is that of the adjective study's tables.
inline constexpr auto composer_table = [](const auto& row) {
    row("concat", Concat{});
    row("fulladd", FullAdd<Ridge>{});
    row("fulladd-ls", FullAdd<LeastSquares>{});
    row("slm", FullAdd<Pls>{});
    row("alm", AdjectiveMatrix<Pls>{{}, Fallback::add});
    row("alm-ridge|ridge", AdjectiveMatrix<Ridge>{{.intercept = true}, Fallback::add});
    row("shrunk", ShrunkMatrices{});
    row("shared", ShrunkMatrices{.shrinkage = 1e30});  // This leaves nothing of the modifiers' own matrices.
    row("add", additive);
    row("weighted-add|wadd", WeightedAdditive{});
    row("mult", multiplicative);
    row("dilation", Dilation{});
    row("head|noun", head_only);
    row("modifier|adj", modifier_only);
};

inline constexpr auto classifier_table = [](const auto& row) {
    row("svm", LinearSvm{});
    row("softmax", Softmax{});
    row("kernel", PairKernel{.searches_by_default = true});
    row("majority", overall_majority);
    row("modifier-majority", modifier_majority);
    row("head-majority", head_majority);
};

template <class Table>
std::vector<std::string> names_in(const Table& table) {
    std::vector<std::string> all;
    table([&](std::string_view names, const auto&) { all.emplace_back(names.substr(0, names.find('|'))); });
    return all;
}

template <class Erased, class Table>
Erased row_named(const Table& table, const char* kind, std::string_view name, std::string_view defaults,
                 std::string_view settings) {
    std::optional<Erased> found;
    table([&](std::string_view names, auto component) {
        if (text('|', names, '|').find(text('|', name, '|')) == std::string::npos) return;
        const Settings preset(component, defaults);
        found = Erased::of(with_settings(component, settings, text("the ", kind, ' ', name)));
    });
    if (!found) fail("no ", kind, " is named ", in_quotes(name), "; there are ", some_of(names_in(table)));
    return std::move(*found);
}

template <Real T>
ErasedComposer<T> ErasedComposer<T>::built_in(std::string_view name, std::string_view defaults,
                                              std::string_view settings) {
    return row_named<ErasedComposer>(composer_table, "composer", name, defaults, settings);
}

template <Real T>
ErasedClassifier<T> ErasedClassifier<T>::built_in(std::string_view name, std::string_view defaults,
                                                  std::string_view settings) {
    return row_named<ErasedClassifier>(classifier_table, "classifier", name, defaults, settings);
}

}  // namespace detail

/// The names that an AnyComposer takes.
inline std::vector<std::string> composer_names() { return detail::names_in(detail::composer_table); }

/// The names that an AnyClassifier takes.
inline std::vector<std::string> classifier_names() { return detail::names_in(detail::classifier_table); }

/// Names of classifiers, in a form that the compiler checks.
struct ClassifierKind {
    static constexpr std::string_view svm = "svm", softmax = "softmax", kernel = "kernel", majority = "majority",
                                      by_modifier = "modifier-majority", by_head = "head-majority";
};

}  // namespace nnc
