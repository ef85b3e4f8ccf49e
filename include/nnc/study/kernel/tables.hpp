#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/data/configurations.hpp>
#include <nnc/eval/compare.hpp>
#include <nnc/pipeline/evaluate.hpp>
#include <nnc/report/plots.hpp>
#include <nnc/report/report.hpp>
#include <nnc/study/grounding/published.hpp>
#include <string>
#include <utility>
#include <vector>

namespace nnc::detail {

/// The best F1 in the configuration's row of the paper's Table 4b, or NaN if it has none.
inline double best_published(const std::string& configuration) {
    double best = std::nan("");
    for (const auto& row : published("table4b").rows) {
        if (row.front().text != configuration) continue;
        for (std::size_t column = 1; column < row.size(); ++column) {
            best = std::fmax(best, parse_number(row[column].text).value());
        }
    }
    return best;
}

inline std::string describe(const WordKernel& kernel) {
    std::string words = number_cell(kernel.sharpness, 2).text + " / " + number_cell(kernel.learned, 2).text + " /";
    for (const double weight : kernel.weights) words += ' ' + number_cell(weight, 2).text;
    return words;
}

/// Gathers the results into the study's tables, one set of inputs at a time.
class KernelTables {
public:
    KernelTables(const std::vector<Configuration>& configurations, const std::string& rival)
        : configurations_(configurations), is_kernel_(rival == "Kernel"), rival_(is_kernel_ ? "pair kernel" : rival) {
        if (!is_kernel_)
            settings_ = {"settings", "Chosen on the validation parts.", {"Inputs", "Configuration", "SVM's C", rival}};
        Series paper{"Lang et al., best (other vectors)"};
        for (const auto& configuration : configurations) {
            plot_.groups.push_back(configuration.name);
            paper.values.push_back(best_published(configuration.name));
        }
        plot_.groups.emplace_back("mean");
        for (const auto& name : plot_.groups) f1_.add({name});
        if (std::none_of(paper.values.begin(), paper.values.end(), [](double f1) { return std::isnan(f1); })) {
            add_column(std::move(paper), true);
        }
    }

    /// A result for each configuration, of the SVM and then its rival.
    void add(const std::string& inputs, const std::vector<Evaluation>& results) {
        for (std::size_t system = 0; system < 2; ++system) {
            Series series{results.front().systems[system].name};
            Sample losses, errors;
            for (std::size_t c = 0; c < results.size(); ++c) {
                const Evaluation::Result& result = results[c].systems[system];
                series.values.push_back(100 * result.f1());
                if (!result.converged)
                    notes_.push_back(text(series.name, " did not converge on ", plot_.groups[c], '.'));
                if (!result.quality) continue;
                losses.push_back(result.quality->log_loss);
                errors.push_back(result.quality->calibration_error);
            }
            if (losses.size() == results.size()) {
                probabilities_.add({series.name, number_cell(mean(losses), 3), percent_cell(mean(errors))});
            }
            // Bars for every SVM would crowd the plot, so it shows the first.
            add_column(std::move(series), system == 1 || tests_.rows.empty());
        }
        for (std::size_t c = 0; c < results.size(); ++c) add_test(inputs, c, results[c]);
    }

    Report report() && {
        f1_.note = text(
            "* The ", rival_,
            "'s F1 differs from the SVM's on the same inputs, with rows that share a word taken as dependent, at p < ",
            level(), '.');
        return {text("The ", rival_, " against the linear SVM"),
                std::move(notes_),
                {{"F1", {}, {f1_}, {{"f1", f1_.caption, to_svg(plot_)}}},
                 {"Tests", {}, {tests_}},
                 {"Probabilities", {}, {probabilities_}},
                 {"Settings", {}, {settings_}}},
                {},
                "kernel"};
    }

private:
    double level() const { return 0.05 / static_cast<double>(configurations_.size()); }

    void add_column(Series series, bool plotted) {
        series.values.push_back(mean(series.values));
        f1_.columns.push_back(series.name);
        for (std::size_t row = 0; row < f1_.rows.size(); ++row)
            f1_.rows[row].push_back(number_cell(series.values[row], 1));
        if (plotted) plot_.series.push_back(std::move(series));
    }

    void add_test(const std::string& inputs, std::size_t c, const Evaluation& result) {
        const auto& [name, data, dropped] = configurations_[c];
        const Evaluation::Result &svm = result.systems[0], &kernel = result.systems[1];
        const Difference gain = result.compare(0, 1, Measure::weighted_f1);
        for (const auto& note : result.overlap.notes()) {
            if (tests_.rows.size() < configurations_.size()) notes_.push_back(text(name, ": ", note));
        }
        f1_.rows[c].back().starred = gain.p < level();
        tests_.add({inputs, name, percent_cell(gain.difference), percent_cell(gain.low), percent_cell(gain.high),
                    p_cell(gain.p), p_cell(mcnemar(data.test.labels, svm.predicted, kernel.predicted).p)});
        const std::string& chosen = kernel.folds[0].settings;
        const PairKernel pair = with_settings(PairKernel{}, is_kernel_ ? chosen : "");
        const Cell c_cell = number_cell(with_settings(LinearSvm{}, svm.folds[0].settings).c, 4);
        if (!is_kernel_) return settings_.add({inputs, name, c_cell, chosen});
        settings_.add({inputs, name, c_cell, describe(pair.modifier), describe(pair.head), number_cell(pair.ridge, 4),
                       number_cell(pair.balance, 2)});
    }

    const std::vector<Configuration>& configurations_;
    bool is_kernel_;
    std::string rival_;
    std::vector<std::string> notes_;
    BarPlot plot_{.axis = "Weighted F1 on the test part"};
    Table f1_{"f1", "Weighted F1 on the test parts.", {"Configuration"}};
    Table tests_{"tests",
                 text("The ", rival_, "'s F1 less the SVM's, with a 95% interval."),
                 {"Inputs", "Configuration", "Gain", "Low", "High", "p", "McNemar p"}};
    Table probabilities_{
        "probabilities",
        "Calibrated on the validation parts and scored on the test parts; means over the configurations.",
        {"System", "Log loss", "Calibration error (%)"}};
    Table settings_{"settings",
                    "Chosen on the validation parts. A side has its sharpness / learned share / weights.",
                    {"Inputs", "Configuration", "SVM's C", "Modifier", "Head", "Ridge", "Balance"}};
};

}  // namespace nnc::detail
