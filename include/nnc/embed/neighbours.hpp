#pragma once

#include <algorithm>
#include <functional>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/embed/cosine.hpp>
#include <nnc/embed/cosine_screen.hpp>
#include <nnc/embed/keys.hpp>
#include <nnc/embed/table.hpp>
#include <optional>
#include <queue>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// The row under which the key rules find a word or phrase.
template <Real T>
std::optional<Index> find_row(const EmbeddingTable<T>& table, std::string_view word, const KeyRules& rules = {}) {
    for (const auto& key : rules.keys(word)) {
        if (const auto row = table.words().find(key)) return row;
    }
    return std::nullopt;
}

/// An item of a table, and its cosine with a query.
struct Neighbour {
    std::string_view word;  ///< Valid while the table lives.
    Index row = 0;
    double cosine = 0;
};

/// The neighbours of one query, nearest first.
using Neighbours = std::vector<Neighbour>;

/// Exact search by cosine among the rows of a table. It holds one more copy of them, in single precision.
///
///     const nnc::CosineIndex index(vectors);
///     for (const auto& neighbour : index.nearest(*vectors.find("red_car"), 5)) std::cout << neighbour.word;
template <Real T>
class CosineIndex {
public:
    /// How many queries share one pass over the items.
    static constexpr Index batch = 256;

    explicit CosineIndex(EmbeddingTable<T> table) : table_(std::move(table)), screen_(table_.vectors()) {}

    const EmbeddingTable<T>& table() const { return table_; }
    const detail::CosineScreen<T>& screen() const { return screen_; }

    /// For each row, its `count` nearest items, nearest first and of equals the earliest. A zero vector has none.
    std::vector<Neighbours> nearest_each(const Matrix<T>& queries, Index count) const {
        require_queries(queries);
        require(count > 0, "the number of neighbours must be positive, but is ", count);
        std::vector<Neighbours> found(as_size(queries.rows()));
        detail::parallel_blocks(queries.rows(), batch, [&](Index first, Index rows) {
            std::vector<Neighbours> seen = candidates(queries, first, rows, count);
            for (Index i = 0; i < rows; ++i) {
                Neighbours& best = at(seen, i);
                for (Neighbour& neighbour : best) {
                    neighbour.word = table_.words()[neighbour.row];
                    neighbour.cosine = cosine(view_row(queries, first + i), view_row(table_.vectors(), neighbour.row));
                }
                std::sort(best.begin(), best.end(), [](const Neighbour& a, const Neighbour& b) {
                    return std::pair(-a.cosine, a.row) < std::pair(-b.cosine, b.row);
                });
                best.resize(std::min(best.size(), as_size(count)));
            }
            std::move(seen.begin(), seen.end(), found.begin() + first);
        });
        return found;
    }

    /// The same for one query.
    Neighbours nearest(const Vector<T>& query, Index count) const { return nearest_each(query, count).front(); }

    /// The neighbours of an item, other than itself.
    Neighbours nearest_to_row(Index row, Index count) const {
        require(row >= 0 && row < table_.size(), "a table of ", table_.size(), " items has no row ", row);
        require(count > 0, "the number of neighbours must be positive, but is ", count);
        Neighbours others = nearest(table_.vectors().row(row), std::min(count, table_.size()) + 1);
        std::erase_if(others, [&](const Neighbour& neighbour) { return neighbour.row == row; });
        others.resize(std::min(others.size(), as_size(count)));
        return others;
    }

    void require_queries(const Matrix<T>& queries) const {
        require(queries.cols() == table_.dimension(), "vectors of ", queries.cols(),
                " dimensions cannot be sought among vectors of ", table_.dimension());
    }

private:
    /// All that may be among the nearest once the screen's rounding is allowed for.
    std::vector<Neighbours> candidates(const Matrix<T>& queries, Index first, Index rows, Index count) const {
        std::vector<Neighbours> seen(as_size(rows));
        std::vector<std::priority_queue<float, std::vector<float>, std::greater<>>> highest(seen.size());
        std::vector<float> floors;
        for (Index i = 0; i < rows; ++i) floors.push_back(queries.row(first + i).isZero(0) ? screen_.finished : -2);
        screen_.scan(queries, first, floors, [&](Index query, Index item, float score) {
            at(seen, query).push_back({{}, item, score});
            auto& scores = at(highest, query);
            scores.push(score);
            if (std::ssize(scores) > count) scores.pop();
            if (std::ssize(scores) == count) at(floors, query) = scores.top() - 2 * screen_.slack();
        });
        for (Index i = 0; i < rows; ++i) {
            std::erase_if(at(seen, i), [&](const Neighbour& neighbour) { return neighbour.cosine < at(floors, i); });
        }
        return seen;
    }

    EmbeddingTable<T> table_;
    detail::CosineScreen<T> screen_;
};

}  // namespace nnc
