#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <limits>
#include <nnc/core/bytes.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/embed/read_binary.hpp>
#include <nnc/embed/table_builder.hpp>
#include <nnc/io/gzip.hpp>
#include <nnc/io/npy_header.hpp>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// An array of any rank, flattened after its first axis in C order.
template <Real T>
struct NpyArray {
    std::vector<Index> shape{};  ///< Of what was read, so it starts with `rows.rows()`.
    Matrix<T> rows{};
};

inline constexpr Index all_rows = std::numeric_limits<Index>::max();

namespace detail {

/// The numbers of a .npy file, in the order in which they are stored.
class NpyReader {
public:
    explicit NpyReader(ByteReader bytes) : bytes_(std::move(bytes)), header_(read_npy_header(bytes_)) {}

    const NpyHeader& header() const { return header_; }
    const ByteReader& bytes() const { return bytes_; }
    const std::string& name() const { return bytes_.name(); }

    /// Moves on to the next `count` numbers.
    void fetch(Index count) {
        fetched_ = look_ahead(count);
        bytes_.skip(as_size(count) * header_.item_bytes);
    }

    /// Converts some of the numbers last fetched.
    template <Real T>
    void copy(Index first, Index count, T* out) const {
        const char* from = fetched_ + as_size(first) * header_.item_bytes;
        if (header_.item_bytes == 2) return copy_numbers<Eigen::half>(from, count, out);
        if (header_.item_bytes == 4) return copy_numbers<float>(from, count, out);
        copy_numbers<double>(from, count, out);
    }

    /// Reads a whole file in Fortran order. Row i goes to row `target(i)` of `out`, or nowhere if that is negative.
    template <Real T, class Target>
    void scatter(const Target& target, Matrix<T>& out) {
        const Index rows = header_.rows();
        const Index columns = header_.columns();
        const Index tall = std::min(rows, batch_numbers);
        const Index wide = rows == 0 ? 0 : batch_numbers / tall;
        std::vector<Index> places;
        for (Index left = 0; left < columns && rows > 0; left += wide) {
            places.resize(as_size(std::min(wide, columns - left)));
            for (Index j = 0; j < std::ssize(places); ++j) at(places, j) = place_in_c_order(left + j);
            for (Index top = 0; top < rows; top += tall) {
                Matrix<T> block(std::ssize(places), std::min(tall, rows - top));
                fetch(block.size());
                copy(0, block.size(), block.data());
                require(all_finite(block), name(), " holds NaN, infinity or a number too large");
                parallel_blocks(block.cols(), 4096, [&](Index first, Index length) {
                    for (Index i = first; i < first + length; ++i) {
                        const Index row = target(top + i);
                        for (Index j = 0; row >= 0 && j < block.rows(); ++j) out(row, at(places, j)) = block(j, i);
                    }
                });
            }
        }
    }

    /// Fortran order needs its whole matrix before the first row is complete. If the length of the stream is unknown,
    /// this sees a part of it first, so that a false header cannot cause a large allocation.
    void expect_numbers() {
        if (!bytes_.has_size()) look_ahead(header_.rows() * header_.columns() / 32);
    }

    void expect_end() {
        require(bytes_.peek(1).empty(), bytes_.place(), ": the file goes on after its array of shape ",
                header_.shape_text(), "; save one array to a file");
    }

private:
    const char* look_ahead(Index count) {
        const std::size_t size = as_size(count) * header_.item_bytes;
        const std::string_view fetched = bytes_.peek(size);
        require(fetched.size() >= size, bytes_.place(std::ssize(fetched)), ": the file ends before its array of shape ",
                header_.shape_text(), " does; it may have been cut short");
        return fetched.data();
    }

    Index place_in_c_order(Index column) const {
        Index place = 0;
        for (Index axis = 1; axis < std::ssize(header_.shape); ++axis) {
            const Index extent = at(header_.shape, axis);
            place = place * extent + column % extent;
            column /= extent;
        }
        return place;
    }

    ByteReader bytes_;
    NpyHeader header_;
    const char* fetched_ = nullptr;
};

template <Real T>
void write_npy(std::ostream& out, const Matrix<T>& rows) {
    out << NpyHeader{sizeof(T), false, {rows.rows(), rows.cols()}}.bytes();
    out.write(reinterpret_cast<const char*>(rows.data()), rows.size() * Index{sizeof(T)});
}

}  // namespace detail

/// Reads a .npy array of float16, float32 or float64 in either order, keeping at most `most_rows` of its first axis.
template <Real T = float>
NpyArray<T> read_npy(std::istream& in, Index most_rows = all_rows, const std::string& name = "the stream") {
    require(most_rows >= 0, "the number of rows to read must not be negative, but is ", most_rows);
    InputFile plain(in, name);
    detail::NpyReader file(ByteReader(plain, name));
    NpyArray<T> array{file.header().shape};
    const Index rows = array.shape.front() = std::min(most_rows, file.header().rows());
    const Index columns = file.header().columns();
    if (file.header().fortran_order) {
        file.expect_numbers();
        array.rows.resize(rows, columns);
        file.scatter([&](Index i) { return i < rows ? i : -1; }, array.rows);
    } else {
        array.rows.resize(0, columns);
        for (Index done = 0, count = 0; done < rows * columns; done += count) {
            file.fetch(count = std::min(detail::batch_numbers, rows * columns - done));
            if (done + count > array.rows.size()) {
                array.rows.conservativeResize(std::min(rows, 2 * (done + count) / columns + 1), columns);
            }
            file.copy(0, count, array.rows.data() + done);
            require(all_finite(VectorView<T>(array.rows.data() + done, count)), name,
                    " holds NaN, infinity or a number too large");
        }
        array.rows.conservativeResize(rows, columns);
    }
    if (rows == file.header().rows()) file.expect_end();
    return array;
}

template <Real T = float>
NpyArray<T> read_npy(const std::filesystem::path& path, Index most_rows = all_rows) {
    auto in = open_input(path);
    return read_npy<T>(in, most_rows, path.string());
}

template <Real T>
void write_npy(const std::filesystem::path& path, const Matrix<T>& rows) {
    write_file(path, [&](std::ostream& out) { detail::write_npy(out, rows); });
}

}  // namespace nnc
