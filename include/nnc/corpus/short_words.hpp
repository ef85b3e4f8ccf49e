#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <nnc/core/matrix.hpp>
#include <optional>
#include <string_view>
#include <vector>

// Most words are a few ASCII letters. Taken eight bytes at a time, they are found and looked up with hardly a branch.
namespace nnc::detail {

/// This many bytes must be readable from the start of any word.
inline constexpr std::size_t word_slack = 16;

constexpr std::uint64_t in_each_byte(std::uint64_t byte) { return byte * 0x0101010101010101U; }

inline std::uint64_t eight_bytes(const char* text) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

/// How many of the next 16 bytes are ASCII letters before any other.
inline std::size_t leading_letters(const char* text) {
    const auto run = [](std::uint64_t bytes) {
        const std::uint64_t lower = (bytes | in_each_byte(' ')) & in_each_byte(0x7f);
        const std::uint64_t letters = (lower + in_each_byte(0x80 - 'a')) & ~(lower + in_each_byte(0x7f - 'z')) & ~bytes;
        return static_cast<std::size_t>(std::countr_zero(~letters & in_each_byte(0x80))) / 8;
    };
    const std::size_t first = run(eight_bytes(text));
    return first + first / 8 * run(eight_bytes(text + 8));
}

/// A number for each of some words of up to 12 ASCII letters, digits, hyphens and apostrophes, in any case.
class ShortWords {
public:
    struct Key {
        std::uint64_t front = 0;
        std::uint32_t back = 0;
        std::int32_t number = -1;
    };

    explicit ShortWords(Index most) : slots_(std::bit_ceil(as_size(4 * most + 1))) {}

    /// Nothing if the word is too long or holds anything else.
    static std::optional<Key> key(std::string_view word) {
        if (word.empty() || word.size() > 12) return std::nullopt;
        const std::size_t in_front = std::min<std::size_t>(word.size(), 8);
        const std::uint64_t front =
            (eight_bytes(word.data()) | in_each_byte(' ')) & (~std::uint64_t{0} >> (64 - 8 * in_front));
        const std::uint64_t back = (eight_bytes(word.data() + 8) | in_each_byte(' ')) &
                                   ((std::uint64_t{1} << (8 * (word.size() - in_front))) - 1);
        // An underscore has become 0x7f.
        const std::uint64_t high = front | back | (front + in_each_byte(1)) | (back + in_each_byte(1));
        if ((high & in_each_byte(0x80)) != 0) return std::nullopt;
        return Key{front, static_cast<std::uint32_t>(back)};
    }

    void add(Key word, Index number) {
        slots_[slot_of(word)] = {word.front, word.back, static_cast<std::int32_t>(number)};
    }

    /// The word's number, or -1.
    Index find(Key word) const { return slots_[slot_of(word)].number; }

private:
    std::size_t slot_of(Key word) const {
        const std::uint64_t mixed = (word.front ^ (word.front >> 29U) ^ word.back) * 0x9e3779b97f4a7c15U;
        for (auto slot = static_cast<std::size_t>(mixed >> 32U);; ++slot) {
            slot &= slots_.size() - 1;
            const Key& held = slots_[slot];
            // One branch for a hit and for a vacant slot, since which of them comes cannot be predicted.
            if (std::min((held.front ^ word.front) | (held.back ^ word.back), held.front) == 0) return slot;
        }
    }

    std::vector<Key> slots_;
};

}  // namespace nnc::detail
