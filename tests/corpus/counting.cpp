#include <algorithm>
#include <map>
#include <nnc/core/random.hpp>
#include <nnc/corpus/counting.hpp>
#include <set>
#include <string>
#include <vector>
#include "support.hpp"

namespace counting_tests {
using namespace nnc;

/// A word's first letter is its class: n, j, v, or x for a function word. A comma is a mark.
using Sentences = std::vector<std::vector<std::string>>;
using Counts = std::map<std::string, std::map<std::string, double>>;

const std::map<char, std::string> tags{{'n', "NOUN"}, {'j', "ADJ"}, {'v', "VERB"}, {'x', "DET"}, {',', "PUNCT"}};

Sentences random_sentences(Index count) {
    Random random(1);
    Sentences sentences(as_size(count));
    for (auto& sentence : sentences) {
        for (Index length = 1 + random.below(random.below(40) + 1); length > 0; --length) {
            const char kind = "nnnjjvx,"[random.below(8)];
            const Index rank = random.below(random.below(random.below(200) + 1) + 1);
            sentence.push_back(kind == ',' ? ","
                                           : kind + std::to_string(rank) + (rank % 7 == 3 ? "-with-a-long-end" : ""));
        }
    }
    return sentences;
}

std::string line_of(std::initializer_list<std::string_view> fields) {
    std::string line;
    for (const auto field : fields) line.append(field) += '\t';
    line.back() = '\n';
    return line;
}

Corpus written(const Sentences& sentences, CorpusFormat format, const support::Scratch& scratch) {
    Corpus corpus;
    std::string all;
    for (const auto& sentence : sentences) {
        for (const auto& word : sentence) {
            const std::string form = word == "," ? word : word + "S";
            const std::string& tag = tags.at(word[0]);
            if (format == CorpusFormat::plain) corpus.lexicon.add(form, word, detail::word_class(tag));
            if (format == CorpusFormat::plain) all += form + ' ';
            if (format == CorpusFormat::vertical) all += line_of({form, tag, word});
            if (format == CorpusFormat::conllu) all += line_of({"1", form, word, tag, "_\t_\t_\t_\t_\t_"});
        }
        all += format == CorpusFormat::plain ? "!\n" : format == CorpusFormat::vertical ? "</s>\n" : "\n";
    }
    corpus.files = {scratch.write("corpus.txt", all)};
    return corpus;
}

/// The contexts of every noun and adjective, alone and before a noun, straight from the definition.
struct Oracle {
    Counts contexts;
    std::map<std::string, Index> frequency;

    Oracle(const Sentences& sentences, Index window) {
        for (const auto& words : sentences) {
            const Index size = std::ssize(words), reach = window > 0 ? window : size;
            for (Index first = 0; first < size; ++first) {
                for (Index last = first; last < std::min(first + 2, size); ++last) {
                    const std::string key = at(words, first) + (last > first ? '_' + at(words, last) : "");
                    ++frequency[key];
                    if ((key[0] != 'n' && key[0] != 'j') || (last > first && at(words, last)[0] != 'n')) continue;
                    auto& row = contexts[key];
                    for (Index i = std::max<Index>(0, first - reach); i < std::min(size, last + reach + 1); ++i) {
                        if (i < first || i > last) ++row[at(words, i)];
                    }
                }
            }
        }
    }

