#pragma once

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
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
    /// A sentence with more contexts is cut, since its pairs grow as the square of its length.
    static constexpr Index max_sentence = 1000;

    TokenSpool() {
        // temp_directory_path refuses an empty TMPDIR, which other programs take as unset.
        const char* const chosen = std::getenv("TMPDIR");
        folder_ = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
        const auto path = folder_ / text("nnc-tokens-", std::random_device{}());
        errno = 0;
        file_.reset(std::fopen(path.c_str(), "w+bx"));
        check(file_ != nullptr);
        // With no name, the file goes when the process does, however it ends.
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }

    /// Only terms that are `is_context` count towards a sentence's length, so that listed words do not move the cuts.
    template <class IsContext>
    void append(std::span<const Token> tokens, const IsContext& is_context) {
        pending_.insert(pending_.end(), tokens.begin(), tokens.end());
        Index start = start_, length = length_;
        for (Index i = std::ssize(pending_) - std::ssize(tokens); i < std::ssize(pending_); ++i) {
            Token& token = at(pending_, i);
            const Index own = is_context(token.term) ? 1 : 0;
            if (length + own > max_sentence || i - start == max_tokens) token.step = 0;
            start = token.step == 0 ? i : start;
            length = (token.step == 0 ? 0 : length) + own;
        }
        start_ = start;
        length_ = length;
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
    static constexpr Index max_tokens = 1'000'000;  // In a sentence, so that memory is bounded whatever is listed.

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
    Index start_ = 0;   // Of the last sentence in pending_.
    Index length_ = 0;  // Its contexts.
};

}  // namespace nnc::detail
