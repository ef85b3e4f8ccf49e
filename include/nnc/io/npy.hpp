#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/detail/bytes.hpp>
#include <nnc/detail/memory.hpp>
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
    Matrix<T> rows{};            ///< One for each entry of the first axis.
};

namespace detail {

inline constexpr Index all_rows = std::numeric_limits<Index>::max();

/// The numbers of a .npy file, in the order in which they are stored.
class NpyReader {
public:
    explicit NpyReader(ByteReader bytes) : bytes_(std::move(bytes)), header_(read_npy_header(bytes_)) {}

    const NpyHeader& header() const { return header_; }
    const ByteReader& bytes() const { return bytes_; }
    const std::string& name() const { return bytes_.name(); }

    /// The first `rows` rows.
    template <Real T>
    Matrix<T> first_rows(Index rows) {
        const Index columns = header_.columns();
        if (header_.fortran_order) {
            expect_numbers(header_.rows() * columns);
            auto out = fresh_matrix<T>(rows, columns);
            scatter([&](Index i) { return i < rows ? i : -1; }, out);
            return out;
        }
        auto out = fresh_matrix<T>(bytes_.has_size() ? rows : 0, columns);
        for (Index done = 0; done < rows * columns; done += run) {
            const Index count = std::min(run, rows * columns - done);
            if (done + count > out.size()) {
                expect_numbers(columns);
                out.conservativeResize(std::min(rows, 2 * (done + count) / columns + 1), columns);
            }
            read(count, out.data() + done);
        }
        out.conservativeResize(rows, columns);
        return out;
    }

    /// Reads the whole array. Row i goes to row `target(i)` of `out`, or nowhere if that is negative.
    template <Real T, class Target>
    void scatter(const Target& target, Matrix<T>& out) {
        if (header_.rows() == 0 || header_.columns() == 0) return;
        header_.fortran_order ? scatter_columns(target, out) : scatter_rows(target, out);
    }

    /// If the length of the stream is unknown, sees a part of the next `count` numbers before room is made for them,
    /// so that a false header cannot cause a large allocation.
    void expect_numbers(Index count) {
        if (!bytes_.has_size()) look_ahead(as_size(count / 32) * header_.item_bytes);
    }

    void expect_end() {
        require(bytes_.peek(1).empty(), bytes_.place(), ": the file goes on after its array of shape ",
                header_.shape_text(), "; save one array to a file");
    }

private:
    /// This many numbers stay in the cache until they have been checked.
    static constexpr Index run = 1 << 16;

    /// Takes and checks the next `count` numbers.
    template <Real T>
    void read(Index count, T* out) {
        const std::size_t size = as_size(count) * header_.item_bytes;
        if (header_.item_bytes == sizeof(T)) {
            if (bytes_.read(reinterpret_cast<char*>(out), size) < size) fail_cut_short();
        } else {
            const char* from = look_ahead(size);
            if (header_.item_bytes == 2) copy_numbers<Eigen::half>(from, count, out);
            if (header_.item_bytes == 4) copy_numbers<float>(from, count, out);
            if (header_.item_bytes == 8) copy_numbers<double>(from, count, out);
            bytes_.skip(size);
        }
        if (!all_finite(VectorView<T>(out, count))) {
            const Index place = taken_ + (std::find_if(out, out + count, [](T x) { return !std::isfinite(x); }) - out);
            const Index row = header_.fortran_order ? place % header_.rows() : place / header_.columns();
            fail(name(), ": row ", row + 1, not_finite);
        }
        taken_ += count;
    }

    template <Real T, class Target>
    void scatter_rows(const Target& target, Matrix<T>& out) {
        Matrix<T> block(std::min(header_.rows(), 1 + run / out.cols()), out.cols());
        for (Index top = 0; top < header_.rows(); top += block.rows()) {
            const Index count = std::min(block.rows(), header_.rows() - top);
            read(count * block.cols(), block.data());
            for (Index i = 0; i < count; ++i) {
                if (const Index row = target(top + i); row >= 0) out.row(row) = block.row(i);
            }
        }
    }

    template <Real T, class Target>
    void scatter_columns(const Target& target, Matrix<T>& out) {
        const Index rows = header_.rows();
        const Index tall = std::min(rows, batch_numbers);
        const Index wide = batch_numbers / tall;
        std::vector<Index> places;
        for (Index left = 0; left < out.cols(); left += wide) {
            places.resize(as_size(std::min(wide, out.cols() - left)));
            for (Index j = 0; j < std::ssize(places); ++j) at(places, j) = place_in_c_order(left + j);
            for (Index top = 0; top < rows; top += tall) {
                Matrix<T> block(std::ssize(places), std::min(tall, rows - top));
                read(block.size(), block.data());
                parallel_blocks(block.cols(), 4096, [&](Index first, Index length) {
                    for (Index i = first; i < first + length; ++i) {
                        const Index row = target(top + i);
                        for (Index j = 0; row >= 0 && j < block.rows(); ++j) out(row, at(places, j)) = block(j, i);
                    }
                });
            }
        }
    }

    const char* look_ahead(std::size_t size) {
        if (bytes_.peek(size).size() < size) fail_cut_short();
        return bytes_.peek(0).data();
    }

    [[noreturn]] void fail_cut_short() {
        fail(bytes_.place(std::ssize(bytes_.peek(0))), ": the file ends before its array of shape ",
             header_.shape_text(), " does; it may have been cut short");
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
    Index taken_ = 0;
};

template <Real T>
void write_npy(std::ostream& out, const Matrix<T>& rows) {
    out << NpyHeader{sizeof(T), false, {rows.rows(), rows.cols()}}.bytes();
    out.write(reinterpret_cast<const char*>(rows.data()), rows.size() * Index{sizeof(T)});
}

}  // namespace detail

/// Reads a .npy array of float16, float32 or float64 in either order, keeping at most `most_rows` of its first axis.
template <Real T = float>
NpyArray<T> read_npy(std::istream& in, Index most_rows = detail::all_rows, const std::string& name = "the stream") {
    require(most_rows >= 0, "the number of rows to read must not be negative, but is ", most_rows);
    detail::InputFile plain(in, name);
    detail::NpyReader file(detail::ByteReader(plain, name));
    NpyArray<T> array{file.header().shape};
    const Index rows = array.shape.front() = std::min(most_rows, file.header().rows());
    array.rows = file.first_rows<T>(rows);
    if (rows == file.header().rows()) file.expect_end();
    return array;
}

/// The same, from a file.
template <Real T = float>
NpyArray<T> read_npy(const std::filesystem::path& path, Index most_rows = detail::all_rows) {
    auto in = open_input(path);
    return read_npy<T>(in, most_rows, path.string());
}

/// Writes a matrix in C order, all or nothing.
template <Real T>
void write_npy(const std::filesystem::path& path, const Matrix<T>& rows) {
    write_file(path, [&](std::ostream& out) { detail::write_npy(out, rows); });
}

}  // namespace nnc
