#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <iomanip>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace nnc {

namespace detail {

/// A character or a truth value is more likely a slip than a figure.
template <class T>
concept PlainNumber = std::is_arithmetic_v<T> && !std::same_as<T, bool> && !std::same_as<T, char>;

}  // namespace detail

/// Words, which every format keeps as text, or a number.
struct Cell {
    Cell() = default;
    Cell(std::string_view words) : text(words) {}        ///< Text.
    Cell(std::string words) : text(std::move(words)) {}  ///< Text.
    Cell(const char* words) : text(words) {}             ///< Text.

    /// An integer in full, and any other number to 4 significant digits, or to the unit if it has more before the
    /// point. NaN gives an empty cell. `number_cell` sets the decimals.
    template <detail::PlainNumber Number>
    Cell(Number value) : numeric(true) {
        if constexpr (std::integral<Number>) {
            text = std::to_string(value);
        } else if (std::abs(value) >= 1000 && std::abs(value) < static_cast<Number>(1e15)) {
            text = std::to_string(std::llround(value));
        } else if (!std::isnan(value)) {
            text = value == 0 ? "0" : nnc::text(std::setprecision(4), value);
        }
    }

    std::string text;      ///< As it is shown.
    bool numeric = false;  ///< Set to the right, and left bare in CSV.
    bool bold = false;     ///< The best of its kind.
    bool starred = false;  ///< Significant.
};

/// Empty for NaN, which stands for a figure that does not exist.
inline Cell number_cell(double value, int decimals) {
    Cell cell = std::isnan(value) ? std::string() : text(std::fixed, std::setprecision(decimals), value);
    if (cell.text.find_first_not_of("-0.") == std::string::npos) std::erase(cell.text, '-');
    cell.numeric = true;
    return cell;
}

/// A whole number.
inline Cell count_cell(Index count) { return count; }

/// A share from 0 to 1 as the papers print it: times 100, to one decimal.
inline Cell percent_cell(double share) { return number_cell(100 * share, 1); }

/// A p-value to 4 decimals, or with an exponent if it is smaller.
inline Cell p_cell(double p) {
    Cell cell = number_cell(p, 4);
    if (p < 1e-4) cell.text = p == 0 ? "0" : text(std::scientific, std::setprecision(1), p);
    return cell;
}

/// A table of results, apart from any format.
struct Table {
    std::string name{};                     ///< The stem of its files.
    std::string caption{};                  ///< Shown above it.
    std::vector<std::string> columns{};     ///< The headings.
    std::vector<std::vector<Cell>> rows{};  ///< Each has a cell for each column.
    std::string note{};                     ///< Shown below it.

    /// Appends a row, as in `table.add({"text", 0.7, 12})`.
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
