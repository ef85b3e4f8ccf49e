#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <nnc/pipeline/interpreter.hpp>
#include <nnc/report/formats.hpp>
#include <string>
#include <vector>

namespace nnc {

/// One line with `modifier`, `head`, `relations`, `similar`, `missing` (words that some store lacks), `missing_in` (the
/// same by store) and `keys` (for words found under another). An unknown probability is null.
inline std::string to_json(const Interpretation& answer) {
    using Json = nlohmann::ordered_json;
    Json json{{"modifier", answer.compound.modifier}, {"head", answer.compound.head}};
    for (const char* list : {"relations", "similar"}) json[list] = Json::array();
    for (const auto& [relation, probability] : answer.relations) {
        json["relations"].push_back({{"relation", relation}, {"probability", probability}});
    }
    for (const auto& [compound, relation, similarity] : answer.similar) {
        json["similar"].push_back({{"modifier", compound.modifier},
                                   {"head", compound.head},
                                   {"relation", relation},
                                   {"similarity", similarity}});
    }
    json["missing"] = answer.missing();
    json["missing_in"] = Json::object();
    for (const auto& [word, store] : answer.unknown) json["missing_in"][store].push_back(word);
    json["keys"] = Json::array();
    for (const auto& [word, key, store] : answer.respelled)
        json["keys"].push_back({{"word", word}, {"key", key}, {"store", store}});
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

namespace detail {

/// An answer's lists in words.
struct AnswerLists {
    std::vector<std::string> relations, similar, unknown, respelled;

    explicit AnswerLists(const Interpretation& answer) {
        for (const auto& [name, probability] : answer.relations) {
            relations.push_back(std::isnan(probability) ? name : text(name, ' ', percent_cell(probability).text, '%'));
        }
        for (const auto& one : answer.similar) similar.push_back(text(one.compound.phrase(), " (", one.relation, ')'));
        for (const auto& [word, store] : answer.unknown) unknown.push_back(text(word, " (", store, ')'));
        for (const auto& [word, key, store] : answer.respelled)
            respelled.push_back(text(word, " as ", key, " (", store, ')'));
    }

    static std::string joined(const std::vector<std::string>& items) { return some_of(items, items.size()); }
};

}  // namespace detail

/// A few lines for a terminal.
inline std::string to_text(const Interpretation& answer) {
    detail::AnswerLists lists(answer);
    if (lists.relations.empty()) lists.relations = {"none, since neither word is known"};
    const auto line = [&](const char* title, const std::vector<std::string>& items) {
        return items.empty() ? "" : title + printable(lists.joined(items)) + '\n';
    };
    return printable(answer.compound.phrase()) + '\n' + line("  relations: ", lists.relations) +
           line("  similar:   ", lists.similar) + line("  no vector: ", lists.unknown) +
           line("  found:     ", lists.respelled);
}

/// A row for each answer, with a pair of columns for each of the `top` relations: `relation` and `probability`, then
/// `relation2` and `probability2`, and so on.
inline Table to_table(const std::vector<Interpretation>& answers, Index top) {
    Table table{"answers", "", {"modifier", "head"}};
    for (Index k = 1; k <= top; ++k) {
        for (const char* name : {"relation", "probability"}) table.columns.push_back(k == 1 ? name : text(name, k));
    }
    table.columns.insert(table.columns.end(), {"similar", "missing", "keys"});
    for (const Interpretation& answer : answers) {
        std::vector<Cell> row{answer.compound.modifier, answer.compound.head};
        for (const auto& [name, probability] : answer.relations)
            row.insert(row.end(), {name, number_cell(probability, 6)});
        row.resize(as_size(2 + 2 * top));
        const detail::AnswerLists lists(answer);
        row.insert(row.end(),
                   {lists.joined(lists.similar), lists.joined(answer.missing()), lists.joined(lists.respelled)});
        table.add(std::move(row));
    }
    return table;
}

}  // namespace nnc
