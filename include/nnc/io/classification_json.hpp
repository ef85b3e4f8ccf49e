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
    const auto with_scores = [&](Json object, const Scores& scores) {
        object.update({{"accuracy", scores.accuracy},
                       {"weighted", with_quality(Json::object(), scores.weighted)},
                       {"macro", with_quality(Json::object(), scores.macro)}});
        return object;
    };
    const auto summary = [&](const auto& system) { return with_scores({{"classifier", system.name}}, system.scores); };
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
    const auto& overlap = result.shared;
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
                                    {"missing", coverage.missing},
                                    {"guessed", coverage.guessed}});
    }
    for (const auto& channel : result.model.channels) {
        if (channel.learned.size() == 0) continue;
        json["composers"].push_back({{"vectors", channel.record.name}, {"triples", channel.learned.size()}});
    }
    for (std::size_t b = 0; b < result.tests.size(); ++b) {
        json["baselines"].push_back(summary(result.systems[b + 1]));
        const auto [p, holm_p, f1_p, mcnemar_p] = result.tests[b];
        json["baselines"].back().update({{"p", p}, {"holm_p", holm_p}, {"f1_p", f1_p}, {"mcnemar_p", mcnemar_p}});
    }
    for (const auto& [scores, settings] : own.folds) {
        json["fold_scores"].push_back(with_scores({{"rows", scores.rows}, {"settings", settings}}, scores));
    }
    json["notes"] = result.notes;
    if (result.curve) {
        json["learning_curve"]["rows"] = result.curve->rows;
        for (const auto& [name, values] : result.curve->f1) {
            for (const double f1 : values) json["learning_curve"]["f1"][name].push_back(f1 / 100);
        }
    }
    for (const auto& one : own.scores.classes) {
        json["relations"].push_back(
            with_quality({{"relation", result.relations[one.label]}, {"support", one.support}}, one));
    }
    for (const auto row : own.scores.confusion.rowwise())
        json["confusion"].push_back(std::vector<Index>(row.begin(), row.end()));
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace nnc
