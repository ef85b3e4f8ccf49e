#pragma once

#include <string_view>

namespace nnc {

/// CMake reads the project's version from this line.
inline constexpr std::string_view library_version = "0.1.0";

}  // namespace nnc
