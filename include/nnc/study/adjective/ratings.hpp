#pragma once

#include <algorithm>
#include <map>
#include <nnc/core/vocabulary.hpp>
#include <nnc/eval/phrase_ratings.hpp>
#include <nnc/report/report.hpp>
#include <nnc/study/adjective/data.hpp>
#include <nnc/study/adjective/settings.hpp>
#include <optional>
#include <string>
#include <vector>

namespace nnc::detail {

/// The pairs of each type, spelled as the table's keys. Where a space has a lemma in several classes, Mitchell and
/// Lapata's types tell which is meant.
template <Real T>
std::map<std::string, RatedPairs> ratings_by_type(const RatedPairs& ratings, const EmbeddingTable<T>& table) {
    const std::map<std::string, std::string> marks{
        {"adjectivenouns", "/j"}, {"compoundnouns", "/n"}, {"verbobjects", "/v"}};
    const auto respell = [&](std::string& word, const std::string& mark) {
        auto row = find_row(table, word + mark);
        if (!row) row = find_row(table, word);
        if (row) word = table.words()[*row];
    };
    std::map<std::string, RatedPairs> types;
    for (RatedPair pair : ratings) {
        const auto mark = marks.find(pair.type);
        for (Compound* phrase : {&pair.first, &pair.second}) {
            respell(phrase->modifier, mark == marks.end() ? "" : mark->second);
            respell(phrase->head, mark == marks.end() ? "" : "/n");
        }
        types[pair.type].push_back(std::move(pair));
    }
    return types;
}

template <Real T>
Section rating_section(const AdjectiveData<T>& data, const AdjectiveSettings& settings,
                       std::vector<std::string>& notes) {
    const auto types = ratings_by_type(settings.ratings, data.table());
    Vocabulary rated;
    std::vector<std::string> words;
    for (const auto& type : types) {
        for (const RatedPair& pair : type.second) {
            for (const Compound& phrase : {pair.first, pair.second}) {
                rated.add(phrase.phrase());
                words.insert(words.end(), {phrase.modifier, phrase.head});
            }
        }
    }
    const auto missing = look_up(data.table(), words).coverage.missing;
    if (!missing.empty()) notes.push_back("Rated words with no vector: " + some_of(missing) + '.');
    Compounds phrases = data.counted() ? data.space.phrases() : data.found;
    std::erase_if(phrases, [&](const Compound& phrase) { return rated.contains(phrase.phrase()); });
    const Triples<T> training = triples(phrases, data.table(), data.table());
    Index most = 0;
    for (const auto& rows : group_by_modifier(training.pairs.compounds).rows) most = std::max(most, std::ssize(rows));

    std::map<std::string, std::vector<std::vector<Cell>>> rows;
    const auto score = [&](const std::string& method, const auto& vector_of) {
        for (const auto& type : types) {
            const RatingAgreement found = rating_agreement(type.second, vector_of);
            rows[type.first].push_back({type.first, method, count_cell(found.covered), count_cell(found.pairs),
                                        number_cell(found.each.r, 2), number_cell(found.means.r, 2),
                                        p_cell(found.means.p)});
        }
    };
    score("observed", [&](const Compound& phrase) {
        const auto row = find_row(data.table(), phrase.phrase());
        return row ? std::optional(view_row(data.table().vectors(), *row)) : std::nullopt;
    });
    const auto defaults =
        text("fallback=error,components=", settings.components, ",min_phrases=", settings.min_phrases);
    for (const AnyComposer& choice : settings.composers) {
        const auto method = choice.get<T>(defaults);
        if (method.learns && most < settings.min_phrases) continue;
        settings.progress("rating by " + choice.name(), 0);
        const auto composer = method.fit_with(training, settings.progress);
        score(choice.name(), [&](const Compound& phrase) { return compose_phrase(phrase, data.table(), composer); });
    }

    Table table{"ratings",
                "Spearman's rho between cosine and rating",
                {"type", "method", "covered", "pairs", "rho", "rho of means", "p of means"}};
    table.note =
        "rho is with every person's rating, and rho of means with each pair's mean. Compare only rows that cover the "
        "same pairs.";
    for (const auto& type : rows) table.rows.insert(table.rows.end(), type.second.begin(), type.second.end());
    const std::string learning =
        most < settings.min_phrases
            ? text("Learned methods are left out, since no modifier has ", settings.min_phrases,
                   " phrases that are not rated.")
            : text("Learned methods are fitted on the ", training.size(), " phrases that are not rated.");
    return {
        "People's ratings of phrase similarity",
        {learning + " A pair is covered if its words have vectors and, for alm and ridge, its modifiers have matrices. "
                    "Here mult is in the reduced space."},
        {table}};
}

}  // namespace nnc::detail
