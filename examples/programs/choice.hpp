#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>
#include "program.hpp"

/// An option that sets an enum by name. The names are in the enum's order, and its present value is the default.
template <class Enum, std::size_t Count>
CLI::Option* add_choice(Program& program, const std::string& flag, Enum& value,
                        const std::array<std::string_view, Count>& names, const std::string& help) {
    const std::vector<std::string> choices(names.begin(), names.end());
    const auto set = [&value, choices](const std::string& name) {
        value = static_cast<Enum>(std::find(choices.begin(), choices.end(), name) - choices.begin());
    };
    return program.add_option_function<std::string>(flag, set, help)
        ->check(CLI::IsMember(choices))
        ->default_str(choices.at(static_cast<std::size_t>(value)));
}
