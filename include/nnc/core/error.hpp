#pragma once

#include <cstddef>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// A bad argument, a bad input file or a failed write. The message is one line that names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The data are sound, but too few to learn from. A study leaves that cell blank, and gives the reason.
class TooLittleData : public Error {
public:
    using Error::Error;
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

/// Throws an Error whose message is the `text` of the parts.
template <class... Parts>
[[noreturn]] void fail(const Parts&... message) {
    throw Error(text(message...));
}

/// Calls `fail` unless the condition holds.
template <class... Parts>
void require(bool condition, const Parts&... message) {
    if (!condition) [[unlikely]]
        fail(message...);
}

/// As `require`, but throws TooLittleData.
template <class... Parts>
void require_enough(bool condition, const Parts&... message) {
    if (!condition) throw TooLittleData(text(message...));
}

namespace detail {

/// The first few, and how many more there are.
inline std::string some_of(const std::vector<std::string>& words, std::size_t most = 40) {
    std::string list;
    for (std::size_t i = 0; i < words.size() && i < most; ++i) list += (i > 0 ? ", " : "") + words[i];
    return words.size() > most ? text(list, " and ", words.size() - most, " more") : list;
}

}  // namespace detail

}  // namespace nnc
