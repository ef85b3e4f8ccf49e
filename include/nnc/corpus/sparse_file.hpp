#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <functional>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <nnc/linalg/sparse.hpp>
#include <ostream>
#include <type_traits>
#include <utility>
#include <vector>

// A space's weighted.bin.
namespace nnc::detail {

/// Rows, columns and entries, then the row starts (all int64), the columns (uint32) and the values (float32).
template <Real T>
void write_sparse(std::ostream& out, const SparseRows<T>& matrix) {
    const auto put = [&](const auto& cells) {
        out.write(reinterpret_cast<const char*>(cells.data()), std::ssize(cells) * Index{sizeof cells[0]});
    };
    put(std::array{matrix.rows(), matrix.cols, matrix.entries()});
    put(matrix.starts);
    put(matrix.columns);
    put(std::vector<float>(matrix.values.begin(), matrix.values.end()));
}

template <Real T>
SparseRows<T> read_sparse(const std::filesystem::path& path, Index rows, Index cols) {
    auto in = open_input(path);
    const auto check = [&](bool sound) { require(sound, path.string(), " is damaged, or belongs to another space"); };
    const auto get = [&](auto& cells, Index count) {
        cells.resize(as_size(count));
        check(in.read(reinterpret_cast<char*>(cells.data()), count * Index{sizeof cells[0]}).good());
    };
    std::vector<Index> header;
    get(header, 3);
    const Index entries = header[2], left = static_cast<Index>(std::filesystem::file_size(path)) - 8 * (rows + 4);
    check(header[0] == rows && header[1] == cols && left >= 0 && left % 8 == 0 && left / 8 == entries);
    SparseRows<T> matrix{.cols = cols};
    std::vector<float> values;
    get(matrix.starts, rows + 1);
    get(matrix.columns, entries);
    get(values, entries);
    check(matrix.starts[0] == 0 && matrix.entries() == entries &&
          std::is_sorted(matrix.starts.begin(), matrix.starts.end()) &&
          std::all_of(values.begin(), values.end(), [](float value) { return value >= 0 && std::isfinite(value); }));
    for (Index i = 0; i < rows; ++i) {
        const auto columns = matrix.columns_of(i);
        check(std::adjacent_find(columns.begin(), columns.end(), std::greater_equal<>()) == columns.end() &&
              (columns.empty() || columns.back() < cols));
    }
    if constexpr (std::is_same_v<T, float>) {
        matrix.values = std::move(values);
    } else {
        matrix.values.assign(values.begin(), values.end());
    }
    return matrix;
}

}  // namespace nnc::detail
