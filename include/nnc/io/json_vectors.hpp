#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <istream>
#include <nlohmann/json.hpp>
#include <nnc/core/bytes.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/embed/table_builder.hpp>
#include <optional>
#include <ostream>
#include <streambuf>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc::detail {

/// A brace and then a quote or a closing brace. A brace and then a number is a row of a text file.
inline bool looks_like_json(std::string_view head) {
    constexpr std::string_view space = " \t\r\n";
    if (head.starts_with(byte_order_mark)) head.remove_prefix(byte_order_mark.size());
    const std::size_t first = head.find_first_not_of(space);
    if (first == std::string_view::npos) return false;
    const std::size_t second = head.find_first_not_of(space, first + 1);
    const std::string_view follows = head[first] == '{' ? "\"}" : head[first] == '[' ? "[{\"" : "";
    return second != std::string_view::npos && follows.find(head[second]) != std::string_view::npos;
}

/// Feeds the JSON parser and hears its events, so that the document is never held whole.
template <Real T>
class JsonVectors : public std::streambuf {
public:
    JsonVectors(ByteReader bytes, const ReadOptions& options) : bytes_(std::move(bytes)), options_(&options) {}

    EmbeddingTable<T> read() && {
        bytes_.expect_text();
        std::istream in(this);
        nlohmann::json::sax_parse(in, this);
        require(table_.has_value(), bytes_.name(), " holds no vectors");
        return std::move(*table_).finish();
    }

    bool start_object(std::size_t) { return descend_from(0); }
    bool start_array(std::size_t) { return descend_from(1); }
    bool end_object() { return true; }

    bool key(std::string& word) {
        word_ = word;
        numbers_.clear();
        return true;
    }

    bool number_integer(std::int64_t value) { return number(value); }
    bool number_unsigned(std::uint64_t value) { return number(value); }
    bool number_float(double value, const std::string&) { return number(value); }

    bool end_array() {
        --depth_;
        const Index count = std::ssize(numbers_);
        if (!table_) table_.emplace(place(), count, *options_);
        if (count != table_->dimension()) {
            fail(place(), ": ", in_quotes(word_), " has ", count, " numbers, but the first word has ",
                 table_->dimension());
        }
        const auto fill = [&](Index, T* row) { std::copy(numbers_.begin(), numbers_.end(), row); };
        table_->add({word_}, fill, [&](Index) { return place(); });
        return true;
    }

    bool null() { return refuse(); }
    bool boolean(bool) { return refuse(); }
    bool string(std::string&) { return refuse(); }
    bool binary(nlohmann::json::binary_t&) { return refuse(); }

    bool parse_error(std::size_t, const std::string& token, const std::exception&) {
        const std::string_view last =
            std::string_view(token).substr(token.size() - std::min<std::size_t>(token.size(), 20));
        fail(place(), ": the JSON ", ended_ ? "ends too soon, at " : "is broken, or holds NaN or infinity, at ",
             in_quotes(last));
    }

private:
    int_type underflow() override {
        constexpr std::size_t longest_token = 1U << 20U;
        bytes_.skip(chunk_.size());
        chunk_ = bytes_.peek(1);
        setg(chunk_.data(), chunk_.data(), chunk_.data() + chunk_.size());
        if (std::exchange(heard_, false)) heard_at_ = bytes_.offset();
        require(bytes_.offset() - heard_at_ <= longest_token, bytes_.name(), ", byte ", heard_at_,
                ": the word or number is longer than the limit");
        ended_ = chunk_.empty();
        return ended_ ? traits_type::eof() : traits_type::to_int_type(chunk_.front());
    }

    std::string place() const { return text(bytes_.name(), ", byte ", bytes_.offset() + as_size(gptr() - eback())); }

    bool refuse() const {
        fail(place(), ": expected one JSON object from each word to a flat array of numbers",
             word_.empty() ? "" : ", but found something else under " + in_quotes(word_));
    }

    bool descend_from(int depth) { return depth_++ == depth || refuse(); }

    template <class Number>
    bool number(Number value) {
        if (depth_ != 2) refuse();
        if (std::ssize(numbers_) == max_dimension)
            fail(place(), ": the dimension is above the limit of ", max_dimension);
        numbers_.push_back(static_cast<T>(value));
        return heard_ = true;
    }

    ByteReader bytes_;
    const ReadOptions* options_;
    std::optional<TableBuilder<T>> table_;
    std::string chunk_;
    std::string word_;
    std::vector<T> numbers_;
    int depth_ = 0;
    bool heard_ = false;  ///< Whether this chunk has held a number.
    std::size_t heard_at_ = 0;
    bool ended_ = false;
};

template <Real T>
void write_json_vectors(std::ostream& out, const EmbeddingTable<T>& table) {
    out << '{';
    std::string row;
    for (Index i = 0; i < table.size() && out; ++i) {
        row = i == 0 ? "\n" : ",\n";
        try {
            row += nlohmann::json(table.words()[i]).dump();
        } catch (const nlohmann::json::type_error&) {
            fail("cannot save the word ", in_quotes(table.words()[i]), ": JSON holds only UTF-8");
        }
        for (Index j = 0; j < table.dimension(); ++j)
            append_number(row += j == 0 ? ": [" : ", ", table.vectors()(i, j));
        out << row << ']';
    }
    out << "\n}\n";
}

}  // namespace nnc::detail
