#pragma once

#include <algorithm>
#include <cstddef>
#include <istream>
#include <nnc/core/error.hpp>
#include <nnc/detail/file_start.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace nnc::detail {

/// A stream that can be looked ahead in, even if it is a pipe. The stream must outlive it.
class ByteReader {
public:
    /// `name` is what messages call the stream.
    ByteReader(std::istream& in, std::string name) : source_(in.rdbuf()), name_(std::move(name)) {
        require(!in.fail(), "cannot read ", name_);
        const std::streamoff start = source_->pubseekoff(0, std::ios::cur, std::ios::in);
        if (start < 0) return;
        const std::streamoff end = source_->pubseekoff(0, std::ios::end, std::ios::in);
        source_->pubseekpos(start, std::ios::in);
        if (end > start) size_ = static_cast<std::size_t>(end - start);
    }

    /// The unread bytes at hand: at least `count`, unless the stream ends first. Valid until a `peek` needs more.
    std::string_view peek(std::size_t count) {
        if (end_ - begin_ < count && !ended_) refill(count);
        return {buffer_.data() + begin_, end_ - begin_};
    }

    /// Passes over bytes that `peek` has shown.
    void skip(std::size_t count) {
        begin_ += count;
        offset_ += count;
    }

    /// Takes the next `count` bytes, with no stop in the buffer. Gives how many there were.
    std::size_t read(char* out, std::size_t count) {
        const std::size_t got = peek(0).copy(out, count);
        skip(got);
        const auto more = ended_ ? 0 : source_->sgetn(out + got, static_cast<std::streamsize>(count - got));
        offset_ += static_cast<std::size_t>(more);
        return got + static_cast<std::size_t>(more);
    }

    const std::string& name() const { return name_; }
    std::size_t offset() const { return offset_; }

    /// For a message: the name, and the offset of the byte that is `ahead` of the next one.
    std::string place(std::ptrdiff_t ahead = 0) const {
        return text(name_, ", byte ", static_cast<std::ptrdiff_t>(offset_) + ahead);
    }

    bool has_size() const { return size_.has_value(); }

    /// False if the stream is known to end before `count` more items of `size` bytes.
    bool may_hold(std::size_t count, std::size_t size) const {
        return !size_ || size == 0 || count <= (*size_ - std::min(*size_, offset_)) / size;
    }

    /// At the start of a stream.
    void skip_byte_order_mark() {
        if (peek(byte_order_mark.size()).starts_with(byte_order_mark)) skip(byte_order_mark.size());
    }

    /// At the start of text: refuses anything else, and skips a byte-order mark.
    void expect_text() {
        require_text(peek(1024), name_);
        skip_byte_order_mark();
    }

private:
    void refill(std::size_t count) {
        constexpr std::size_t least = 1U << 16U;
        buffer_.replace(0, end_ - begin_, buffer_, begin_, end_ - begin_);
        end_ -= std::exchange(begin_, 0);
        while (end_ < count && !ended_) {
            // The buffer grows only to the bytes that exist, so a false count in a file costs no memory.
            const std::size_t sure = size_ ? *size_ + 1 : buffer_.size();
            const std::size_t goal = std::max(least, std::min(count, end_ < sure ? sure : 2 * end_));
            if (buffer_.size() < goal) buffer_.resize(goal);
            const auto got = source_->sgetn(buffer_.data() + end_, static_cast<std::streamsize>(goal - end_));
            end_ += static_cast<std::size_t>(got);
            ended_ = got == 0;
        }
    }

    std::streambuf* source_;
    std::string name_;
    std::optional<std::size_t> size_;
    std::string buffer_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    std::size_t offset_ = 0;
    bool ended_ = false;
};

}  // namespace nnc::detail
