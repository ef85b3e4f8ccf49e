#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/eval/metrics.hpp>
#include <nnc/report/svg.hpp>
#include <nnc/report/table.hpp>
#include <nnc/stats/sample.hpp>
#include <string>
#include <vector>

// Each plot is plain data, and `to_svg` draws it. Bars and boxes lie on their side, so that long labels can be read.
namespace nnc {

/// The values that a plot shows under one name.
struct Series {
    std::string name{};  ///< Shown in the legend, or beside its box.
    Sample values{};  ///< One for each group of bars or each x of a line, where NaN draws nothing; or a box's sample.
};

/// A bar for each series in each group.
struct BarPlot {
    std::string axis{};                 ///< What the bars measure.
    std::vector<std::string> groups{};  ///< Their labels.
    std::vector<Series> series{};       ///< Each has a value for each group.
    int decimals = 1;                   ///< Of the figure beside each bar.
};

/// A dot for each pair of values.
struct ScatterPlot {
    Axis x_axis{};  ///< Along the bottom.
    Axis y_axis{};  ///< Up the left.
    Sample x{};     ///< One for each dot.
    Sample y{};     ///< One for each dot.
};

/// A line for each series, such as a learning curve. NaN leaves a gap.
struct LinePlot {
    Axis x_axis{};                 ///< Along the bottom.
    Axis y_axis{};                 ///< Up the left.
    Sample x{};                    ///< In the order in which the points are joined.
    std::vector<Series> series{};  ///< Each has a value for each x.
};

/// A box for each series spans its quartiles, with a line at the median and whiskers to the 5th and 95th percentiles.
struct BoxPlot {
    Axis axis{};                   ///< Of the values.
    std::vector<Series> series{};  ///< Each may have any number of values.
};

/// Gold relations in rows and predicted ones in columns, each cell shaded by its share of the row.
struct ConfusionPlot {
    Scores scores{};         ///< From `score`.
    Vocabulary relations{};  ///< The names of its labels.
};

namespace detail {

inline constexpr double plot_width = 480;
inline constexpr double axis_room = 48;

/// The names of series that must each have a value for each of `count` places, and all their values.
struct Pooled {
    std::vector<std::string> names{};
    Sample values{};

    Pooled(const std::vector<Series>& series, std::size_t count, std::string_view places) {
        for (const auto& [name, own] : series) {
            require(own.size() == count, "the series ", in_quotes(name), " has ", own.size(), " values for ", count,
                    ' ', places);
            values.insert(values.end(), own.begin(), own.end());
            names.push_back(name);
        }
    }
};

/// A grid with two axes that span the values, below a legend.
struct Plane {
    static constexpr double left = 80, right = left + plot_width, height = 346;
    double top, width;
    Scale x, y;
    Canvas canvas{};

    Plane(const Axis& x_axis, const Sample& xs, const Axis& y_axis, const Sample& ys,
          const std::vector<std::string>& names = {})
        : top(legend_height(names.size())),
          width(std::max(right + 30, left + 24 + label_width(names))),
          x(x_axis, xs, left, right),
          y(y_axis, ys, top + height, top) {
        x.draw_below(canvas, top, top + height);
        y.draw_left(canvas, left, right);
        canvas.legend(left, names);
    }

    std::string finish() const { return canvas.finish(width, top + height + axis_room); }
};

}  // namespace detail

/// The plot as an SVG document.
inline std::string to_svg(const BarPlot& plot) {
    constexpr double bar = 13;
    auto [names, values] = detail::Pooled(plot.series, plot.groups.size(), "groups");
    values.push_back(0);
    const auto count = static_cast<double>(plot.series.size());
    const double pitch = bar * count + 10;
    const double left = 20 + detail::label_width(plot.groups);
    const double top = detail::legend_height(names.size());
    const double bottom = top + pitch * static_cast<double>(plot.groups.size());
    const detail::Scale x({plot.axis}, values, left, left + detail::plot_width);

    detail::Canvas canvas;
    x.draw_below(canvas, top, bottom);
    canvas.legend(left, names);
    for (std::size_t g = 0; g < plot.groups.size(); ++g) {
        const double start = top + pitch * static_cast<double>(g);
        canvas.label(left - 8, start + pitch / 2, plot.groups[g], "end");
        for (std::size_t s = 0; s < plot.series.size(); ++s) {
            const double value = plot.series[s].values[g];
            if (std::isnan(value)) continue;
            const double y = start + 5 + bar * static_cast<double>(s);
            canvas.rect(x(std::min(value, 0.0)), y, std::abs(x(value) - x(0)), bar - 1, detail::series_colour(s));
            canvas.label(x(std::max(value, 0.0)) + 4, y + 6, number_cell(value, plot.decimals).text, "start");
        }
    }
    const double right = left + std::max(detail::plot_width + 50, detail::label_width(names) + 24);
    return canvas.finish(right, bottom + detail::axis_room);
}

/// The plot as an SVG document.
inline std::string to_svg(const ScatterPlot& plot) {
    detail::require_pairs(plot.x, plot.y, 0, "a scatter plot");
    detail::Plane plane(plot.x_axis, plot.x, plot.y_axis, plot.y);
    const double opacity = std::clamp(15 / std::sqrt(static_cast<double>(plot.x.size() + 1)), 0.1, 0.8);
    plane.canvas.add("<g fill='", detail::series_colour(0), "' fill-opacity='", opacity, "'>");
    for (std::size_t i = 0; i < plot.x.size(); ++i) plane.canvas.dot(plane.x(plot.x[i]), plane.y(plot.y[i]));
    plane.canvas.add("</g>");
    return plane.finish();
}

/// The plot as an SVG document.
inline std::string to_svg(const LinePlot& plot) {
    detail::require_sample(plot.x, 0, "a line plot");
    const detail::Pooled all(plot.series, plot.x.size(), "points");
    detail::Plane plane(plot.x_axis, plot.x, plot.y_axis, all.values, all.names);
    for (std::size_t s = 0; s < plot.series.size(); ++s) {
        const Sample& values = plot.series[s].values;
        plane.canvas.add("<g fill='", detail::series_colour(s), "' stroke-width='2'>");
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (std::isnan(values[i])) continue;
            const double x = plane.x(plot.x[i]), y = plane.y(values[i]);
            if (i > 0 && !std::isnan(values[i - 1])) {
                plane.canvas.line(plane.x(plot.x[i - 1]), plane.y(values[i - 1]), x, y, detail::series_colour(s));
            }
            plane.canvas.dot(x, y);
        }
        plane.canvas.add("</g>");
    }
    return plane.finish();
}

