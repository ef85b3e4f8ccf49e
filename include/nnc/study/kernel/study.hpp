#pragma once

#include <nnc/core/error.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/data/configurations.hpp>
#include <nnc/report/report.hpp>
#include <nnc/study/kernel/duel.hpp>
#include <nnc/study/kernel/inputs.hpp>
#include <nnc/study/kernel/tables.hpp>
#include <utility>
#include <vector>

namespace nnc {

/// The pair kernel against the linear SVM on the same inputs. Each is fitted on a training part alone, chooses its
/// settings on the validation part, and is scored on the test part. The tables are "f1", "tests", "probabilities" and
/// "settings".
template <Real T>
Report kernel_study(const std::vector<Configuration>& configurations, const std::vector<StudyInputs<T>>& inputs,
                    const Progress& progress = {}) {
    require(!configurations.empty() && !inputs.empty(), "the study needs a configuration and a set of inputs");
    for (const auto& [name, data, dropped] : configurations) {
        require(!data.train.empty() && !data.val.empty() && !data.test.empty(),
                "the study needs training, validation and test rows, but ", in_quotes(name), " lacks some");
    }
    detail::KernelTables tables(configurations);
    for (const auto& one : inputs) {
        std::vector<detail::KernelDuel> duels;
        for (const auto& configuration : configurations) {
            progress(one.name, static_cast<double>(duels.size()) / static_cast<double>(configurations.size()));
            duels.push_back(detail::kernel_duel(configuration.data, one));
        }
        progress(one.name, 1);
        tables.add(one.name, duels);
    }
    return std::move(tables).report();
}

}  // namespace nnc
