#pragma once

#include <nlohmann/json.hpp>
#include <nnc/study/classification/study.hpp>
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
        return Json{{"classifier", system.name},
                    {"accuracy", system.scores.accuracy},
                    {"weighted", with_quality(Json::object(), system.scores.weighted)},
                    {"macro", with_quality(Json::object(), system.scores.macro)}};
    };

    const auto& own = result.systems.front();
    Json json = summary(own);
    json["settings"] = result.model.settings;
    json["converged"] = own.converged;
    json.update(Json(result.model.classifier.figures));
    if (own.quality) {
        json["log_loss"] = own.quality->log_loss;
        json["calibration_error"] = own.quality->calibration_error;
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
        if (channel.triples == 0) continue;
        json["composers"].push_back({{"vectors", channel.record.name}, {"triples", channel.triples}});
    }
    for (std::size_t b = 0; b < result.p.size(); ++b) {
        json["baselines"].push_back(summary(result.systems[b + 1]));
        json["baselines"].back().update({{"mcnemar_p", result.p[b]}, {"holm_p", result.holm_p[b]}});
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
