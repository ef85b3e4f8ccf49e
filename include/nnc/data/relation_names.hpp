#pragma once

#include <algorithm>
#include <map>
#include <nnc/core/labels.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/table_reader.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc::detail {

/// What is left of a label without the slips that would split one class in two. It serves to refuse, never to merge.
struct LabelShape {
    std::string folded;       ///< In lower case and plain width, with one kind of joint and no full stop at the end.
    std::wstring outline;     ///< The same, with one sign for any accented Latin letter.
    bool decomposed = false;  ///< Whether an accent is a character of its own.

    explicit LabelShape(std::string_view name) {
        std::wstring points = decode_utf8(lower_case(name)).value_or(L"");
        for (wchar_t& point : points) {
            if (point >= L'\uff01' && point <= L'\uff5e') point -= L'\uff01' - L'!';
            if (point == L'_' || point == L'-' || point == L'\u00a0') point = L' ';
        }
        if (points.ends_with(L'.')) points.pop_back();
        folded = encode_utf8(points);
        for (const wchar_t point : points) {
            const bool accent = point >= 0x300 && point < 0x370 && !outline.empty();
            if (accent) outline.pop_back();
            decomposed = decomposed || accent;
            outline +=
                accent || (point >= 0xc0 && point < 0x250) || (point >= 0x1e00 && point < 0x1f00) ? L'\0' : point;
        }
    }
};

/// Gathers the names of relations from any number of files into one table.
class RelationNames {
public:
    /// A provisional label for the name, which stands in the table's current row.
    Label add(std::string_view name, const TableReader& table) {
        if (const auto known = names_.find(name)) return *known;
        const auto refuse = [&](Index twin, std::string_view how) {
            table.fail("the label ", in_quotes(name), " differs only in ", how, " from ", in_quotes(names_[twin]), " (",
                       at(places_, twin), ")");
        };
        const LabelShape& shape = shapes_.emplace_back(name);
        if (const Index twin = folded_.add(shape.folded); twin < names_.size()) {
            refuse(twin,
                   lower_case(name) == lower_case(names_[twin]) ? "case" : "punctuation or the width of its letters");
        }
        const auto twin = first_of_outline_.emplace(shape.outline, names_.size()).first->second;
        if (at(shapes_, twin).decomposed != shape.decomposed)
            refuse(twin, "its accents or their Unicode form (NFC, NFD)");
        places_.push_back(text(table.name(), ", line ", table.line()));
        return names_.add(name);
    }

    const std::string& first_place(Label label) const { return at(places_, label); }
    Index size() const { return names_.size(); }

    /// The names in sorted order, with the labels renumbered to match, so that the order of rows does not matter.
    Vocabulary sorted(const std::vector<Labels*>& provisional) const {
        std::vector<std::string_view> order;
        for (Index id = 0; id < names_.size(); ++id) order.push_back(names_[id]);
        std::sort(order.begin(), order.end());
        Vocabulary relations;
        for (const auto name : order) relations.add(name);
        for (Labels* labels : provisional) {
            for (Label& label : *labels) label = relations.add(names_[label]);
        }
        return relations;
    }

private:
    Vocabulary names_;
    Vocabulary folded_;
    std::vector<LabelShape> shapes_;
    std::map<std::wstring, Index> first_of_outline_;
    std::vector<std::string> places_;
};

}  // namespace nnc::detail