    /// The words of those classes, the most frequent first.
    std::vector<std::string> ranked(std::string_view classes) const {
        std::vector<std::string> words;
        for (const auto& entry : frequency) {
            if (classes.find(entry.first[0]) != std::string::npos && !support::contains(entry.first, "_")) {
                words.push_back(entry.first);
            }
        }
        std::stable_sort(words.begin(), words.end(),
                         [&](const auto& a, const auto& b) { return frequency.at(a) > frequency.at(b); });
        return words;
    }
};

Counts named(const Cooccurrences& table) {
    Counts counts;
    for (Index i = 0; i < table.keys.size(); ++i) {
        auto& row = counts[std::string(table.keys[i])];
        for (Index e = at(table.counts.starts, i); e < at(table.counts.starts, i + 1); ++e) {
            const auto column = table.columns[at(table.counts.columns, e)];
            row[std::string(column.substr(0, column.size() - 2))] = at(table.counts.values, e);
        }
    }
    return counts;
}

Counts expected(Oracle& oracle, const Counting& counting) {
    const RowChoice& choice = counting.rows;
    std::set<std::string> core(choice.targets.begin(), choice.targets.end());
    std::map<char, Index> left{{'n', choice.nouns}, {'j', choice.adjectives}};
    const auto frequent = oracle.ranked("nj");
    for (Index i = choice.skip; i < std::ssize(frequent); ++i) {
        if (left[at(frequent, i)[0]]-- > 0) core.insert(at(frequent, i));
    }
    std::map<std::string, Index> met;
    for (const auto& word : core) {
        for (const auto& cell : oracle.contexts[word]) ++met[cell.first];
    }
    auto columns = oracle.ranked("njv");
    columns.resize(as_size(counting.candidates));
    std::stable_sort(columns.begin(), columns.end(), [&](const auto& a, const auto& b) { return met[a] > met[b]; });
    columns.resize(as_size(counting.columns));

    std::set<std::string> rows = core;
    for (const auto& modifier : core) {
        if (modifier[0] == 'j' && std::count(choice.targets.begin(), choice.targets.end(), modifier) == 0) continue;
        for (const auto& head : core) {
            const std::string phrase = text(modifier, '_', head);
            if (head[0] == 'n' && oracle.frequency[phrase] >= choice.min_phrase_count) rows.insert(phrase);
        }
    }
    Counts counts;
    for (const auto& key : rows) {
        auto &row = counts[key], &seen = oracle.contexts[key];
        for (const auto& column : columns) {
            if (seen.contains(column)) row[column] = seen[column];
        }
    }
    return counts;
}

TEST_CASE("rows, columns and counts equal a brute-force count, in every format") {
    const support::Scratch scratch;
    const auto sentences = random_sentences(8000);  // Several blocks of text and chunks of tokens.
    Counting counting{.rows = {.nouns = 90, .adjectives = 20, .skip = 4, .targets = {"j0", "j1", "j60"}},
                      .columns = 150,
                      .candidates = 300};
    counting.rows.noun_phrases = 1000;
    counting.rows.min_phrase_count = 4;
    for (const Index window : {0, 3}) {
        counting.window = window;
        Oracle oracle(sentences, window);
        const Counts counts = expected(oracle, counting);
        REQUIRE(counts.size() > 300);
        for (const auto format : {CorpusFormat::plain, CorpusFormat::vertical, CorpusFormat::conllu}) {
            const ThreadLimit limit(static_cast<int>(format));
            const auto table = counting.count(written(sentences, format, scratch));
            CHECK(named(table) == counts);
            Index wrong = 0;
            for (Index i = 0; i < table.keys.size(); ++i) {
                wrong += at(table.items, i).frequency != oracle.frequency[std::string(table.keys[i])] ? 1 : 0;
            }
            CHECK(wrong == 0);
        }
    }
}

TEST_CASE("a long sentence is cut, and counts pass 16 bits") {
    const support::Scratch scratch;
    Sentences sentences{std::vector<std::string>(2500, "n0")};
    const Counting counting{.rows = {.skip = 0}};
    CHECK(named(counting.count(written(sentences, CorpusFormat::plain, scratch))) ==
          Counts{{"n0", {{"n0", 2 * 1000 * 999 + 500 * 499}}}});
    sentences = {std::vector<std::string>(256, "n0")};
    sentences[0].resize(512, "v0");
    CHECK(named(counting.count(written(sentences, CorpusFormat::plain, scratch))) ==
          Counts{{"n0", {{"n0", 256 * 255}, {"v0", 65536}}}});
}

TEST_CASE("a sentence goes on across a block that holds no kept word") {
    const support::Scratch scratch;
    Sentences sentences{std::vector<std::string>(60000, "x0")};
    sentences[0].front() = "j0";
    sentences[0].back() = "n0";
    const Counting counting{.rows = {.skip = 0, .targets = {"j0"}, .min_phrase_count = 1}};
    CHECK(named(counting.count(written(sentences, CorpusFormat::vertical, scratch))) ==
          Counts{{"j0", {{"n0", 1}}}, {"n0", {{"j0", 1}}}});
}

TEST_CASE("each sort of phrase has its own limit, and the most frequent are kept") {
    const support::Scratch scratch;
    const Sentences sentences{{"j0", "n0", "n1"}, {"j0", "n1"}, {"j0", "n1"}, {"j1", "n0"}, {"j1", "n0"}, {"j1", "n1"}};
    const RowChoice rows{
        .skip = 0, .targets = {"J0", "j9"}, .target_phrases = 1, .adjective_phrases = 1, .min_phrase_count = 1};
    const auto table = Counting{.rows = rows}.count(written(sentences, CorpusFormat::plain, scratch));
    CHECK(table.keys == Vocabulary{"n1", "j0", "j1", "n0", "j0_n1", "j1_n0"});
    CHECK(table.items[4] == SpaceItem{ItemKind::adjective_noun, 2, {"j0", "n1"}});
    CHECK(table.adjectives == std::vector<std::string>{"j0"});
    CHECK(table.missing == std::vector<std::string>{"j9"});
}

TEST_CASE("what is listed changes no other item's counts") {
    const support::Scratch scratch;
    auto sentences = random_sentences(1500);
    // One sentence that is long enough to be cut.
    for (Index i = 0; i < 400; ++i)
        sentences[0].insert(sentences[0].end(), at(sentences, i + 1).begin(), at(sentences, i + 1).end());
    Counting plain{.rows = {.nouns = 20, .adjectives = 5, .skip = 2, .targets = {"j0"}, .min_phrase_count = 2},
                   .columns = 40};
    Counting listing = plain;
    // Every form is its lemma and an S, so each of these matches the same tokens as the lemma.
    listing.rows.words = {"n1s", "v0s", "x0", "x1s", "n90", "n0"};
    listing.rows.phrases = {{"j0s", "n1s"}, {"j0", "n1s"}, {"x0", "n2"}};
    for (const auto format : {CorpusFormat::plain, CorpusFormat::vertical}) {
        const Corpus corpus = written(sentences, format, scratch);
        const auto before = plain.count(corpus), after = listing.count(corpus);
        CHECK(after.columns == before.columns);
        const Counts old_rows = named(before), rows = named(after);
        CHECK(std::includes(rows.begin(), rows.end(), old_rows.begin(), old_rows.end()));
        for (Index i = 0; i < before.keys.size(); ++i) {
            CHECK(at(after.items, after.keys.find(before.keys[i]).value()) == at(before.items, i));
        }
        CHECK(rows.at("n1s") == rows.at("n1"));
        CHECK(rows.at("j0s_n1s") == rows.at("j0_n1"));
        CHECK(rows.at("j0_n1s") == rows.at("j0_n1"));
    }
}

TEST_CASE("an empty TMPDIR is an unset one") {
    const support::Scratch scratch;
    const Corpus corpus = written({{"j0", "n0"}}, CorpusFormat::plain, scratch);
    const std::string before = support::fs::temp_directory_path();
    const auto error_with = [&](const char* folder) {
        setenv("TMPDIR", folder, 1);
        std::string message = support::error_of([&] { Counting{.rows = {.skip = 0}}.count(corpus); });
        setenv("TMPDIR", before.c_str(), 1);
        return message;
    };
    CHECK(error_with("") == "no error");
    CHECK(support::contains(error_with((scratch / "absent").c_str()), "set TMPDIR to another folder"));
}

}  // namespace counting_tests
