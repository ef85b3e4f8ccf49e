#pragma once

#include <nnc/study/grounding/analysis.hpp>
#include <nnc/study/grounding/contextual.hpp>
#include <nnc/study/grounding/data.hpp>
#include <nnc/study/grounding/inputs.hpp>
#include <nnc/study/grounding/published.hpp>
#include <nnc/study/grounding/scores.hpp>
#include <string>
#include <utility>

namespace nnc {

/// Every table and figure of Lang et al. that the inputs allow, each table beside the published one. The tables are
/// "table1" to "table8" (with "table4a" and "table4b"), "figure2", "figure3", "coverage", "leakage" and "blanks".
///
///     const nnc::GroundingInputs<float> inputs{nnc::read_configurations("tratz"), vectors, {{"resnet", images}}};
///     nnc::write_report("results", nnc::grounding_study(inputs));
template <Real T>
Report grounding_study(const GroundingInputs<T>& inputs, const GroundingSettings& settings = {}) {
    detail::GroundingRun<T> run(inputs, settings);
    Report report{.title = "Visually grounded interpretation of noun compounds", .kind = "grounding"};
    const auto add = [&](std::string heading, const Table& table) {
        report.sections.push_back({std::move(heading), {}, {table, detail::published(table.name)}});
    };
    const auto has = [&](bool given, const char* parts, const char* input) {
        if (!given) run.note(text("Left out, for lack of ", input, ": ", parts, '.'));
        return given;
    };
    if (settings.scaling.to == Scaling::none && detail::lengths_vary(look_up(inputs.vectors, run.words).vectors)) {
        run.note(
            "Warning: the text vectors are unscaled, as in the paper, and a tenth of them are over three times as long "
            "as another tenth. That alone moves F1; scale them to unit length.");
    }
    const bool pictured = has(!inputs.images.empty(), "Tables 5 and 8, and the images in the others", "image vectors");
    has(inputs.synsets.has_value(), "Figure 2 and the ImageNet columns of Table 2", "ImageNet's synsets");
    has(inputs.concreteness.has_value(), "Table 6 and Figure 2", "concreteness ratings");
    has(inputs.contextual.has_value(), "Table 7", "contextual vectors");
    const bool composable = has(look_up(run.observed(), phrases(run.compounds)).coverage.found() > 0, "Table 4a",
                                "vectors of whole compounds");

    report.sections.push_back({"Inputs",
                               {"The published tables come from Tratz's compounds, GoogleNews word2vec vectors and "
                                "ResNet-152 features of ImageNet. Scores from other inputs are not like for like."},
                               {detail::coverage_table(run), detail::leakage_table(run)}});
    add("Table 1: sizes", detail::size_table(run));
    add("Table 2: image coverage", detail::image_table(run));
    add("Table 3: baselines", detail::baseline_table(run));
    const detail::Outputs outputs = detail::text_and_images(run, "Table 4b", "concat", inputs.rivals);
    for (const Evaluation& output : outputs) require(output.systems[0].why_blank.empty(), output.systems[0].why_blank);
    if (composable) add("Table 4a: FullAdd", detail::full_add_table(run));
    add("Table 4b: Concat",
        detail::systems_table(run, "table4b", "Table 4b. Weighted F1 of the SVM on concatenated vectors.", outputs));
    if (pictured) add("Table 5: each modality alone", detail::imageable_table(run));
    if (inputs.concreteness)
        add("Table 6: concreteness", detail::concreteness_table(run, *inputs.concreteness, outputs));
    if (inputs.contextual) add("Table 7: contextual vectors", detail::contextual_table(run, *inputs.contextual));
    if (pictured) add("Table 8: subsets", detail::subset_table(run, outputs));
    if (inputs.concreteness && inputs.synsets) {
        report.sections.push_back(detail::concreteness_figure(run, *inputs.concreteness));
    }

    const auto& [name, data, dropped] = inputs.configurations.front();
    std::vector<SystemOutput> shown;
    for (const auto& system : std::span(outputs[0].systems).first(pictured ? 2 : 1)) {
        if (system.why_blank.empty()) shown.push_back({system.name, system.predicted});
    }
    report.sections.push_back(relation_section("figure3", "Figure 3. F1 of each relation in " + name + '.',
                                               data.test.labels, shown, data.relations));
    report.sections.back().heading = "Figure 3: relations";
    shown.back().name += " on " + name;
    report.sections.push_back(
        {.heading = "Confusion",
         .figures = {confusion_figure("confusion", data.test.labels, shown.back(), data.relations)}});
    if (!run.blanks.rows.empty()) {
        report.sections.push_back({"Blanks", {}, {run.blanks}});
        run.note(text(run.blanks.rows.size(), " scores are blank; the table of blanks gives the reasons."));
    }
    report.notes = std::move(run.notes);
    return report;
}

}  // namespace nnc
