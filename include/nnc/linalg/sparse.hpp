#pragma once

#include <cstdint>
#include <nnc/core/matrix.hpp>
#include <span>
#include <vector>

namespace nnc {

/// A matrix in compressed sparse row form. Within a row the columns ascend.
template <Real T>
struct SparseRows {
    Index cols = 0;
    std::vector<Index> starts{0};  ///< Row i has the entries from starts[i] up to starts[i + 1].
    std::vector<std::uint32_t> columns{};
    std::vector<T> values{};

    Index rows() const { return std::ssize(starts) - 1; }
    Index entries() const { return starts.back(); }

    std::span<const std::uint32_t> columns_of(Index row) const { return part(columns, row); }
    std::span<const T> values_of(Index row) const { return part(values, row); }

    /// Adds an entry to the row being built, which `end_row` closes.
    void push(Index column, T value) {
        columns.push_back(static_cast<std::uint32_t>(column));
        values.push_back(value);
    }
    void end_row() { starts.push_back(std::ssize(values)); }

    Vector<T> dense_row(Index row) const {
        Vector<T> cells = Vector<T>::Zero(cols);
        for (Index e = at(starts, row); e < at(starts, row + 1); ++e) cells[at(columns, e)] = at(values, e);
        return cells;
    }

    bool operator==(const SparseRows&) const = default;

private:
    template <class Cell>
    std::span<const Cell> part(const std::vector<Cell>& all, Index row) const {
        return {all.data() + at(starts, row), all.data() + at(starts, row + 1)};
    }
};

}  // namespace nnc
