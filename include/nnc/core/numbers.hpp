#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <fast_float/fast_float.h>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace nnc::detail {

/// Reads the number that starts at `first`, and returns its end, or null if there is none. Unlike std::from_chars it
/// takes a plus sign, and rounds 1e-50 to zero and 1e50 to infinity if the type is too narrow.
template <class Number>
const char* scan_number(const char* first, const char* last, Number& value) {
    if (last - first > 1 && *first == '+' && first[1] != '-') ++first;
    if constexpr (std::floating_point<Number>) {
        const auto result = fast_float::from_chars(first, last, value);
        return result.ec == std::errc::invalid_argument ? nullptr : result.ptr;
    } else {
        const auto result = std::from_chars(first, last, value);
        return result.ec == std::errc{} ? result.ptr : nullptr;
    }
}

/// The finite number that the whole field spells, the same in every locale.
template <class Number = double>
std::optional<Number> parse_number(std::string_view field) {
    Number value{};
    const char* last = field.data() + field.size();
    if (field.empty() || scan_number(field.data(), last, value) != last || !std::isfinite(value)) return std::nullopt;
    return value;
}

/// Appends the shortest spelling that reads back as the same number.
template <class Number>
void append_number(std::string& out, Number value) {
    std::array<char, 32> digits;
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    out.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

}  // namespace nnc::detail
