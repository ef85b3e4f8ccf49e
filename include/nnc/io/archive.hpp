#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

// The encoding of values in a model file; docs/models.md describes it. One function for each type serves both
// directions, so that reading and writing cannot drift apart.
namespace nnc::detail {

static_assert(std::endian::native == std::endian::little && sizeof(Index) == 8,
              "model files need a little-endian, 64-bit machine");

/// Its members in file order, as `archive(members...)`. Specialised in model_layout.hpp.
template <class Model>
struct Layout;

template <bool Reading>
class Archive {
public:
    static constexpr bool reading = Reading;

    std::string written;
    std::string_view unread;

    template <class... Values>
    void operator()(Values&... values) {
        (pass(values), ...);
    }

    /// What the rest of the library takes for granted of a model. A file must not be able to break it.
    static void check(bool holds, std::string_view what) { require(holds, "it is inconsistent in its ", what); }

private:
    void bytes(void* data, std::size_t size) {
        if (size == 0) return;
        if constexpr (Reading) {
            check(size <= unread.size(), "length");
            std::memcpy(data, unread.data(), size);
            unread.remove_prefix(size);
        } else {
            written.append(static_cast<const char*>(data), size);
        }
    }

    /// A number of items that take at least `least` bytes each, so that a false count allocates next to nothing.
    std::size_t count(std::size_t size, std::size_t least) {
        bytes(&size, sizeof size);
        check(!Reading || size <= unread.size() / least, "length");
        return size;
    }

    template <class Value>
    void pass(Value& value) {
        if constexpr (std::is_enum_v<Value> || std::same_as<Value, bool>) {
            auto byte = static_cast<std::uint8_t>(value);
            bytes(&byte, 1);
            if constexpr (Reading) value = static_cast<Value>(byte);
        } else if constexpr (std::is_arithmetic_v<Value>) {
            bytes(&value, sizeof value);
        } else {
            Layout<Value>::pass(*this, value);
        }
    }

    void pass(std::string& words) {
        const std::size_t size = count(words.size(), 1);
        if constexpr (Reading) words.resize(size);
        bytes(words.data(), size);
    }

    void pass(Vocabulary& words) {
        const auto size = static_cast<Index>(count(as_size(words.size()), 8));
        for (Index i = 0; i < size; ++i) {
            std::string word(Reading ? "" : words[i]);
            pass(word);
            if constexpr (Reading) check(words.add(word) == i, "words");
        }
    }

    template <Real T, int Rows>
    void pass(Eigen::Matrix<T, Rows, Eigen::Dynamic, Eigen::RowMajor>& matrix) {
        Index rows = matrix.rows(), cols = matrix.cols();
        (*this)(rows, cols);
        if constexpr (Reading) {
            constexpr Index most = Index{1} << 30U;
            check(rows >= 0 && rows <= most && cols >= 0 && cols <= most && (Rows != 1 || rows == 1), "matrices");
            check(as_size(rows * cols) <= unread.size() / sizeof(T), "length");
            matrix.resize(rows, cols);
        }
        bytes(matrix.data(), as_size(matrix.size()) * sizeof(T));
        check(matrix.size() == 0 || all_finite(matrix), "numbers, of which one is not finite");
    }

    template <class Item>
    void pass(std::vector<Item>& items) {
        const std::size_t size = count(items.size(), 8);
        if constexpr (Reading) items.clear();
        for (std::size_t i = 0; i < size; ++i) pass(Reading ? items.emplace_back() : items[i]);
    }

    template <class Item>
    void pass(std::optional<Item>& item) {
        bool present = item.has_value();
        pass(present);
        if (present) pass(Reading ? item.emplace() : *item);
    }

    template <class... Kinds>
    void pass(std::variant<Kinds...>& value) {
        auto kind = static_cast<std::uint8_t>(value.index());
        pass(kind);
        check(kind < sizeof...(Kinds), "kinds");
        std::uint8_t position = 0;
        ((kind == position++ ? pass(Reading ? value.template emplace<Kinds>() : std::get<Kinds>(value)) : void()), ...);
    }
};

}  // namespace nnc::detail
