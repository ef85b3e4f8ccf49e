#pragma once

#include <nlohmann/json.hpp>
#include <nnc/study/classification.hpp>
#include <string>

namespace nnc {

/// All the figures at full precision, with scores from 0 to 1. Bytes that are not UTF-8 become U+FFFD.
template <Real T>
std::string to_json(const Classification<T>& result) {
    using Json = nlohmann::ordered_json;
    const auto with_quality = [](Json object, const Quality& quality) {
        object.update({{"precision", quality.precision}, {"recall", quality.recall}, {"f1", quality.f1}});
        return object;
    };
    const auto summary = [&](const auto& system) {
        return Json{{"classifier", name_of(system.kind)},
                    {"accuracy", system.scores.accuracy},
                    {"weighted", with_quality(Json::object(), system.scores.weighted)},
                    {"macro", with_quality(Json::object(), system.scores.macro)}};
    };

    const auto& own = result.systems.front();
    Json json = summary(own);
    json["settings"] = result.model.settings;
    json["converged"] = result.converged;
    if (const auto* linear = std::get_if<LinearModel<T>>(&result.model.classifier)) {
        json["objective"] = linear->status.objective;
        json["duality_gap"] = linear->status.gap;
    }
    if (result.probabilities) {
        json["log_loss"] = result.probabilities->log_loss;
        json["calibration_error"] = result.probabilities->calibration_error;
    }
    json["folds"] = result.folds;
    json["rows"] = {{"train", result.train_rows}, {"val", result.val_rows}, {"test", result.test.size()}};
    const auto& overlap = result.overlap;
    json["shared"] = {{"compounds", overlap.compounds},
                      {"modifiers", overlap.modifiers},
                      {"heads", overlap.heads},
                      {"vectors", overlap.twins}};
    for (const char* list : {"coverage", "composers", "baselines", "relations", "confusion"})
        json[list] = Json::array();
    for (const auto& [name, role, coverage] : result.stores) {
        json["coverage"].push_back({{"vectors", name},
                                    {"of", role},
                                    {"exact", coverage.exact},
                                    {"by_rule", coverage.by_rule},
                                    {"missing", coverage.missing}});
    }
    for (const auto& channel : result.model.channels) {
        if (channel.triples())
            json["composers"].push_back({{"vectors", channel.record.name}, {"triples", *channel.triples()}});
    }
    for (const auto& system : result.systems) {
        if (&system == &own) continue;
        json["baselines"].push_back(summary(system));
        json["baselines"].back().update({{"mcnemar_p", system.p}, {"holm_p", system.holm_p}});
    }
    for (const auto& one : own.scores.classes) {
        json["relations"].push_back(
            with_quality({{"relation", result.model.relations[one.label]}, {"support", one.support}}, one));
    }
    for (const auto row : own.scores.confusion.rowwise())
        json["confusion"].push_back(std::vector<Index>(row.begin(), row.end()));
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace nnc
