#pragma once

#include <algorithm>
#include <cstddef>
#include <nnc/core/error.hpp>
#include <string>
#include <vector>
#include "program.hpp"

/// One warning, if there are any such words, with their number and the first few.
inline void warn_of(const Program& program, const std::vector<std::string>& words, const std::string& what) {
    constexpr std::size_t most = 10;
    if (words.empty()) return;
    std::string message = nnc::text("warning: ", words.size(), ' ', what, ':');
    for (std::size_t i = 0; i < std::min(words.size(), most); ++i) message += ' ' + nnc::in_quotes(words[i]);
    program.warn(words.size() > most ? message + " ..." : message);
}
