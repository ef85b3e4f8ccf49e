#pragma once

#include <nlohmann/json.hpp>
#include <nnc/eval/comparison.hpp>
#include <string>

namespace nnc {

/// `systems` and `pairs`, at full precision and with scores from 0 to 1. A pair's own figures are for accuracy, and its
/// `weighted_f1` and `macro_f1` hold the same for F1. Bytes that are not UTF-8 become U+FFFD.
inline std::string to_json(const ComparedSystems& compared) {
    using Json = nlohmann::ordered_json;
    const auto figures = [](const CorrectedDifference& found) {
        Json object{{"difference", found.difference},
                    {"low", found.low},
                    {"high", found.high},
                    {"p", found.p},
                    {"holm_p", found.holm_p},
                    {"significant", found.significant}};
        if (found.bootstrap_p) object["bootstrap_p"] = *found.bootstrap_p;
        return object;
    };
    Json json{{"rows", compared.gold.size()},
              {"confidence", compared.confidence},
              {"systems", Json::array()},
              {"pairs", Json::array()}};
    for (const SystemOutput& system : compared.systems) {
        const Scores scores = score(compared.gold, system.predicted);
        json["systems"].push_back({{"name", system.name},
                                   {"accuracy", scores.accuracy},
                                   {"weighted_f1", scores.weighted.f1},
                                   {"macro_f1", scores.macro.f1}});
    }
    for (const SystemPair& pair : compared.pairs) {
        Json object{{"first", compared.systems[pair.first].name}, {"second", compared.systems[pair.second].name}};
        object.update(figures(pair.on(Measure::accuracy)));
        object.update({{"mcnemar_p", pair.mcnemar.p},
                       {"only_first", pair.mcnemar.only_first},
                       {"only_second", pair.mcnemar.only_second},
                       {"weighted_f1", figures(pair.on(Measure::weighted_f1))},
                       {"macro_f1", figures(pair.on(Measure::macro_f1))}});
        json["pairs"].push_back(object);
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace nnc
