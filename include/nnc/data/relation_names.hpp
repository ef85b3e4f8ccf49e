#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/core/labels.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/table_reader.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc::detail {

/// What is left of a label without the slips that would split one class in two: case, the width of letters, the kind of
/// joint, and a full stop at the end. It serves to refuse, never to merge.
inline std::string label_shape(std::string_view name) {
    std::string shape = keyword(name);
    std::replace(shape.begin(), shape.end(), '_', ' ');
    std::replace(shape.begin(), shape.end(), '-', ' ');
    return shape;
}

/// Without normal forms, such a label and its composed spelling would be two relations.
inline bool has_combining_accent(std::string_view name) {
    const std::wstring points = decode_utf8(name).value_or(L"");
    const auto after_latin = [](wchar_t letter, wchar_t mark) {
        return letter < 0x80 && mark >= 0x300 && mark < 0x370;
    };
    return std::adjacent_find(points.begin(), points.end(), after_latin) != points.end();
}

/// pandas, NumPy and spreadsheets write the class 1 as 1.0, 1.0e+00 or 1,0 when its column holds decimals.
inline std::string without_zero_decimals(std::string label) {
    constexpr double largest = 1e15;
    const std::size_t mark = label.find_first_of(".,+", 1);
    if (mark == std::string::npos || label.ends_with('.') || label.ends_with(",000")) return label;
    std::string digits = label;
    std::replace(digits.begin(), digits.end(), ',', '.');
    const auto value = parse_number(digits);
    if (!value || *value != std::round(*value) || std::abs(*value) > largest) return label;
    return std::to_string(static_cast<long long>(*value));
}

/// Gathers the names of relations from any number of files into one table.
class RelationNames {
public:
    /// A provisional label for the name, which stands in the table's current row.
    Label add(std::string_view cell, const TableReader& table) {
        if (const auto known = names_.find(cell)) return *known;
        const std::string name = without_zero_decimals(std::string(cell));
        if (const auto known = names_.find(name)) return *known;
        if (const Index twin = shapes_.add(label_shape(name)); twin < names_.size()) {
            const bool by_case = case_folded(name) == case_folded(names_[twin]);
            table.fail("the label ", in_quotes(name), " differs only in ",
                       by_case ? "case" : "punctuation or the width of its letters", " from ", in_quotes(names_[twin]),
                       " (", at(places_, twin), ")");
        }
        require(linked_unicode != nullptr || !has_combining_accent(name), table.name(), ", line ", table.line(),
                ": the label ", in_quotes(name),
                " has an accent as a character of its own; include <nnc/io.hpp>, which composes it");
        places_.push_back(text(table.name(), ", line ", table.line()));
        return names_.add(name);
    }

    std::string_view name(Label label) const { return names_[label]; }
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
    Vocabulary shapes_;
    std::vector<std::string> places_;
};

}  // namespace nnc::detail
