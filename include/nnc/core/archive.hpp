#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace nnc {

/// Writes values to a model file or reads them back. A type lists its members once for both directions, so that the
/// two cannot drift apart:
///
///     void serialize(nnc::Archive& archive) { archive(classes, centroids); }
///
/// It takes numbers, enums, strings, Eigen matrices, a Vocabulary, any type with such a `serialize`, and vectors, maps
/// and optionals of those.
class Archive {
public:
    bool reading = false;
    std::uint32_t version = 2;  ///< Of the file.
    std::string written{};
    std::string_view unread{};

    template <class... Values>
    void operator()(Values&... values) {
        static_assert(std::endian::native == std::endian::little && sizeof(Index) == 8,
                      "model files need a little-endian, 64-bit machine");
        (pass(values), ...);
    }

    /// For what a model's code takes for granted, which a damaged file must not be able to break.
    static void check(bool holds, std::string_view what) { require(holds, "it is inconsistent in its ", what); }

private:
    void bytes(void* data, std::size_t size) {
        if (size == 0) return;
        if (reading) {
            check(size <= unread.size(), "length");
            std::memcpy(data, unread.data(), size);
            unread.remove_prefix(size);
        } else {
            written.append(static_cast<const char*>(data), size);
        }
    }

    std::size_t count(std::size_t size) {
        bytes(&size, sizeof size);
        check(!reading || size <= unread.size(), "length");
        return size;
    }

    template <class Value>
    void pass(Value& value) {
        if constexpr (std::is_enum_v<Value> || std::same_as<Value, bool>) {
            auto byte = static_cast<std::uint8_t>(value);
            bytes(&byte, 1);
            if (reading) value = static_cast<Value>(byte);
        } else if constexpr (std::is_arithmetic_v<Value>) {
            bytes(&value, sizeof value);
        } else if constexpr (requires { value.serialize(*this); }) {
            value.serialize(*this);
        } else {
            static_assert(std::is_empty_v<Value>, "a saved type needs `void serialize(nnc::Archive&)`");
        }
    }

    void pass(std::string& words) {
        const std::size_t size = count(words.size());
        if (reading) words.resize(size);
        bytes(words.data(), size);
    }

    void pass(Vocabulary& words) {
        const auto size = static_cast<Index>(count(as_size(words.size())));
        if (reading) words = {};
        for (Index i = 0; i < size; ++i) {
            std::string word(reading ? "" : words[i]);
            pass(word);
            if (reading) check(words.add(word) == i, "words");
        }
    }

    template <class T, int Rows, int Cols, int Order>
    void pass(Eigen::Matrix<T, Rows, Cols, Order>& matrix) {
        Index rows = matrix.rows(), cols = matrix.cols();
        (*this)(rows, cols);
        if (reading) {
            const auto fits = [](Index size, int fixed) {
                return size >= 0 && size <= Index{1} << 30U && (fixed == Eigen::Dynamic || size == fixed);
            };
            check(fits(rows, Rows) && fits(cols, Cols), "matrices");
            check(as_size(rows * cols) <= unread.size() / sizeof(T), "length");
            matrix.resize(rows, cols);
        }
        bytes(matrix.data(), as_size(matrix.size()) * sizeof(T));
        check(matrix.size() == 0 || all_finite(matrix), "numbers, of which one is not finite");
    }

    /// Items are added one by one, so that a false count allocates next to nothing.
    template <class Item>
    void pass(std::vector<Item>& items) {
        const std::size_t size = count(items.size());
        if (reading) items.clear();
        for (std::size_t i = 0; i < size; ++i) pass(reading ? items.emplace_back() : items[i]);
    }

    template <class Key, class Item, class Order>
    void pass(std::map<Key, Item, Order>& map) {
        std::vector<std::pair<Key, Item>> entries(map.begin(), map.end());
        pass(entries);
        if (reading) map = {entries.begin(), entries.end()};
    }

    template <class First, class Second>
    void pass(std::pair<First, Second>& pair) {
        (*this)(pair.first, pair.second);
    }

    template <class Item>
    void pass(std::optional<Item>& item) {
        bool present = item.has_value();
        pass(present);
        if (reading) item = present ? std::optional(Item{}) : std::nullopt;
        if (item) pass(*item);
    }
};

/// A fitted composer or classifier that can go into a model file. `saved_as` names its type there.
template <class Model>
concept Savable = requires {
    { Model::saved_as } -> std::convertible_to<std::string_view>;
};

}  // namespace nnc
