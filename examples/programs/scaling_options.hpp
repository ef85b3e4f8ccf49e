#pragma once

#include <array>
#include <map>
#include <nnc/linalg/scaling.hpp>
#include <optional>
#include <string>
#include "choice.hpp"

/// --scaling, whose present value is the default.
inline CLI::Option* add_scaling(Program& program, nnc::Scaling& scaling, const std::string& help) {
    constexpr std::array<std::string_view, 5> names{"none", "range", "unit", "standard", "mean-length"};
    return add_choice(program, "--scaling", scaling.to, names, help);
}

/// --image-scaling. No value stands for the length of the text vectors.
inline void add_image_scaling(Program& program, std::optional<nnc::Scaling>& scaling) {
    using nnc::Scaling;
    const std::map<std::string, std::optional<Scaling>> choices{{"text", std::nullopt},
                                                                {"none", Scaling{Scaling::none}},
                                                                {"range", Scaling{Scaling::range}},
                                                                {"unit", Scaling{Scaling::unit}},
                                                                {"standard", Scaling{Scaling::standard}}};
    const auto set = [&scaling, choices](const std::string& name) { scaling = choices.at(name); };
    program
        .add_option_function<std::string>("--image-scaling", set,
                                          "text: as long as the text vectors; range: each column to [-1, 1]")
        ->check(CLI::IsMember(choices))
        ->default_str("text");
}
