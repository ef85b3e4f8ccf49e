#pragma once

// Including this anywhere in a program gives all of it Unicode's normal forms and case folding, from utf8proc.

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <nnc/detail/unicode_tables.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utf8proc.h>

namespace nnc::detail {

class Utf8procTables final : public UnicodeTables {
public:
    std::optional<std::string> map(std::string_view text, UnicodeForm form) const override {
        int options = UTF8PROC_STABLE | (form == UnicodeForm::decomposed ? UTF8PROC_DECOMPOSE : UTF8PROC_COMPOSE);
        if (form == UnicodeForm::folded || form == UnicodeForm::plain) options |= UTF8PROC_CASEFOLD;
        if (form == UnicodeForm::plain) options |= UTF8PROC_COMPAT;
        const utf8proc_custom_func lower = [](utf8proc_int32_t point, void*) { return utf8proc_tolower(point); };
        utf8proc_uint8_t* bytes = nullptr;
        const auto length = utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                std::ssize(text), &bytes, static_cast<utf8proc_option_t>(options),
                                                form == UnicodeForm::lower ? lower : nullptr, nullptr);
        const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
        if (length < 0) return std::nullopt;
        return std::string(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(length));
    }

    CharacterKind kind_of(wchar_t point) const override {
        const std::string_view category = utf8proc_category_string(point);
        if (category[0] == 'L' || category[0] == 'M' || category == "Nd" || category == "Nl") {
            return CharacterKind::letter;
        }
        return category[0] == 'Z' ? CharacterKind::space : CharacterKind::other;
    }
};

inline constexpr Utf8procTables utf8proc_tables{};
inline const bool utf8proc_is_linked = (linked_unicode = &utf8proc_tables) != nullptr;

}  // namespace nnc::detail
