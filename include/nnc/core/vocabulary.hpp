#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// Distinct words, numbered from 0 in order of arrival. A word costs its bytes and about 20 more.
class Vocabulary {
public:
    Vocabulary() = default;
    Vocabulary(std::initializer_list<std::string_view> words) {
        for (const auto word : words) add(word);
    }

    /// The word's number, which is the next free one if the word is new.
    Index add(std::string_view word) {
        if (2 * ends_.size() >= slots_.size()) reserve(size() + 1);
        auto& slot = slots_[slot_of(word)];
        if (slot == vacant) {
            slot = static_cast<std::uint32_t>(ends_.size());
            ends_.push_back(bytes_.append(word).size());
        }
        return slot;
    }

    /// Makes room for this many words in all.
    void reserve(Index count) {
        require(count < vacant / 2, "a vocabulary holds at most 2 billion words");
        if (2 * as_size(count) <= slots_.size()) return;
        slots_.assign(std::bit_ceil(std::max<std::size_t>(16, 2 * as_size(count))), vacant);
        ends_.reserve(slots_.size() / 2);
        for (Index id = 0; id < size(); ++id) slots_[slot_of((*this)[id])] = static_cast<std::uint32_t>(id);
    }

    std::optional<Index> find(std::string_view word) const {
        const std::uint32_t id = slots_.empty() ? vacant : slots_[slot_of(word)];
        return id == vacant ? std::nullopt : std::optional<Index>(id);
    }

    bool contains(std::string_view word) const { return find(word).has_value(); }
    Index size() const { return std::ssize(ends_); }

    /// Valid until the next `add`.
    std::string_view operator[](Index id) const {
        const std::size_t start = id == 0 ? 0 : at(ends_, id - 1);
        return {bytes_.data() + start, at(ends_, id) - start};
    }

    bool operator==(const Vocabulary& other) const { return bytes_ == other.bytes_ && ends_ == other.ends_; }

private:
    static constexpr std::uint32_t vacant = std::numeric_limits<std::uint32_t>::max();

    std::size_t slot_of(std::string_view word) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t slot = std::hash<std::string_view>{}(word)&mask;
        while (slots_[slot] != vacant && (*this)[slots_[slot]] != word) slot = (slot + 1) & mask;
        return slot;
    }

    std::string bytes_;
    std::vector<std::size_t> ends_;
    std::vector<std::uint32_t> slots_;
};

}  // namespace nnc
