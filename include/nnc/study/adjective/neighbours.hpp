#pragma once

#include <algorithm>
#include <nnc/core/random.hpp>
#include <nnc/embed/neighbours.hpp>
#include <nnc/report/report.hpp>
#include <nnc/report/table.hpp>
#include <nnc/study/adjective/data.hpp>
#include <string>
#include <vector>

// Study 1: do the observed phrases lie where one would expect?
namespace nnc::detail {

inline void add_neighbours(Table& table, const std::string& name, const Neighbours& neighbours) {
    std::vector<Cell> row{name};
    for (const Neighbour& neighbour : neighbours) row.emplace_back(neighbour.word);
    row.resize(table.columns.size());
    table.add(std::move(row));
}

template <Real T>
Section neighbour_section(const AdjectiveData<T>& data, Seed seed) {
    Table centroids{"centroid_neighbours",
                    "Nearest to the centroid of each adjective's phrases",
                    {"adjective", "first", "second", "third"}};
    const auto nearest = data.index.nearest_each(data.centroids(), 3);
    for (Index group = 0; group < data.groups.size(); ++group) {
        add_neighbours(centroids, std::string(data.groups.modifiers[group]), at(nearest, group));
    }

    const Compounds& compounds = data.test.pairs.compounds;
    const Vocabulary in_paper{"important route", "red cover", "little war", "historical map"};
    auto order = Random(seed).permutation(data.test.size());
    std::stable_partition(order.begin(), order.end(),
                          [&](Index i) { return in_paper.contains(at(compounds, i).phrase()); });
    order.resize(std::min<std::size_t>(order.size(), 16));
    Table phrases{"phrase_neighbours", "Nearest to single phrases", {"phrase", "first", "second", "third"}};
    phrases.note = "The paper's examples where the space has them, and others drawn at random.";
    for (const Index i : order) {
        add_neighbours(phrases, at(compounds, i).phrase(), data.index.nearest_to_row(at(data.rows, i).phrase, 3));
    }

    const Table published{"published_neighbours",
                          "Published",
                          {"centroid or phrase", "first", "second", "third"},
                          {{"black N", "black face", "black hand", "black (noun)"},
                           {"historical N", "historical", "historical event", "historical content"},
                           {"easy N", "easy start", "quick", "little cost"},
                           {"necessary N", "necessary", "necessary degree", "sufficient"},
                           {"important route", "important transport", "important road", "major road"},
                           {"red cover", "black cover", "hardback", "red label"},
                           {"little war", "great war", "major war", "small war"},
                           {"historical map", "topographical", "atlas", "historical material"}}};
    return {"Study 1: the neighbours of observed phrases",
            {"Neighbours are by cosine, among all the words and phrases of the space."},
            {centroids, phrases, published}};
}

}  // namespace nnc::detail
