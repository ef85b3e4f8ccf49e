#pragma once

#include <filesystem>
#include <nnc/corpus/space.hpp>
#include <nnc/report/report.hpp>
#include <nnc/study/adjective/clusters.hpp>
#include <nnc/study/adjective/data.hpp>
#include <nnc/study/adjective/neighbours.hpp>
#include <nnc/study/adjective/rank_tables.hpp>
#include <nnc/study/adjective/ratings.hpp>
#include <nnc/study/adjective/settings.hpp>
#include <utility>

namespace nnc {

/// What `adjective_study` gives, and `write_results` writes.
struct AdjectiveResults {
    Report report{};
    Table phrase_ranks{};  ///< Each phrase under each method; too long for the page.
};

/// The three studies of Baroni and Zamparelli (2010) on these phrases, with all vectors at unit length.
///
///     nnc::write_results("out", nnc::adjective_study(space, nnc::target_phrases(space)));
template <Real T>
AdjectiveResults adjective_study(const SemanticSpace<T>& space, const Compounds& phrases,
                                 const AdjectiveSettings& settings = {}) {
    settings.check();
    const detail::AdjectiveData<T> data(space, phrases, settings.min_phrases);
    Report report{"Nouns are vectors, adjectives are matrices",
                  {text(data.test.size(), " phrases of ", data.groups.size(),
                        data.groups.size() == 1 ? " adjective" : " adjectives", ", in a space of ", data.table().size(),
                        " items and ", data.table().dimension(), " dimensions",
                        space.weighting.empty() ? "" : ", weighted by ", space.weighting, '.')}};
    report.kind = "adjective";
    report.notes.insert(report.notes.end(), data.notes.begin(), data.notes.end());
    report.notes.emplace_back("Published figures are those of Baroni and Zamparelli (2010), on their own corpus.");

    report.sections.push_back(detail::neighbour_section(data, settings.seed));
    const detail::RankTables<T> tables(data, settings);
    for (Section& section : tables.sections()) report.sections.push_back(std::move(section));
    report.sections.push_back(detail::cluster_section(data, settings, report.notes));
    if (!settings.ratings.empty()) report.sections.push_back(detail::rating_section(data, settings, report.notes));
    settings.progress("studying", 1);
    return {std::move(report), tables.phrase_ranks()};
}

/// The same on any vectors of words and phrases. What needs counts is left out.
template <Real T>
AdjectiveResults adjective_study(const EmbeddingTable<T>& vectors, const Compounds& phrases,
                                 const AdjectiveSettings& settings = {}) {
    return adjective_study(SemanticSpace<T>{.vectors = vectors}, phrases, settings);
}

/// The report's files, and phrase_ranks.csv.
inline void write_results(const std::filesystem::path& folder, const AdjectiveResults& results,
                          const std::vector<std::filesystem::path>& inputs = {}) {
    Report report = results.report;
    report.attachments.push_back({"phrase_ranks.csv", to_csv(results.phrase_ranks)});
    write_report(folder, report, inputs);
}

}  // namespace nnc
