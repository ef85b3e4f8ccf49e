#pragma once

#include <iterator>
#include <nnc/study/classification/tables.hpp>
#include <nnc/study/kernel/inputs.hpp>
#include <nnc/study/kernel/tables.hpp>
#include <vector>

namespace nnc {

/// What the kernel study compares with the SVM.
struct KernelStudySettings {
    AnyClassifier classifier = "kernel";
    Progress progress{};
    KeyRules keys{};
    Scaling scaling{Scaling::unit};
};

/// The pair kernel, or any classifier, against the linear SVM on each set of stores. Each is fitted on a training part
/// alone, chooses its settings on the validation part, and is scored on the test part. The tables are "f1", "tests",
/// "probabilities", "settings" and "coverage".
template <Real T>
Report kernel_study(const std::vector<Configuration>& configurations, const std::vector<Sources<T>>& inputs,
                    const KernelStudySettings& settings = {}) {
    require(!configurations.empty() && !inputs.empty(), "the study needs a configuration and a set of inputs");
    for (const auto& [name, data, dropped] : configurations) {
        require(!data.train.empty() && !data.val.empty() && !data.test.empty(),
                "the study needs training, validation and test rows, but ", in_quotes(name), " lacks some");
    }
    Pipeline contender{.classifier = settings.classifier, .scaling = settings.scaling, .keys = settings.keys};
    Pipeline svm = contender;
    svm.classifier = "svm:c_grid=0.0625/0.125/0.25/0.5/1/2";
    svm.search = true;
    // A contender that can search does so, as the SVM does, unless it was given settings.
    if (settings.classifier.kind() == settings.classifier.name() && settings.classifier.get<T>().search)
        contender.search = true;
    const std::string rival = settings.classifier.kind() == "kernel" ? "Kernel" : settings.classifier.name();
    detail::KernelTables tables(configurations, rival);
    for (const Sources<T>& sources : inputs) {
        const std::string name = detail::joined_names(sources);
        const std::vector systems{system_of("SVM, " + name, svm, sources),
                                  system_of(text(rival, ", ", name), contender, sources)};
        std::vector<Evaluation> results;
        for (const auto& configuration : configurations) {
            settings.progress(name, static_cast<double>(results.size()) / static_cast<double>(configurations.size()));
            results.push_back(evaluate(systems, {configuration.data}));
        }
        settings.progress(name, 1);
        tables.add(name, results);
    }
    Report report = std::move(tables).report();
    Sources<T> stores;
    Vocabulary names;
    for (const Sources<T>& sources : inputs) {
        std::copy_if(sources.begin(), sources.end(), std::back_inserter(stores),
                     [&](const Source<T>& source) { return names.add(source.name) == std::ssize(stores); });
    }
    report.sections.push_back(
        {"Coverage", {}, {coverage_table(coverage_of(stores, all_compounds(configurations), settings.keys))}});
    return report;
}

}  // namespace nnc
