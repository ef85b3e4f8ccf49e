#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <nnc/core/error.hpp>
#include <nnc/report/escape.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// One axis of a plot. Its range follows the values.
struct Axis {
    std::string label{};       ///< Shown beside it.
    bool logarithmic = false;  ///< Its values must then be positive.
};

namespace detail {

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
inline std::string_view series_colour(std::size_t series) {
    constexpr std::array colours{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#555"};
    return colours[series % colours.size()];
}

/// Room enough for the widest of the labels in a 12 px sans-serif font.
inline double label_width(const std::vector<std::string>& labels) {
    double widest = 0;
    for (const auto& label : labels) {
        double width = 0;
        for (const char c : label) width += c >= 'a' && c <= 'z' ? 7.2 : is_ascii({&c, 1}) ? 8.6 : 4.5;
        widest = std::max(widest, width);
    }
    return widest;
}

/// The room above a plot with a legend of this many series.
inline double legend_height(std::size_t series) { return 14 + 18 * static_cast<double>(series); }

/// Shapes in pixels from the top left, on white.
class Canvas {
public:
    void rect(double x, double y, double width, double height, std::string_view fill) {
        add("<rect x='", x, "' y='", y, "' width='", width, "' height='", height, "' fill='", fill, "'/>");
    }

    void line(double x1, double y1, double x2, double y2, std::string_view stroke = "#222") {
        add("<path d='M", x1, ' ', y1, 'L', x2, ' ', y2, "' stroke='", stroke, "'/>");
    }

    void dot(double x, double y) { add("<circle cx='", x, "' cy='", y, "' r='2.5'/>"); }

    /// Each series' colour and name, a line each from the top.
    void legend(double left, const std::vector<std::string>& names) {
        for (std::size_t s = 0; s < names.size(); ++s) {
            rect(left, legend_height(s) - 6, 12, 12, series_colour(s));
            label(left + 18, legend_height(s), names[s], "start");
        }
    }

    /// `y` is the middle of the line of text, and `anchor` is "start", "middle" or "end".
    void label(double x, double y, std::string_view words, std::string_view anchor, int turn = 0,
               std::string_view fill = "#222") {
        add("<text transform='translate(", x, ' ', y, turn == 0 ? "" : text(") rotate(", turn),
            ")' y='4' text-anchor='", anchor, "' fill='", fill, "'>", escape_xml(words), "</text>");
    }

    template <class... Parts>
    void add(const Parts&... parts) {
        body_ += text(std::fixed, std::setprecision(1), parts..., '\n');
    }

    std::string finish(double width, double height) const {
        const long w = std::lround(width);
        const long h = std::lround(height);
        return text("<svg xmlns='http://www.w3.org/2000/svg' width='", w, "' height='", h, "' viewBox='0 0 ", w, ' ', h,
                    "' font-family='sans-serif' font-size='12'>\n<rect width='100%' height='100%' fill='#fff'/>\n",
                    body_, "</svg>\n");
    }

private:
    std::string body_;
};

/// Places values between two pixels, on an axis that is widened to round numbers. NaN is no value.
class Scale {
public:
    Scale(const Axis& axis, const std::vector<double>& values, double from, double to)
        : axis_(axis), from_(from), to_(to) {
        for (const double value : values) {
            if (std::isnan(value)) continue;
            require(std::abs(value) < 1e300, "cannot plot the value ", value);
            require(!axis.logarithmic || value > 0, "a logarithmic axis needs positive values, but got ", value);
            low_ = std::min(low_, warp(value));
            high_ = std::max(high_, warp(value));
        }
        if (low_ > high_) low_ = high_ = 0;
        if (high_ - low_ <= 1e-300 + 1e-9 * std::abs(high_)) high_ += std::max(1.0, std::abs(high_));
        const double rough = (high_ - low_) / 6;
        const double decade = std::pow(10.0, std::floor(std::log10(rough)));
        step_ = decade * (rough > 5 * decade ? 10 : rough > 2 * decade ? 5 : rough > decade ? 2 : 1);
        if (axis.logarithmic) step_ = std::max(step_, 1.0);
        low_ = std::floor(low_ / step_) * step_;
        high_ = std::ceil(high_ / step_) * step_;
    }

    double operator()(double value) const { return place(warp(value)); }

    /// Grid lines from `top` to `bottom`, with the numbers and the label below them.
    void draw_below(Canvas& canvas, double top, double bottom) const {
        for_each_tick([&](double x, const std::string& number) {
            canvas.line(x, top, x, bottom, "#ddd");
            canvas.label(x, bottom + 12, number, "middle");
        });
        canvas.label((from_ + to_) / 2, bottom + 32, axis_.label, "middle");
    }

    void draw_left(Canvas& canvas, double left, double right) const {
        for_each_tick([&](double y, const std::string& number) {
            canvas.line(left, y, right, y, "#ddd");
            canvas.label(left - 8, y, number, "end");
        });
        canvas.label(14, (from_ + to_) / 2, axis_.label, "middle", -90);
    }

private:
    double warp(double value) const { return axis_.logarithmic ? std::log10(value) : value; }
    double place(double warped) const { return std::lerp(from_, to_, (warped - low_) / (high_ - low_)); }

    template <class Draw>
    void for_each_tick(const Draw& draw) const {
        for (auto n = std::llround(low_ / step_); n <= std::llround(high_ / step_); ++n) {
            const double tick = static_cast<double>(n) * step_;
            draw(place(tick), text(std::setprecision(7), axis_.logarithmic ? std::pow(10.0, tick) : tick));
        }
    }

    Axis axis_;
    double from_, to_;
    double low_ = HUGE_VAL, high_ = -HUGE_VAL, step_ = 1;
};

}  // namespace detail
}  // namespace nnc
