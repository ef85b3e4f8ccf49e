#pragma once

#include <algorithm>
#include <cstddef>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/detail/bytes.hpp>
#include <nnc/detail/lines.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc::detail {

/// What precedes the numbers of a .npy file. xtensor's own loader cannot stop after some rows, convert the element
/// type, or check the shape before it allocates.
struct NpyHeader {
    std::size_t item_bytes = 4;
    bool fortran_order = false;
    std::vector<Index> shape{};

    Index rows() const { return shape.front(); }

    /// The numbers under each index of the first axis.
    Index columns() const {
        Index count = 1;
        for (Index axis = 1; axis < std::ssize(shape); ++axis) count *= at(shape, axis);
        return count;
    }

    std::string shape_text() const {
        std::string tuple;
        for (const Index extent : shape) tuple += text(tuple.empty() ? "" : ", ", extent);
        return text('(', tuple, shape.size() == 1 ? ",)" : ")");
    }

    std::string bytes() const {
        std::string fields = text("{'descr': '<f", item_bytes, "', 'fortran_order': ", fortran_order ? "True" : "False",
                                  ", 'shape': ", shape_text(), ", }");
        fields.append(63 - (fields.size() + 10) % 64, ' ') += '\n';
        return text(npy_magic, '\1', '\0', static_cast<char>(fields.size() % 256),
                    static_cast<char>(fields.size() / 256), fields);
    }
};

/// What stands between `open` and `close` after a key of the header's dictionary.
inline std::string_view npy_field(std::string_view fields, std::string_view key, std::string_view open,
                                  std::string_view close, const std::string& name) {
    const std::size_t first = fields.find_first_of(open, fields.find(':', fields.find(key)));
    const std::size_t last = first == std::string_view::npos ? first : fields.find_first_of(close, first + 1);
    require(last != std::string_view::npos, name, ": the .npy header is damaged: it gives no ", key);
    return trimmed(fields.substr(first + 1, last - first - 1));
}

inline std::vector<Index> npy_shape(std::string_view tuple, const std::string& name) {
    std::vector<Index> shape;
    double numbers = 1;
    for (std::string_view rest = tuple; !rest.empty();) {
        std::string_view field = trimmed(take_until(rest, ','));
        if (field.ends_with('L')) field.remove_suffix(1);  // Python 2 wrote long integers so.
        const Index extent = shape.emplace_back(parse_number<Index>(field).value_or(-1));
        numbers *= static_cast<double>(std::max<Index>(extent, 1));
        require(extent >= 0 && numbers < 1e15 && shape.size() <= 32, name, ": the .npy header claims the shape ",
                in_quotes(tuple), ", more than the file could hold");
    }
    require(!shape.empty(), name, " holds a single number, not an array");
    return shape;
}

inline NpyHeader read_npy_header(ByteReader& bytes) {
    const std::string& name = bytes.name();
    constexpr std::size_t longest = 1U << 16U;
    const std::string_view head = bytes.peek(longest);
    require(head.starts_with(npy_magic), name, " is not a .npy file: it begins ", opening(head));
    require(head.size() >= 12, name, ": the file ends inside its .npy header");
    require(head[6] >= 1 && head[6] <= 3, name, " is in version ", +head[6], " of .npy; versions 1 to 3 can be read");
    const std::size_t start = head[6] == 1 ? 10 : 12;
    std::size_t length = 0;
    for (std::size_t i = start; i > 8; --i) length = 256 * length + static_cast<unsigned char>(head[i - 1]);
    require(start + length <= std::min(head.size(), longest), name, ": the .npy header is cut short or too long");
    const std::string_view fields = head.substr(start, length);

    const std::string_view type = npy_field(fields, "descr", "'\"[", "'\"]", name);
    require(type != "|O", name, " holds pickled Python objects; save a plain array of floats");
    require(type == "<f2" || type == "<f4" || type == "<f8", name, " holds elements of type ", in_quotes(type),
            "; save it as float16, float32 or float64, as with array.astype('float32')");
    const std::string_view order = npy_field(fields, "fortran_order", ":", ",}", name);
    require(order == "True" || order == "False", name, ": the .npy header is damaged: it gives no fortran_order");
    NpyHeader header{as_size(type[2] - '0'), order == "True",
                     npy_shape(npy_field(fields, "shape", "(", ")", name), name)};
    bytes.skip(start + length);
    require(bytes.may_hold(as_size(header.rows() * header.columns()), header.item_bytes), name,
            ": the .npy header claims the shape ", header.shape_text(),
            ", more than the file could hold; it may have been cut short");
    return header;
}

}  // namespace nnc::detail
