#pragma once

#include <cstddef>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace nnc {

/// A bad argument, a bad input file or a failed write. The message is one line that names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The parts streamed one after another, the same in every locale.
template <class... Parts>
std::string text(const Parts&... parts) {
    std::ostringstream out;
    out.imbue(std::locale::classic());
    (out << ... << parts);
    return std::move(out).str();
}

/// A user's word as a message shows it: in quotes, on one line, and cut short if it is long.
inline std::string in_quotes(std::string_view word) {
    constexpr std::size_t longest = 60;
    std::string shown = "\"";
    for (const char c : word.substr(0, longest)) shown += static_cast<unsigned char>(c) < ' ' ? '?' : c;
    return shown += word.size() > longest ? "...\"" : "\"";
}

template <class... Parts>
[[noreturn]] void fail(const Parts&... message) {
    throw Error(text(message...));
}

template <class... Parts>
void require(bool condition, const Parts&... message) {
    if (!condition) [[unlikely]]
        fail(message...);
}

}  // namespace nnc
