#pragma once

#include <algorithm>
#include <iterator>
#include <nnc/corpus/space.hpp>
#include <nnc/embed/neighbours.hpp>
#include <nnc/pipeline/phrase_table.hpp>
#include <nnc/report/table.hpp>
#include <optional>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// The neighbours of words, and of phrases as observed or as composed.
struct NeighbourQuery {
    Index count = 10;
    std::optional<AnyComposer> composer{};  ///< For queries of two words. Without one, a phrase's own vector is used.
    std::optional<Compounds> training{};    ///< What it learns from. By default, all the phrases of the space.
    Progress progress{};

    /// An item is not its own neighbour, but a composed phrase may find its observed vector, which its composer never
    /// saw. The last column has the keys that were used, where they are not the query's words.
    template <Real T>
    Table run(const SemanticSpace<T>& space, const std::vector<std::string>& queries) const {
        require(count > 0, "the number of neighbours must be positive, but is ", count);
        const EmbeddingTable<T>& vectors = space.vectors;
        Matrix<T> sought(std::ssize(queries), vectors.dimension());
        std::vector<Index> own(queries.size(), -1), composed;
        std::vector<std::string> keys;
        Compounds phrases;
        for (Index i = 0; i < sought.rows(); ++i) {
            std::istringstream query(at(queries, i));
            const std::vector<std::string> words(std::istream_iterator<std::string>(query), {});
            const FoundPhrase found = words.size() == 2 ? space.locate({words[0], words[1]}) : FoundPhrase{};
            const auto key_of = [&](std::optional<Index> row, const std::string& word, const char* remedy = "") {
                if (!row) fail("no vector for ", in_quotes(word), remedy);
                return std::string(vectors.words()[*row]);
            };
            if (!composer || words.size() < 2) {
                const auto row = found.phrase ? found.phrase : find_row(vectors, at(queries, i));
                keys.push_back(key_of(row, at(queries, i), words.size() == 2 ? "; choose a composer to make one" : ""));
                at(own, i) = row.value_or(-1);
                sought.row(i) = vectors.vectors().row(at(own, i));
            } else {
                require(words.size() == 2, "a composer takes two words, but ", in_quotes(at(queries, i)), " has ",
                        words.size());
                phrases.push_back({key_of(found.modifier, words[0]), key_of(found.head, words[1])});
                keys.push_back(phrases.back().phrase());
                composed.push_back(i);
            }
        }
        if (composer && !phrases.empty()) detail::set_rows(sought, composed, compose(*composer, space, phrases));

        Table table{"neighbours", "", {"query", "rank", "neighbour", "cosine", "found as"}};
        const auto found = CosineIndex<T>(vectors).nearest_each(sought, std::min(count, vectors.size()) + 1);
        for (Index i = 0; i < sought.rows(); ++i) {
            const std::string& query = at(queries, i);
            require(!at(found, i).empty(), "the vector of ", in_quotes(query), " is zero, so it has no neighbours");
            Index rank = 0;
            for (const Neighbour& near : at(found, i)) {
                if (near.row == at(own, i) || rank == count) continue;
                table.add(
                    {query, ++rank, near.word, number_cell(near.cosine, 4), at(keys, i) == query ? "" : at(keys, i)});
            }
        }
        return table;
    }

private:
    template <Real T>
    Matrix<T> compose(const AnyComposer& method, const SemanticSpace<T>& space, const Compounds& phrases) const {
        Source<T> source{.name = "the space", .store = space.vectors, .phrases = training};
        if (!training && !space.items.empty()) source.phrases = space.phrases();
        if (method.get<T>().learns_by_modifier) {
            Compounds all = detail::learning_phrases(source, {}, {});
            const Vocabulary asked = group_by_modifier(phrases).modifiers;
            std::erase_if(all, [&](const Compound& one) {
                return !asked.contains(one.modifier) && !asked.contains(lower_case(one.modifier));
            });
            source.phrases = std::move(all);
        }
        const Composition composition{.composer = method, .scaling = Scaling{Scaling::unit}, .progress = progress};
        const EmbeddingTable<T> table = composition.compose(source, phrases, "fallback=error").table;
        return look_up(table, nnc::phrases(phrases)).dense();
    }
};

}  // namespace nnc
