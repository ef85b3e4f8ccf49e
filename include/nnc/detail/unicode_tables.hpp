#pragma once

#include <clocale>
#include <cwctype>
#include <nnc/core/error.hpp>
#include <nnc/detail/utf8.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace nnc::detail {

enum class UnicodeForm {
    composed,    ///< NFC.
    decomposed,  ///< NFD.
    lower,       ///< NFC, with each letter in lower case.
    folded,      ///< NFC, with full case folding: ß is ss.
    plain,       ///< NFKC, with full case folding: wide letters are narrow.
};

enum class CharacterKind { letter, space, other };

/// What nnc asks about text outside ASCII.
class UnicodeTables {
public:
    /// Nothing if the text is not UTF-8.
    virtual std::optional<std::string> map(std::string_view text, UnicodeForm form) const = 0;

    /// Digits and combining marks count as letters.
    virtual CharacterKind kind_of(wchar_t point) const = 0;

protected:
    ~UnicodeTables() = default;
};

/// The C library's tables, which need nothing linked. They know letters and their case, but no normal form.
class LocaleTables final : public UnicodeTables {
public:
    explicit LocaleTables(const char* name) : locale_(newlocale(LC_CTYPE_MASK, name, nullptr)) {}

    std::optional<std::string> map(std::string_view text, UnicodeForm form) const override {
        auto points = decode_utf8(text);
        if (!points) return std::nullopt;
        if (form == UnicodeForm::composed || form == UnicodeForm::decomposed) return std::string(text);
        for (wchar_t& point : *points) point = static_cast<wchar_t>(towlower_l(static_cast<wint_t>(point), locale()));
        return encode_utf8(*points);
    }

    CharacterKind kind_of(wchar_t point) const override {
        const auto is = [&](const char* kind) {
            return iswctype_l(static_cast<wint_t>(point), wctype_l(kind, locale()), locale()) != 0;
        };
        if (is("alnum") || is("combining")) return CharacterKind::letter;
        return is("space") ? CharacterKind::space : CharacterKind::other;
    }

private:
    locale_t locale() const {
        require(locale_ != nullptr, "text outside ASCII needs <nnc/io.hpp>, since this system has no C.UTF-8 locale");
        return locale_;
    }

    locale_t locale_;
};

/// Set before main in a program that includes <nnc/io.hpp> anywhere. A macro in its place would give one inline
/// function two definitions, in the files with and without that header.
inline const UnicodeTables* linked_unicode = nullptr;

inline const UnicodeTables& unicode_tables() {
    if (linked_unicode != nullptr) return *linked_unicode;
    static const LocaleTables system("C.UTF-8");
    return system;
}

}  // namespace nnc::detail
