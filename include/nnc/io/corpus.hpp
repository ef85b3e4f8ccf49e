#pragma once

// Including this anywhere in a program lets its corpora be JSON Lines.

#include <filesystem>
#include <istream>
#include <memory>
#include <nlohmann/json.hpp>
#include <nnc/core/error.hpp>
#include <nnc/corpus/corpus.hpp>
#include <nnc/io/gzip.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace nnc {

namespace detail {

/// A null text is an empty one.
inline std::string json_text(std::string_view line, const std::string& field) {
    using Json = nlohmann::json;
    // What is nested is not kept, so it costs no memory however deep it goes.
    const auto is_flat = [](int depth, Json::parse_event_t event, const Json&) {
        return depth == 0 ||
               (depth == 1 && event != Json::parse_event_t::object_start && event != Json::parse_event_t::array_start);
    };
    Json object = Json::parse(line, is_flat, false);
    if (!object.is_object()) fail("JSON Lines has one whole object on each line, but this is ", in_quotes(line));
    const auto found = object.find(field);
    if (found == object.end() || !(found->is_string() || found->is_null())) {
        fail("there is no text under ", in_quotes(field), " in ", in_quotes(line),
             "; name its field, as in --fields text=body");
    }
    return found->is_null() ? "" : std::move(found->get_ref<std::string&>());
}

inline const bool json_text_is_linked = (linked_json_text = json_text) != nullptr;

}  // namespace detail

/// An Opener for a Corpus or for `read_counts` that reads plain and gzipped files.
inline std::unique_ptr<std::istream> open_unpacked(const std::filesystem::path& path) {
    return detail::open_input_file(path);
}

}  // namespace nnc
