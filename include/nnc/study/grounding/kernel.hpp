#pragma once

#include <nnc/compose/modality.hpp>
#include <nnc/eval/kernel_search.hpp>
#include <nnc/study/grounding/inputs.hpp>
#include <string>
#include <utility>

namespace nnc {

/// The pair kernel on the given Concat modalities, as a column of Table 4b. Its settings are chosen on each
/// configuration's validation part, or are the defaults where there is none.
template <class... Modalities>
Rival kernel_rival(std::string name, const Progress& progress, const Modalities&... modalities) {
    return {std::move(name), [=](const Dataset& data) -> Rival::Output {
                const auto of = [&](const Part& part) { return features(part.compounds, modalities...); };
                const auto train = of(data.train);
                const auto model = data.val.empty() ? PairKernel{}.fit(train, data.train.labels, progress)
                                                    : search_kernel(PairKernel{}, train, data.train.labels,
                                                                    of(data.val), data.val.labels, progress)
                                                          .model;
                return {model.predict(of(data.test)), model.status.converged};
            }};
}

}  // namespace nnc
