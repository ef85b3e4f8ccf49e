#pragma once

#include <charconv>
#include <cstdint>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <nnc/detail/lines.hpp>
#include <string_view>

// The lines of the files that wndb(5WN) describes.
namespace nnc::detail {

/// The fields of one line of a WordNet file.
class WordNetFields {
public:
    WordNetFields(std::string_view line, const LineReader& lines) : rest_(line), lines_(lines) {}

    bool done() const { return rest_.empty(); }

    std::string_view word() {
        if (done()) lines_.fail("the line ends too soon for a WordNet file");
        std::size_t length = 0;
        while (length < rest_.size() && rest_[length] != ' ') ++length;
        const std::string_view field = rest_.substr(0, length);
        rest_ = trimmed(rest_.substr(length));
        return field;
    }

    std::uint32_t number(int base = 10) {
        const std::string_view field = word();
        std::uint32_t value = 0;
        const auto result = std::from_chars(field.data(), field.data() + field.size(), value, base);
        if (result.ec != std::errc{} || result.ptr != field.data() + field.size()) {
            fail("a WordNet file has a number here, but this has ", in_quotes(field));
        }
        return value;
    }

    void skip(std::uint64_t count) {
        while (count-- > 0) word();
    }

    template <class... Parts>
    [[noreturn]] void fail(const Parts&... message) const {
        lines_.fail(message...);
    }

private:
    std::string_view rest_;
    const LineReader& lines_;
};

/// Calls visit(fields) on each line but those of the licence, which start with a space.
template <class Visit>
void read_wordnet_file(const std::filesystem::path& path, const Visit& visit) {
    auto in = open_input(path);
    LineReader lines(in, path.string());
    while (const auto line = lines.next()) {
        if (line->empty() || line->front() == ' ') continue;
        WordNetFields fields(*line, lines);
        visit(fields);
    }
}

}  // namespace nnc::detail
