#include <nnc/core/unicode.hpp>
#include <nnc/data/leakage.hpp>
#include <nnc/data/read.hpp>
#include <nnc/embed/lookup.hpp>
#include <nnc/io/vectors.hpp>
#include <sstream>
#include <utility>
#include "support.hpp"

namespace unicode_tests {
using namespace nnc;
using detail::CharacterKind;

/// While it lives, the program is as one that has only <nnc/nnc.hpp>, and this locale.
class WithoutIo {
public:
    explicit WithoutIo(const detail::LocaleTables& tables) : before_(std::exchange(detail::linked_unicode, &tables)) {}
    ~WithoutIo() { detail::linked_unicode = before_; }
    WithoutIo(const WithoutIo&) = delete;
    WithoutIo& operator=(const WithoutIo&) = delete;

private:
    const detail::UnicodeTables* before_;
};

/// The number of the key under which the word is found, counting from 1, when only its keys are read; or 0.
float found(const std::string& word, const std::vector<std::string>& keys, const KeyRules& rules = {}) {
    std::stringstream file;
    for (Index i = 0; i < std::ssize(keys); ++i) file << at(keys, i) << ' ' << i + 1 << " 1\n";
    const auto store = read_vectors(file, {.keep = keys_for({{word, "x"}}, rules)});
    return look_up(store, {word}, rules).dense()(0, 0);
}

void check_letters() {
    CHECK(lower_case("Beach ÖL ДОМ ẞ") == "beach öl дом ß");
    CHECK(lower_case("CAF\xc9") == "caf\xc9");
    CHECK(found("WEISS", {"weise", "weiß"}) == 2);
    for (const wchar_t letter : std::wstring(L"ö油٣\u0301\u094d\u3099")) {
        CHECK(detail::unicode_tables().kind_of(letter) == CharacterKind::letter);
    }
    for (const wchar_t mark : std::wstring(L"—«€\u060c\u0387\u1361")) {
        CHECK(detail::unicode_tables().kind_of(mark) == CharacterKind::other);
    }
    CHECK(detail::unicode_tables().kind_of(L'\u2003') == CharacterKind::space);
}

TEST_CASE("letters and their case are known in any script, with or without the linked library") {
    check_letters();
    static const detail::LocaleTables system("C.UTF-8");
    const WithoutIo alone(system);
    check_letters();
}

TEST_CASE("with no UTF-8 locale and nothing linked, ASCII works and other letters name the remedy") {
    const detail::LocaleTables none("no-such-locale");
    const WithoutIo alone(none);
    const Dataset data = read_dataset(support::sample("compounds"));
    const auto store = read_word2vec(support::sample("vectors.bin"), {.keep = keys_for(data.compounds())});
    CHECK(look_up(store, constituents(data.train.compounds, &Compound::head)).coverage.found() > 0);
    CHECK(found("PRESS", {"press"}) == 1);
    CHECK_ERROR(lower_case("Öl"), "needs <nnc/io.hpp>");
}

TEST_CASE("only well-formed UTF-8 is decoded") {
    CHECK(detail::decode_utf8("a\xc3\xa9\xf0\x9f\x98\x80") == L"a\u00e9\U0001f600");
    CHECK(detail::encode_utf8(L"a\u00e9\U0001f600") == "a\xc3\xa9\xf0\x9f\x98\x80");
    for (const char* bytes : {"\xc3", "a\xa9", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
        CHECK_FALSE(detail::decode_utf8(bytes).has_value());
    }
}

TEST_CASE("accents match in either form, and capitals find their small letters") {
    CHECK(normal_form("Cafe\u0301") == "Caf\u00e9");
    CHECK(lower_case("CAFE\u0301") == "caf\u00e9");
    CHECK(case_folded("Weiß") == "weiss");
    for (const KeyRules& rules : {KeyRules{}, exact_keys}) {
        CHECK(found("cafe\u0301", {"cafe", "caf\u00e9"}, rules) == 2);
        CHECK(found("caf\u00e9", {"cafe", "cafe\u0301"}, rules) == 2);
        CHECK(found("cafe\u0301", {"caf\u00e9", "cafe\u0301"}, rules) == 2);
    }
    CHECK(found("CAF\u00c9 noir", {"cafe\u0301_noir"}) == 1);
    CHECK(found("WEISS", {"weiß", "weiss"}) == 2);
    CHECK(found("WEISS", {"weiß"}, exact_keys) == 0);
    CHECK(found("weiß", {"weiss"}) == 1);
    CHECK(found("MASSSTAB", {"maßstab"}) == 1);
    CHECK(found("SÜSSWASSER", {"süßwasser"}) == 1);
    CHECK(found("ΟΔΟΣ", {"οδος"}) == 1);
    CHECK(found("masse", {"maße"}) == 0);
    CHECK(leakage({{"weiß", "caf\u00e9"}}, {{"WEISS", "cafe\u0301"}}).compounds.size() == 1);
}

}  // namespace unicode_tests
