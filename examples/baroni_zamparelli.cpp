// The main experiment of Baroni and Zamparelli (2010): predict each adjective-noun phrase without having seen it, and
// find how its observed vector ranks among the neighbours of the prediction.
#include <iostream>
#include <nnc/nnc.hpp>

int main() {
    const auto sample = std::filesystem::path(__FILE__).parent_path() / "data";
    const auto vectors = nnc::read_word2vec(sample / "vectors.bin");
    const auto phrases = nnc::triples(nnc::read_phrases(sample / "adjective_phrases.tsv"), vectors, vectors);
    const nnc::CosineIndex index(vectors);

    nnc::Table table{.caption = "Rank of the observed phrase", .columns = {"method", "q1", "median", "q3"}};
    const auto evaluate = [&](const char* name, const auto& method) {
        const auto predicted = nnc::leave_one_out(method, phrases);
        auto ranks = nnc::as_sample(nnc::ranks(index, predicted, phrases.pairs.compounds));
        const auto quartile = [&](double share) { return nnc::number_cell(nnc::quantile(ranks, share), 0); };
        table.add({name, quartile(0.25), quartile(0.5), quartile(0.75)});
        return ranks;
    };
    const auto alm = evaluate("alm", nnc::AdjectiveMatrix{nnc::Pls{.components = 50}});
    const auto add = evaluate("add", nnc::additive);
    evaluate("noun", nnc::head_only);
    evaluate("mult", nnc::multiplicative);
    evaluate("adj", nnc::modifier_only);
    evaluate("shrunk", nnc::ShrunkMatrices{});

    const auto test = nnc::ClusteredTest{}.ranks(phrases.pairs.compounds, alm, add);
    std::cout << nnc::to_text(table) << "alm against add: p = " << nnc::p_cell(test.p).text << '\n';
}
