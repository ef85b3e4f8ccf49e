#pragma once

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// A cell is text, which every format keeps as text, unless one of the functions below made it a number.
struct Cell {
    Cell() = default;
    Cell(std::string_view words) : text(words) {}
    Cell(std::string words) : text(std::move(words)) {}
    Cell(const char* words) : text(words) {}

    std::string text;
    bool numeric = false;
    bool bold = false;
    bool starred = false;  ///< Significant.
};

/// Empty for NaN, which stands for a figure that does not exist.
inline Cell number_cell(double value, int decimals) {
    Cell cell = std::isnan(value) ? std::string() : text(std::fixed, std::setprecision(decimals), value);
    if (cell.text.find_first_not_of("-0.") == std::string::npos) std::erase(cell.text, '-');
    cell.numeric = true;
    return cell;
}

inline Cell count_cell(Index count) { return number_cell(static_cast<double>(count), 0); }

/// A share from 0 to 1 as the papers print it: times 100, to one decimal.
inline Cell percent_cell(double share) { return number_cell(100 * share, 1); }

inline Cell p_cell(double p) {
    Cell cell = number_cell(p, 4);
    if (p < 1e-4) cell.text = p == 0 ? "0" : text(std::scientific, std::setprecision(1), p);
    return cell;
}

/// A table of results, apart from any format.
struct Table {
    std::string name{};  ///< The stem of its files.
    std::string caption{};
    std::vector<std::string> columns{};
    std::vector<std::vector<Cell>> rows{};
    std::string note{};

    void add(std::vector<Cell> row) {
        require(row.size() == columns.size(), "a row of ", row.size(), " cells does not fit ", columns.size(),
                " columns");
        rows.push_back(std::move(row));
    }

    /// Such a column is set to the right.
    bool has_numbers(std::size_t column) const {
        return std::any_of(rows.begin(), rows.end(), [&](const auto& row) { return row.at(column).numeric; });
    }
};

}  // namespace nnc
