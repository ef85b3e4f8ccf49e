#pragma once

#include <cstddef>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/detail/bytes.hpp>
#include <nnc/detail/lines.hpp>
#include <optional>
#include <string_view>

namespace nnc::detail {

/// The first line of a word2vec file.
struct VectorHeader {
    Index count = 0;
    Index dimension = 0;

    /// Nothing unless the text starts with a line of two whole numbers.
    static std::optional<VectorHeader> parse(std::string_view head) {
        std::string_view line = trimmed(head.substr(0, head.find_first_of("\r\n")));
        const std::string_view first = take_field(line);
        const auto digits = [](std::string_view field) {
            return !field.empty() && field.find_first_not_of("0123456789") == std::string_view::npos;
        };
        if (!digits(first) || !digits(line)) return std::nullopt;
        constexpr Index huge = std::numeric_limits<Index>::max();
        return VectorHeader{parse_number<Index>(first).value_or(huge), parse_number<Index>(line).value_or(huge)};
    }

    static VectorHeader expect(std::string_view head, std::string_view name) {
        const auto header = parse(head);
        if (!header) fail(name, ", line 1: expected the count and the dimension, but found ", in_quotes(head));
        return *header;
    }

    void check_room(const ByteReader& bytes, std::size_t least_row_bytes) const {
        require(bytes.may_hold(as_size(count), least_row_bytes), bytes.name(), ": the header claims ", count,
                " vectors of ", dimension, " numbers, more than the file could hold; it may have been cut short");
    }
};

}  // namespace nnc::detail
