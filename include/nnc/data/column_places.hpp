#pragma once

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <nnc/core/error.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/data/cells.hpp>
#include <nnc/data/columns.hpp>
#include <string>
#include <string_view>
#include <vector>

// Where the wanted columns stand, by the user's word or by a header's.
namespace nnc::detail {

struct Place {
    enum class Share { cell, first_word, last_word };

    Index position = -1;
    Index count = 1;
    Share share = Share::cell;

    bool found() const { return position >= 0; }
};

using Places = std::vector<Place>;

/// Puts the column, and the one after it, in one cell.
inline void join_at(Places& places, Index column, Index position) {
    at(places, column) = {position, 1, Place::Share::first_word};
    at(places, column + 1) = {position, 1, Place::Share::last_word};
}

/// The columns in their own order, with each compound in one cell or in two.
inline Places places_in_order(const Columns& columns, bool joined, Index position = 0) {
    Places places(columns.size());
    for (Index c = 0; c < std::ssize(columns); ++c) {
        if (at(places, c).found()) continue;
        at(places, c).position = position++;
        if (joined && !at(columns, c).joined.empty()) join_at(places, c, position - 1);
    }
    return places;
}

/// How many cells a row needs to fill the required columns.
inline Index cells_needed(const Columns& columns, const Places& places) {
    Index needed = 0;
    for (Index c = 0; c < std::ssize(columns); ++c) {
        if (at(columns, c).required) needed = std::max(needed, at(places, c).position + at(places, c).count);
    }
    return needed;
}

inline Index cells_needed(const Columns& columns, bool joined) {
    return cells_needed(columns, places_in_order(columns, joined));
}

/// The end of a message that asks for the columns option, with an example for each way to lay them out.
inline std::string columns_advice(const Columns& columns, std::string_view prefix) {
    const auto example = [&](bool joined) {
        std::string roles;
        const Places places = places_in_order(columns, joined);
        for (Index c = 0; c < std::ssize(columns); ++c) {
            const Place& place = at(places, c);
            if (!at(columns, c).required || place.share == Place::Share::last_word) continue;
            const auto& names = place.share == Place::Share::cell ? at(columns, c).names : at(columns, c).joined;
            roles += text(roles.empty() ? "" : ",", names.at(0), '=', place.position + 1);
        }
        return roles;
    };
    const std::string apart = example(false), together = example(true);
    return text("name the columns by position or header, as in ", prefix, "columns ", apart,
                apart == together ? "" : " or " + together);
}

/// A header's cell without the # that some files put before it.
inline std::string_view header_name(std::string_view cell) {
    return cell.starts_with('#') ? trimmed(cell.substr(1)) : cell;
}

inline bool is_among(std::string_view name, const std::vector<std::string>& names) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

/// Where the best of the names stands if the row is taken as a header, or -1.
inline Index named_position(const Row& row, const std::vector<std::string>& names) {
    Index position = -1;
    auto best = names.end();
    for (Index i = 0; i < std::ssize(row.cells); ++i) {
        const auto name = std::find(names.begin(), best, lower_case(header_name(at(row.cells, i))));
        if (name != best) position = i;
        best = name;
    }
    return position;
}

/// Whether a cell's first word is a name of the column, as in "Head noun" and "relation_type".
inline bool mentions(std::string_view cell, const std::vector<std::string>& names) {
    const std::string whole = lower_case(header_name(cell)), first = whole.substr(0, whole.find_first_of(" _."));
    return is_among(whole, names) || is_among(first, names);
}

/// The columns as the user's option has them: each under the name that it gives, or at the position that it gives.
class SoughtColumns {
public:
    SoughtColumns(const Columns& columns, const TableOptions& options) : columns_(columns), given_(columns.size()) {
        TextLines line(options.columns);
        Row choices;
        choices.read(line, ',');
        std::vector<bool> chosen(columns.size());
        for (const std::string& choice : choices.cells) {
            const auto refuse = [&](std::string_view why) {
                fail(options.prefix, "columns: ", in_quotes(choice), why, "; ",
                     columns_advice(columns, options.prefix));
            };
            const std::size_t equals = std::min(choice.find('='), choice.size());
            const std::string role = lower_case(trimmed(std::string_view(choice).substr(0, equals)));
            const auto named = std::find_if(columns.begin(), columns.end(), [&](const Column& one) {
                return is_among(role, one.names) || is_among(role, one.joined);
            });
            const std::string where =
                lower_case(header_name(trimmed(choice.substr(std::min(equals + 1, choice.size())))));
            if (named == columns.end() || where.empty()) refuse(" is not a role of this table with its column");
            const Index c = named - columns.begin();
            const bool joined = is_among(role, named->joined);
            for (const Index taken : {c, joined ? c + 1 : c}) {
                if (chosen[as_size(taken)]) refuse(" gives a role for the second time");
            }
            chosen[as_size(c)] = chosen[as_size(joined ? c + 1 : c)] = true;
            if (!choose(c, joined, where)) refuse(" has no such position or range");
        }
        for (const Column& column : columns_) {
            for (const auto* names : {&column.names, &column.joined}) {
                for (const std::string& name : *names) outlines_.set(outline(name));
            }
        }
    }

