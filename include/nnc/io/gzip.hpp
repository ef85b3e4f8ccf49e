#pragma once

#include <filesystem>
#include <fstream>
#include <istream>
#include <memory>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <nnc/detail/file_start.hpp>
#include <nnc/detail/unpacker.hpp>
#include <nnc/io/unicode.hpp>
#include <optional>
#include <ostream>
#include <streambuf>
#include <string>
#include <utility>
#include <vector>
#include <zlib.h>

namespace nnc::detail {

/// What packing and unpacking share: zlib's state, and a buffer on each side of it.
class GzipBuffer : public std::streambuf {
public:
    GzipBuffer() = default;
    GzipBuffer(const GzipBuffer&) = delete;
    GzipBuffer& operator=(const GzipBuffer&) = delete;

protected:
    static constexpr uInt size = 1U << 18U;
    static constexpr int gzip_window = 16 + MAX_WBITS;
    static Bytef* bytes_of(std::vector<char>& buffer) { return reinterpret_cast<Bytef*>(buffer.data()); }

    z_stream state_{};
    std::vector<char> packed_ = std::vector<char>(size);
    std::vector<char> plain_ = std::vector<char>(size);
};

class Inflater : public GzipBuffer {
public:
    Inflater(std::streambuf* source, std::string name) : source_(source), name_(std::move(name)) {
        require(inflateInit2(&state_, gzip_window) == Z_OK, "zlib could not start");
    }
    ~Inflater() override { inflateEnd(&state_); }

private:
    int_type underflow() override {
        state_.next_out = bytes_of(plain_);
        state_.avail_out = size;
        while (state_.avail_out == size) {
            if (state_.avail_in == 0) {
                state_.next_in = bytes_of(packed_);
                state_.avail_in = static_cast<uInt>(source_->sgetn(packed_.data(), size));
            }
            if (state_.avail_in == 0 && whole_) return traits_type::eof();
            if (whole_ && *state_.next_in == 0) {  // Tapes and some archivers pad a file with zeros.
                ++state_.next_in;
                --state_.avail_in;
                continue;
            }
            if (whole_) inflateReset(&state_);  // Gzip files may be joined end to end.
            const int result = inflate(&state_, Z_NO_FLUSH);
            require(result != Z_BUF_ERROR, name_, ": the gzip data ends too soon; the file was cut short");
            whole_ = result == Z_STREAM_END;
            require(whole_ || result == Z_OK, name_, ": the gzip data is damaged (", state_.msg ? state_.msg : "", ")");
        }
        setg(plain_.data(), plain_.data(), plain_.data() + (size - state_.avail_out));
        return traits_type::to_int_type(plain_.front());
    }

    std::streambuf* source_;
    std::string name_;
    bool whole_ = false;
};

class Deflater : public GzipBuffer {
public:
    explicit Deflater(std::ostream& sink) : sink_(&sink) {
        // Numbers hardly repeat, so a longer search for matches would cost much time and save little.
        require(deflateInit2(&state_, Z_BEST_SPEED, Z_DEFLATED, gzip_window, 8, Z_DEFAULT_STRATEGY) == Z_OK,
                "zlib could not start");
        setp(plain_.data(), plain_.data() + size);
    }
    ~Deflater() override { deflateEnd(&state_); }

    void drain(int mode) {
        state_.next_in = bytes_of(plain_);
        state_.avail_in = static_cast<uInt>(pptr() - pbase());
        do {
            state_.next_out = bytes_of(packed_);
            state_.avail_out = size;
            deflate(&state_, mode);
            sink_->write(packed_.data(), size - state_.avail_out);
        } while (state_.avail_out == 0);
        setp(plain_.data(), plain_.data() + size);
    }

private:
    int_type overflow(int_type next) override {
        drain(Z_NO_FLUSH);
        return *sink_ ? sputc(traits_type::to_char_type(next)) : traits_type::eof();
    }

    std::ostream* sink_;
};

/// Writes to `out` what `write` writes, packed by gzip.
inline void write_gzipped(std::ostream& out, const Writer& write) {
    Deflater deflater(out);
    std::ostream plain(&deflater);
    write(plain);
    deflater.drain(Z_FINISH);
}

/// The bytes of a file or of another stream, unpacked if they are gzipped. Reading damaged data throws.
class InputFile : public std::istream {
public:
    explicit InputFile(const std::filesystem::path& path) : std::istream(nullptr), file_(open_input(path)) {
        attach(file_, path.string());
    }

    /// `source` must outlive this, and `name` is what messages call it.
    InputFile(std::istream& source, const std::string& name) : std::istream(nullptr) { attach(source, name); }

private:
    void attach(std::istream& source, const std::string& name) {
        require(!source.fail(), "cannot read ", name);
        const bool packed = source.rdbuf()->sgetc() == gzip_magic.front();
        rdbuf(packed ? &inflater_.emplace(source.rdbuf(), name) : source.rdbuf());
        exceptions(badbit);
    }

    std::ifstream file_;
    std::optional<Inflater> inflater_;
};

inline std::unique_ptr<std::istream> open_input_file(const std::filesystem::path& path) {
    return std::make_unique<InputFile>(path);
}

/// So that tables are unpacked too, though their readers are in <nnc/nnc.hpp>.
inline const bool unpacker_is_linked = (linked_unpacker = open_input_file) != nullptr;

}  // namespace nnc::detail