/// The plot as an SVG document.
inline std::string to_svg(const BoxPlot& plot) {
    constexpr double pitch = 30;
    constexpr double top = 8;
    std::vector<std::string> names;
    std::vector<Sample> boxes;
    Sample ends;
    for (const auto& [name, values] : plot.series) {
        names.push_back(name);
        const auto& box =
            boxes.emplace_back(values.empty() ? values : quantiles(values, {0.05, 0.25, 0.5, 0.75, 0.95}));
        ends.insert(ends.end(), box.begin(), box.end());
    }
    const double left = 20 + detail::label_width(names);
    const double bottom = top + pitch * static_cast<double>(boxes.size());
    const detail::Scale x(plot.axis, ends, left, left + detail::plot_width);
    detail::Canvas canvas;
    x.draw_below(canvas, top, bottom);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const double y = top + pitch * (static_cast<double>(i) + 0.5);
        canvas.label(left - 8, y, names[i], "end");
        const Sample& box = boxes[i];
        if (box.empty()) continue;
        canvas.line(x(box[0]), y, x(box[4]), y);
        canvas.rect(x(box[1]), y - 9, x(box[3]) - x(box[1]), 18, "#8cc4e8");
        canvas.rect(x(box[2]) - 1, y - 9, 2, 18, "#222");
        for (const double end : {box[0], box[4]}) canvas.line(x(end), y - 4, x(end), y + 4);
    }
    return canvas.finish(left + detail::plot_width + 30, bottom + detail::axis_room);
}

/// The plot as an SVG document.
inline std::string to_svg(const ConfusionPlot& plot) {
    const auto& counts = plot.scores.confusion;
    std::vector<std::string> names;
    for (const auto& one : plot.scores.classes) names.emplace_back(relation_name(plot.relations, one.label));
    require(!names.empty(), "a confusion plot needs scores");
    const double side = std::max(24.0, 6 + detail::label_width({text(counts.maxCoeff())}));
    const double margin = 40 + detail::label_width(names);
    const auto start = [&](Index i) { return margin + side * static_cast<double>(i); };
    const double end = start(counts.rows());

    detail::Canvas canvas;
    canvas.label(12, (margin + end) / 2, "Gold", "middle", -90);
    canvas.label((margin + end) / 2, 12, "Predicted", "middle");
    canvas.rect(margin, margin, end - margin, end - margin, "#f6f8fa");
    for (Index i = 0; i < counts.rows(); ++i) {
        canvas.label(margin - 8, start(i) + side / 2, at(names, i), "end");
        canvas.label(start(i) + side / 2, margin - 8, at(names, i), "start", -90);
        const auto support = static_cast<double>(counts.row(i).sum());
        for (Index j = 0; j < counts.cols(); ++j) {
            if (counts(i, j) == 0) continue;
            const double share = static_cast<double>(counts(i, j)) / support;
            const auto mix = [&](double pale, double deep) { return std::lround(std::lerp(pale, deep, share)); };
            canvas.rect(start(j), start(i), side - 1, side - 1,
                        text("rgb(", mix(228, 0), ',', mix(239, 80), ',', mix(248, 140), ')'));
            canvas.label(start(j) + side / 2, start(i) + side / 2, text(counts(i, j)), "middle", 0,
                         share > 0.55 ? "#fff" : "#222");
        }
    }
    return canvas.finish(end + 10, end + 10);
}

}  // namespace nnc