    const Columns& columns() const { return columns_; }
    const Places& given() const { return given_; }

    /// Whether the user has said where any column stands.
    bool chosen() const { return chosen_; }

    /// The places if the row is a header. `shift` cells at the start of each row of data have no name.
    Places under(const Row& row, Index shift = 0) const {
        const auto named = [&](const std::vector<std::string>& names) {
            const Index position = named_position(row, names);
            return position < 0 ? position : position + shift;
        };
        Places places = given_;
        for (Index c = 0; c < std::ssize(places); ++c) {
            if (!at(places, c).found()) at(places, c).position = named(at(columns_, c).names);
        }
        for (Index c = 0; c < std::ssize(places); ++c) {
            const auto& joined = at(columns_, c).joined;
            if (joined.empty() || (at(places, c).found() && at(places, c + 1).found())) continue;
            if (const Index position = named(joined); position >= 0) join_at(places, c, position);
        }
        return places;
    }

    /// How many of the row's cells are the name of some column. It is quick enough to ask of every row of data.
    Index count_names(const Row& row) const {
        return std::count_if(row.cells.begin(), row.cells.end(), [&](const std::string& cell) {
            if (!outlines_[outline(header_name(cell))]) return false;
            const std::string name = lower_case(header_name(cell));
            return std::any_of(columns_.begin(), columns_.end(), [&](const Column& one) {
                return is_among(name, one.names) || is_among(name, one.joined);
            });
        });
    }

    /// What the first required column that has no place would be called; empty if there is none.
    std::string_view lacking(const Places& places) const {
        for (Index c = 0; c < std::ssize(places); ++c) {
            const Column& column = at(columns_, c);
            if (!column.required || at(places, c).found()) continue;
            return column.names.empty() ? column.joined.at(0) : column.names[0];
        }
        return {};
    }

private:
    static constexpr std::size_t outline_count = 1U << 15U;

    /// A word's length and its first and last letters, in either case, five bits each.
    static std::size_t outline(std::string_view word) {
        const auto letter = [](char c) { return static_cast<std::size_t>(c) % 32; };
        return word.empty() ? 0 : (word.size() % 32 * 32 + letter(word.front())) * 32 + letter(word.back());
    }

    bool choose(Index c, bool joined, const std::string& where) {
        chosen_ = true;
        Column& column = at(columns_, c);
        column.required = true;
        if (!joined && c > 0) at(columns_, c - 1).joined.clear();
        if (!joined) column.joined.clear();
        if (where.find_first_not_of("0123456789-") != std::string::npos) {
            if (joined) column.names = at(columns_, c + 1).names = {};
            (joined ? column.joined : column.names) = {where};
            return true;
        }
        const std::size_t dash = where.find('-');
        const Index first = parse_number<Index>(where.substr(0, dash)).value_or(0);
        const Index last = parse_number<Index>(where.substr(dash + 1)).value_or(0);
        if (first < 1 || last < first || last > max_cells || (last > first && !column.averaged)) return false;
        at(given_, c) = {first - 1, last - first + 1};
        if (joined) join_at(given_, c, first - 1);
        return true;
    }

    Columns columns_;
    Places given_;
    std::bitset<outline_count> outlines_;  ///< Of all the names.
    bool chosen_ = false;
};

}  // namespace nnc::detail
