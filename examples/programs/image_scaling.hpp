#pragma once

#include <map>
#include <nnc/linalg/scaling.hpp>
#include <optional>
#include <string>
#include "program.hpp"

/// --image-scaling. No value stands for the text vectors' mean length.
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
                                          "text: to the text vectors' mean length; range: each column to [-1, 1]")
        ->check(CLI::IsMember(choices))
        ->default_str("text");
}
