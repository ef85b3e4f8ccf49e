#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/embed/lookup.hpp>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// A feature matrix in factored form: blocks of columns side by side, each of which holds its distinct rows once.
/// Compounds share their words, so this is several times smaller than the matrix and as much quicker to multiply.
template <Real T>
class Features {
public:
    using Scalar = T;

    /// The words of one role ("modifiers", "heads" or "compounds") as they fared in one store.
    struct Sought {
        std::string role;
        Coverage coverage;
    };

    Features() = default;

    Features(std::vector<Lookup<T>> blocks, std::vector<Sought> coverage)
        : blocks_(std::move(blocks)), coverage_(std::move(coverage)) {
        for (const auto& block : blocks_) require_rows(block.size());
    }

    /// One plain matrix, for features from elsewhere that are to stand beside a modality's.
    explicit Features(Matrix<T> matrix, std::vector<Sought> coverage = {}) : coverage_(std::move(coverage)) {
        std::vector<Index> rows(as_size(matrix.rows()));
        std::iota(rows.begin(), rows.end(), Index{0});
        blocks_.push_back({std::move(matrix), std::move(rows)});
    }

    Index rows() const { return blocks_.empty() ? 0 : blocks_.front().size(); }
    Index cols() const {
        Index total = 0;
        for (const auto& block : blocks_) total += block.vectors.cols();
        return total;
    }
    const std::vector<Lookup<T>>& blocks() const { return blocks_; }
    const std::vector<Sought>& coverage() const { return coverage_; }

    /// Puts the other's columns to the right of these.
    Features& append(Features other) {
        if (!blocks_.empty() && !other.blocks_.empty()) require_rows(other.rows());
        for (auto& block : other.blocks_) blocks_.push_back(std::move(block));
        for (auto& sought : other.coverage_) coverage_.push_back(std::move(sought));
        return *this;
    }

    /// With no vectors at all, a model would be the majority baseline in disguise.
    void require_some_vector() const {
        const auto found = [](const Sought& sought) { return sought.coverage.found() > 0; };
        require(coverage_.empty() || std::any_of(coverage_.begin(), coverage_.end(), found),
                "no constituent has a vector; are the vectors for this language and spelling?");
    }

    Matrix<T> dense() const {
        auto matrix = detail::fresh_matrix<T>(rows(), cols());
        Index first = 0;
        for (const auto& block : blocks_) {
            block.expand_into(matrix, first);
            first += block.vectors.cols();
        }
        return matrix;
    }

private:
    void require_rows(Index count) const {
        require(count == rows(), "features side by side need equal row counts, but have ", rows(), " and ", count);
    }

    std::vector<Lookup<T>> blocks_;
    std::vector<Sought> coverage_;
};

}  // namespace nnc
