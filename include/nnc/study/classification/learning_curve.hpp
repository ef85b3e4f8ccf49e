#pragma once

#include <algorithm>
#include <nnc/pipeline/evaluate.hpp>
#include <nnc/report/plots.hpp>
#include <nnc/report/report.hpp>
#include <vector>

namespace nnc {

/// Each system's weighted F1, in per cent, at each number of training rows.
struct Curve {
    Sample rows{};
    std::vector<Series> f1{};
    std::string why_blank{};

    /// A table and a line plot, both named "learning_curve".
    Section section() const {
        Table table{"learning_curve", "Weighted F1 by the number of training rows", {"training rows"}};
        for (const Series& system : f1) table.columns.push_back(system.name);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            std::vector<Cell> row{number_cell(rows[i], 0)};
            for (const Series& system : f1) row.push_back(number_cell(system.values[i], 1));
            table.add(std::move(row));
        }
        if (!why_blank.empty()) table.note = "Blank: " + why_blank + '.';
        const LinePlot plot{{"training rows", true}, {"weighted F1"}, rows, f1};
        return {"Learning curve", {}, {table}, {{table.name, table.caption, to_svg(plot)}}};
    }
};

/// Whether more labels would help: each system's test F1 as the training part doubles, up to its whole size.
///
///     const nnc::Curve curve = nnc::LearningCurve{}.run({nnc::system_of("svm", {}, sources)}, {data});
struct LearningCurve {
    Index points = 6;  ///< At most. None has under 10 rows.
    Seed seed = 0;
    Progress progress{};

    /// Each sample of rows holds the smaller ones. The validation and test parts stay whole.
    Curve run(const std::vector<System>& systems, const std::vector<Dataset>& folds) const {
        require(points >= 2 && points <= 32, "a learning curve has from 2 to 32 points, but got ", points);
        Curve curve;
        for (const System& system : systems) curve.f1.push_back({system.name});
        for (Index halvings = points - 1; halvings >= 0; --halvings) {
            std::vector<Dataset> smaller = folds;
            for (Dataset& data : smaller) {
                std::vector<Index> rows = Random(seed).permutation(data.train.size());
                rows.resize(rows.size() >> as_size(halvings));
                std::sort(rows.begin(), rows.end());
                data.train = data.train.take(rows);
            }
            if (halvings > 0 && !smaller.empty() && smaller.front().train.size() < 10) continue;
            const Evaluation found = evaluate(systems, smaller, {true, progress, "the learning curve"});
            curve.rows.push_back(static_cast<double>(std::max<Index>(1, found.train_rows / found.folds)));
            for (std::size_t s = 0; s < systems.size(); ++s) {
                curve.f1[s].values.push_back(100 * found.systems[s].f1());
                if (!found.systems[s].why_blank.empty()) curve.why_blank = found.systems[s].why_blank;
            }
        }
        return curve;
    }
};

}  // namespace nnc
