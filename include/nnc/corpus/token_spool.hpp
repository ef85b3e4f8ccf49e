#pragma once

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <nnc/core/matrix.hpp>
#include <random>
#include <span>
#include <system_error>
#include <vector>

namespace nnc::detail {

/// A word that counting may need. Others leave only their trace in `step`.
struct Token {
    static constexpr std::uint32_t max_step = 127;
    static constexpr std::uint32_t max_term = (1U << 25U) - 1;

    std::uint32_t term : 25;
    std::uint32_t step : 7;  ///< How many tokens after the last kept one it comes; 0 at the start of a sentence.

    static Token of(Index number, Index distance) {
        return {static_cast<std::uint32_t>(number) & max_term,
                static_cast<std::uint32_t>(std::min<Index>(distance, max_step)) & max_step};
    }
};

using Tokens = std::vector<Token>;

/// The corpus as numbers in a temporary file, so that text is parsed once however many passes follow, and may come
/// from a pipe. It is read back in chunks of whole sentences.
class TokenSpool {
public:
    /// A longer sentence is cut, since its pairs grow as the square of its length.
    static constexpr Index max_sentence = 1000;

    TokenSpool() {
        std::error_code error;
        folder_ = std::filesystem::temp_directory_path(error);
        require(!error, "there is no folder for temporary files; set TMPDIR to one");
        const auto path = folder_ / text("nnc-tokens-", std::random_device{}());
        errno = 0;
        file_.reset(std::fopen(path.c_str(), "w+bx"));
        check(file_ != nullptr);
        // With no name, the file goes when the process does, however it ends.
        std::filesystem::remove(path, error);
    }

    void append(std::span<const Token> tokens) {
        pending_.insert(pending_.end(), tokens.begin(), tokens.end());
        Index start = start_;
        for (Index i = std::ssize(pending_) - std::ssize(tokens); i < std::ssize(pending_); ++i) {
            if (i - start == max_sentence) at(pending_, i).step = 0;
            start = at(pending_, i).step == 0 ? i : start;
        }
        start_ = start;
        if (start_ >= chunk_tokens) flush(start_);
    }

    /// Ends the writing, and starts a pass. Returns the number of chunks.
    Index rewind() {
        if (!pending_.empty()) flush(std::ssize(pending_));
        check(std::fflush(file_.get()) == 0 && std::fseek(file_.get(), 0, SEEK_SET) == 0);
        next_ = 0;
        return std::ssize(sizes_);
    }

    void read(Tokens& chunk) {
        chunk.resize(sizes_[next_++]);
        check(std::fread(chunk.data(), sizeof(Token), chunk.size(), file_.get()) == chunk.size());
    }

private:
    static constexpr Index chunk_tokens = 50'000;

    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    void flush(Index count) {
        check(std::fwrite(pending_.data(), sizeof(Token), as_size(count), file_.get()) == as_size(count));
        sizes_.push_back(as_size(count));
        pending_.erase(pending_.begin(), pending_.begin() + count);
        start_ = 0;
    }

    void check(bool succeeded) const {
        if (succeeded) return;
        fail("cannot keep a temporary file in ", folder_.string(), ": ", last_system_error(),
             "; set TMPDIR to another folder");
    }

    std::filesystem::path folder_;
    std::unique_ptr<std::FILE, Close> file_;
    Tokens pending_;
    std::vector<std::size_t> sizes_;
    std::size_t next_ = 0;
    Index start_ = 0;  // Of the last sentence in pending_.
};

}  // namespace nnc::detail
