#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <nnc/core/error.hpp>
#include <nnc/core/vocabulary.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace nnc {

namespace detail {

/// What stands before and after the word in each key of a file.
class KeyPattern {
public:
    /// `pattern` has {} for the word. An empty one takes every key as it is.
    explicit KeyPattern(std::string_view pattern) {
        if (pattern.empty()) return;
        const std::size_t hole = pattern.find("{}");
        require(hole != std::string_view::npos && hole == pattern.rfind("{}"), "the key pattern ", in_quotes(pattern),
                " must have one {} for the word, as {}_NOUN has");
        before_ = pattern.substr(0, hole);
        after_ = pattern.substr(hole + 2);
    }

    /// Empty if the key does not fit.
    std::string_view word_in(std::string_view key) const {
        const std::size_t around = before_.size() + after_.size();
        if (around == 0) return key;
        if (key.size() <= around || !key.starts_with(before_) || !key.ends_with(after_)) return {};
        return key.substr(before_.size(), key.size() - around);
    }

private:
    std::string before_, after_;
};

/// The pattern of a key with a path or a tag, such as /c/en/oil, oil_NOUN, oil|NOUN or oil-n; else empty.
inline std::string pattern_of(std::string_view key) {
    if (const std::size_t last = key.rfind('/'); key.starts_with('/') && last > 0) {
        return std::string(key.substr(0, last + 1)) + "{}";
    }
    const std::size_t joint = key.find_last_of("_|/#-");
    if (joint == std::string_view::npos || joint == 0 || joint + 1 == key.size()) return {};
    const std::string_view tag = key.substr(joint + 1);
    const bool capitals = std::all_of(tag.begin(), tag.end(), [](char c) { return c >= 'A' && c <= 'Z'; });
    return capitals || (tag.size() == 1 && tag[0] >= 'a' && tag[0] <= 'z') ? "{}" + std::string(key.substr(joint)) : "";
}

/// Keys from all through a file, at even steps, in bounded memory.
class KeySample {
public:
    void add(std::string_view key) {
        constexpr Index most = 1024;
        if (seen_++ % step_ != 0) return;
        keys_.add(key);
        if (keys_.size() < most) return;
        Vocabulary half;
        for (Index i = 0; i < most; i += 2) half.add(keys_[i]);
        keys_ = std::move(half);
        step_ *= 2;
    }

    const Vocabulary& keys() const { return keys_; }

private:
    Vocabulary keys_;
    Index seen_ = 0;
    Index step_ = 1;
};

}  // namespace detail

/// If most of a store's keys have a tag or a path, the pattern for `ReadOptions::key_pattern` that is likeliest to be
/// wanted: that of nouns, or of English, or else the commonest.
inline std::optional<std::string> suggest_key_pattern(const Vocabulary& keys) {
    std::map<std::string, Index> counts;
    Index seen = 0;
    for (Index i = 0; i < keys.size(); i += 1 + keys.size() / 2048, ++seen) ++counts[detail::pattern_of(keys[i])];
    if (2 * counts[""] >= seen) return std::nullopt;
    counts.erase("");
    const auto merit = [](const auto& entry) {
        const std::string_view pattern = entry.first, tag = pattern.substr(3);
        return std::pair(pattern.ends_with("/en/{}") || tag == "NOUN" || tag == "NN" || tag == "n", entry.second);
    };
    return std::max_element(counts.begin(), counts.end(),
                            [&](const auto& a, const auto& b) { return merit(a) < merit(b); })
        ->first;
}

}  // namespace nnc
