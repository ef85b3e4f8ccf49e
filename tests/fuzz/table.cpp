#include <nnc/data/phrase.hpp>
#include <nnc/data/predictions.hpp>
#include <nnc/data/read.hpp>
#include "fuzz.hpp"

NNC_FUZZ(table) {
    const auto file = fuzz::as_files(input, {"table"}) / "table";
    fuzz::attempt([&] { nnc::read_words(file); });
    fuzz::attempt([&] { nnc::read_phrases(file); });
    fuzz::attempt([&] { nnc::read_predictions({file}); });
    fuzz::attempt([&] { nnc::read_labelled(file); });
    fuzz::attempt([&] {
        nnc::TableReader table(file, {nnc::column("word"), nnc::column("rating")});
        while (table.next()) fuzz::expect(std::isfinite(table.number(1)));
    });
    std::istringstream typed(input);
    nnc::for_each_phrase(typed, "typed", [](const nnc::Compound& compound) { fuzz::expect(!compound.head.empty()); });
}
