#pragma once

#include <algorithm>
#include <nnc/compose/triples.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/detail/vector_product.hpp>
#include <nnc/embed/neighbours.hpp>
#include <nnc/pipeline/built_ins.hpp>
#include <nnc/report/table.hpp>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace nnc {

/// The keys such as red_car whose two words are keys too.
template <Real T>
Compounds joined_phrases(const EmbeddingTable<T>& table) {
    Compounds phrases;
    for (Index row = 0; row < table.size(); ++row) {
        const std::string_view key = table.words()[row];
        const std::size_t joint = key.find('_');
        if (joint == std::string_view::npos) continue;
        Compound phrase{std::string(key.substr(0, joint)), std::string(key.substr(joint + 1))};
        if (table.words().contains(phrase.modifier) && table.words().contains(phrase.head))
            phrases.push_back(std::move(phrase));
    }
    return phrases;
}

/// The neighbours of words, and of phrases as observed or as composed.
struct NeighbourQuery {
    Index count = 10;
    std::optional<AnyComposer> composer{};  ///< For queries of two words. Without one, a phrase's own vector is used.
    Progress progress{};

    /// An item is not its own neighbour, but a composed phrase may find its observed vector. A composer learns from the
    /// phrases of `training` that are not asked about.
    template <Real T>
    Table run(const EmbeddingTable<T>& vectors, const std::vector<std::string>& queries,
              Compounds training = {}) const {
        const auto method = composer.value_or("add").template get<T>("fallback=error");
        require(count > 0, "the number of neighbours must be positive, but is ", count);
        Matrix<T> sought(std::ssize(queries), vectors.dimension());
        std::vector<Index> own(queries.size(), -1), composed;
        Compounds phrases;
        for (Index i = 0; i < sought.rows(); ++i) {
            const std::vector<std::string> words = split(at(queries, i));
            if (!composer || words.size() < 2) {
                at(own, i) =
                    row_of(vectors, at(queries, i), words.size() == 2 ? "; choose a composer to make one" : "");
                sought.row(i) = vectors.vectors().row(at(own, i));
            } else {
                require(words.size() == 2, "a composer takes two words, but ", in_quotes(at(queries, i)), " has ",
                        words.size());
                const auto key = [&](const std::string& word) {
                    return std::string(vectors.words()[row_of(vectors, word, "")]);
                };
                phrases.push_back({key(words[0]), key(words[1])});
                composed.push_back(i);
            }
        }
        if (!phrases.empty())
            detail::set_rows(sought, composed, compose(method, vectors, phrases, std::move(training)));

        Table table{"neighbours", "", {"query", "rank", "neighbour", "cosine"}};
        const auto found = CosineIndex<T>(vectors).nearest_each(sought, std::min(count, vectors.size()) + 1);
        for (Index i = 0; i < sought.rows(); ++i) {
            require(!at(found, i).empty(), "the vector of ", in_quotes(at(queries, i)),
                    " is zero, so it has no neighbours");
            Index rank = 0;
            for (const Neighbour& near : at(found, i)) {
                if (near.row == at(own, i) || rank == count) continue;
                table.add({at(queries, i), count_cell(++rank), near.word, number_cell(near.cosine, 4)});
            }
        }
        return table;
    }

private:
    static std::vector<std::string> split(const std::string& query) {
        std::istringstream in(query);
        std::vector<std::string> words;
        for (std::string word; in >> word;) words.push_back(word);
        return words;
    }

    template <Real T>
    static Index row_of(const EmbeddingTable<T>& vectors, const std::string& word, const char* remedy) {
        const auto row = find_row(vectors, word);
        if (!row) fail("no vector for ", in_quotes(word), remedy);
        return *row;
    }

    template <Real T>
    Matrix<T> compose(const detail::ErasedComposer<T>& method, const EmbeddingTable<T>& vectors,
                      const Compounds& phrases, Compounds training) const {
        const auto unit = [&](const Compounds& compounds, Side side) {
            return unit_rows(look_up(vectors, constituents(compounds, side)).dense());
        };
        const Pairs<T> pairs{phrases, unit(phrases, &Compound::modifier), unit(phrases, &Compound::head)};
        std::vector<bool> asked(as_size(vectors.size()));
        for (const Compound& phrase : phrases) {
            if (const auto row = find_row(vectors, phrase.phrase())) asked[as_size(*row)] = true;
        }
        const ModifierGroups modifiers = group_by_modifier(phrases);
        std::erase_if(training, [&](const Compound& phrase) {
            const auto row = find_row(vectors, phrase.phrase());
            const bool needed = !method.learns_by_modifier || modifiers.modifiers.contains(phrase.modifier) ||
                                modifiers.modifiers.contains(lower_case(phrase.modifier));
            return !method.learns || !row || asked[as_size(*row)] || !needed;
        });
        Triples<T> known = triples(training, vectors, vectors);
        for (Matrix<T>* part : {&known.pairs.modifiers, &known.pairs.heads, &known.observed}) {
            *part = unit_rows(std::move(*part));
        }
        require(!method.learns_by_modifier || known.size() > 0, "the modifier ", in_quotes(phrases.front().modifier),
                " has no other observed phrase to learn a matrix from; the composer shrunk needs none");
        return method.fit_with(known, progress).compose(pairs);
    }
};

}  // namespace nnc
