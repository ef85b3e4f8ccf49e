#pragma once

#include <algorithm>
#include <array>
#include <nnc/data/compound.hpp>
#include <nnc/data/configurations.hpp>
#include <nnc/report/table.hpp>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The figures that Lang, van der Plas, Nissim and Gatt print, to stand beside a study's own. No result comes from here.
namespace nnc::detail {

inline constexpr std::array<std::string_view, 2> role_names{"modifiers", "heads"};
inline constexpr std::array<std::string_view, 5> subset_names{"any or none", "modifier", "head", "both", "neither"};

constexpr std::string_view role_name(Side side) { return role_names[side == &Compound::head ? 1 : 0]; }

/// `figures` are the cells in order: a dash is a blank, and a star marks significance. There is a row for each of
/// `rows`, or for each of `parts` within each.
inline Table published_table(std::string_view number, std::vector<std::string> columns, const char* figures,
                             std::span<const std::string_view> parts = {},
                             std::span<const std::string_view> rows = paper_configurations) {
    Table table{text("published_table", number), text("Table ", number, " as published by Lang et al."),
                std::move(columns)};
    std::istringstream cells(figures);
    for (const std::string_view name : rows) {
        for (std::size_t part = 0; part < std::max<std::size_t>(1, parts.size()); ++part) {
            std::vector<Cell> row{name};
            if (!parts.empty()) row.emplace_back(parts[part]);
            for (std::string figure; row.size() < table.columns.size() && cells >> figure;) {
                const bool starred = std::erase(figure, '*') > 0;
                Cell& cell = row.emplace_back(figure == "-" ? "" : figure);
                cell.numeric = true;
                cell.starred = starred;
            }
            table.add(std::move(row));
        }
    }
    return table;
}

/// The published counterpart of the table of that name.
inline Table published(std::string_view name) {
    if (name == "table1") {
        return published_table("1", {"Configuration", "Train", "Val", "Test"},
                               "13835 928 3701  4650 1593 766  9555 5316 3593  9048 5516 3900 "
                               "13968 934 3725  4614 1574 843  9511 5270 3846  8938 5640 4049");
    }
    if (name == "table2") {
        return published_table("2", {"Role", "Words", "ImageNet", "ResNet10", "ResNet100"},
                               "3126 38.7 36.4 32.4  3187 40.1 37.6 31.6", {}, role_names);
    }
    if (name == "table3") {
        return published_table("3", {"Configuration", "Overall", "Modifier", "Head"},
                               "7.5 40.0 59.3  6.7 - -  7.8 - 58.8  7.0 38.6 - "
                               "5.3 34.5 54.1  5.6 - -  6.3 - 52.6  5.2 34.8 -");
    }
    const std::vector<std::string> systems{"Configuration", "word2vec", "with ResNet10", "with ResNet100"};
    if (name == "table4a") {
        return published_table("4a", systems,
                               "66.3 66.0 66.4  44.2 44.1 43.7  57.9 58.3 57.7  50.8 51.0 51.3 "
                               "66.7 66.6 66.7  39.2 39.4 38.4  56.4 56.4 56.5  47.1 47.5 46.9");
    }
    if (name == "table4b") {
        return published_table("4b", systems,
                               "74.1 75.3* 75.2*  49.1 50.8* 50.0  63.5 64.0 63.1  55.5 56.7  56.0 "
                               "73.0 75.0  75.0   40.3 40.0  40.7  63.0 63.5 63.4  50.6 51.6* 52.0*");
    }
    if (name == "table5") {
        return published_table("5",
                               {"Configuration", "Overall", "Modifier", "Head", "word2vec FullAdd", "word2vec Concat",
                                "ResNet10 FullAdd", "ResNet10 Concat"},
                               "9.8 40.6 48.4 56.0 70.7 30.9 62.7  3.9 -    - 26.2 41.9  6.9 28.5 "
                               "6.3 -    47.1 45.7 59.7 20.4 47.0  5.7 32.0 - 30.8 47.1 19.8 40.4 "
                               "3.3 32.5 38.9 53.7 66.6 16.9 59.1  4.6 -    - 23.6 31.2  5.7 18.6 "
                               "2.8 -    36.1 34.4 51.3 10.7 41.1  3.4 33.8 - 36.5 41.7 10.8 34.4");
    }
    if (name == "table6") {
        return published_table("6",
                               {"Configuration", "Role", "word2vec slope", "word2vec p", "bimodal slope", "bimodal p"},
                               "-0.2049* <0.001 -0.1675* <0.001  -0.18     0.008 -0.99     0.028 "
                               "-0.1788   0.032 -0.1251   0.133   0.076    0.352  0.13     0.113 "
                               "-0.2322* <0.001 -0.2740* <0.001  -0.1924* <0.001 -0.2093* <0.001 "
                               "-0.1710* <0.001 -0.2118* <0.001   0.0053   0.888  0.0432   0.252 "
                               "-0.2128* <0.001 -0.2073* <0.001  -0.268*  <0.001 -0.27*   <0.001 "
                               " 0.1108   0.171  0.1665   0.041   0.0854   0.340  0.0296   0.741 "
                               "-0.1340*  0.001 -0.1581* <0.001  -0.3257* <0.001 -0.3306* <0.001 "
                               " 0.0393   0.278  0.0423   0.243   0.0659   0.090  0.0569   0.144",
                               role_names);
    }
    if (name == "table7") {
        return published_table(
            "7",
            {"Configuration", "fine-tuned BERT", "raw ResNet10", "raw eps", "normalised ResNet10", "normalised eps"},
            "78.7 69.7 0.99   78.7 0.47*   31.6 28.6 0.92   25.8 0.95 "
            "17.0 36.6 0.036*  6.7 0.98    11.1 40.2 0.004*  5.0 0.84 "
            "57.9 50.7 0.94   65.1 0.024*  19.5 14.5 1.00   15.0 0.79 "
            " 8.3 27.0 0.005*  8.3 0.55     4.4 29.5 0.036*  2.8 0.78");
    }
    require(name == "table8", "Lang et al. have no ", in_quotes(name));
    return published_table("8", {"Configuration", "Images for", "word2vec", "with ResNet10"},
                           "74.1 75.3*  70.46 71.43   72.78 74.65   70.76 72.59   76.84 77.9 "
                           "49.1 50.8*  41.29 46.04   48.4  51.24   41.3  43.22   56.84 53.77 "
                           "63.5 64.0   56.77 57.25   59.36 61.35   54.48 55.45   70.22 69.69 "
                           "55.5 56.7   54.3  55.7    50.85 54.64*  51.42 55.96*  58.99 59.14 "
                           "73.0 75.0   69.49 71.72*  69.19 72.06*  66.13 69.43   76.09 77.78* "
                           "40.3 40.0   41.19 40.91   39.21 35.04   42.03 38.94   42.33 44.59 "
                           "63.0 63.5   60.13 60.2    54.32 55.77   51.88 53.38   68.71 69.35 "
                           "50.6 51.6*  52.06 53.35   51.18 51.6    52.88 53.91   50.17 51.53",
                           subset_names);
}

}  // namespace nnc::detail
