#include <cmath>
#include <nnc/data/entries.hpp>
#include <nnc/data/phrase.hpp>
#include <nnc/data/predictions.hpp>
#include <nnc/data/rated_pairs.hpp>
#include <nnc/data/ratings.hpp>
#include <nnc/data/read.hpp>
#include <nnc/io/gzip.hpp>
#include "fuzz.hpp"

// The input is a table, and perhaps after a line of ==== its options: a separator, y or n for a header, and the
// columns.
NNC_FUZZ(table) {
    const std::size_t end = std::min(input.find("====\n"), input.size());
    const std::string choices = input.substr(std::min(end + 5, input.size()));
    nnc::TableOptions options;
    if (choices.size() >= 2) {
        options.columns = choices.substr(2, choices.find('\n', 2) - 2);
        if (choices[0] != '?') options.separator = choices[0];
        if (choices[1] != '?') options.header = choices[1] == 'y';
    }
    const auto file = fuzz::as_files(input, {"table"}) / "table";
    const auto expect_words = [](const nnc::Compound& compound) {
        fuzz::expect(!compound.modifier.empty() && !compound.head.empty());
    };
    const auto read_labelled = [&](const std::filesystem::path& path) {
        for (const auto& compound : nnc::read_labelled(path, options).compounds()) expect_words(compound);
    };
    fuzz::attempt([&] { nnc::read_entries({file}, nnc::EntryKind::both, options); });
    fuzz::attempt([&] { nnc::read_predictions({file}, options); });
    fuzz::attempt([&] { read_labelled(file); });
    fuzz::attempt([&] { read_labelled(fuzz::as_files(input, {"table.conll"}) / "table.conll"); });
    fuzz::attempt([&] { nnc::read_phrase_ratings(file, options); });
    fuzz::attempt([&] {
        for (const double rating : nnc::read_compound_ratings(file, options).ratings)
            fuzz::expect(std::isfinite(rating));
    });
    std::istringstream typed(input.substr(0, end));
    nnc::for_each_phrase(typed, "typed", expect_words, options, [](const nnc::Error&) {});
}
