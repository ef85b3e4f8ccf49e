#include <nnc/data/predictions.hpp>
#include <nnc/embed/word2vec.hpp>
#include <nnc/io/interpretation_formats.hpp>
#include <nnc/io/model_file.hpp>
#include <nnc/io/sources.hpp>
#include <nnc/pipeline/interpreter.hpp>
#include <nnc/pipeline/phrase_table.hpp>
#include <nnc/pipeline/pipeline.hpp>
#include <sstream>
#include "pipeline/planted.hpp"
#include "support.hpp"

namespace model_file_tests {
using namespace nnc;

template <class Model = PipelineModel<float>>
Model from_bytes(const std::string& bytes) {
    std::istringstream in(bytes);
    return load_model<Model>(in, "m.nnc");
}

TEST_CASE("every composer and classifier gives identical answers after saving") {
    const planted::World world;
    const Sources<> sources{{"text", world.vectors}, {"image", planted::World(2).vectors, SourceKind::image}};
    Compounds asked = world.data.test.compounds;
    asked.push_back({"unseen", "xyzzy"});
    const auto check = [&](const Pipeline& pipeline) {
        const Sources<> used = pipeline.reads_vectors() ? sources : Sources<>{};
        const auto model = pipeline.fit(world.data, used);
        const auto loaded = from_bytes(model_bytes(model));
        const auto before = Interpreter<>(model, used).answer(asked), after = Interpreter<>(loaded, used).answer(asked);
        CHECK(after.predicted == before.predicted);
        CHECK(after.probabilities == before.probabilities);
        CHECK(model_bytes(loaded) == model_bytes(model));
    };
    for (const auto& name : composer_names()) check({.composer = name});
    for (const auto& name : classifier_names()) check({.classifier = name, .search = false});
}

TEST_CASE("a composer is saved alone") {
    const planted::World world;
    const auto known = triples(world.data.train.compounds, world.vectors, world.vectors);
    const auto shrunk = ShrunkMatrices{}.fit(known);
    const support::Scratch scratch;
    save_model(scratch / "c.nnc", shrunk);
    CHECK(load_model<ModifierMaps<float>>(scratch / "c.nnc").compose(known.pairs) == shrunk.compose(known.pairs));
    CHECK_ERROR(load_model(scratch / "c.nnc"), "holds a bare component, but a pipeline is needed");
    CHECK_ERROR(load_model<PairMap<float>>(scratch / "c.nnc"), "holds a ModifierMaps, but a PairMap is needed");
    CHECK_ERROR(load_model<ModifierMaps<double>>(scratch / "c.nnc"), "a model in float");
}

TEST_CASE("version 1 files open, and answer as they did when they were saved") {
    const auto file = [](const std::string& name) { return support::fixture("models/" + name); };
    const auto vectors = read_word2vec(file("vectors.txt"));
    const auto check = [&](const std::string& name, const Sources<>& sources) {
        const auto then = read_predictions({file(name + ".tsv")});
        const Interpreter<> interpreter(load_model(file(name + ".nnc")), sources);
        const Labels now = interpreter.predict(then.test.compounds);
        for (Index i = 0; i < then.test.size(); ++i) {
            CHECK_MESSAGE(interpreter.model().relations[at(now, i)] == then.relations[at(then.predicted[0], i)], name);
        }
        CHECK(interpreter.model().training.compounds == read_phrases(file("train.tsv")));
        CHECK(interpreter.model().calibration.has_value() == !sources.empty());
    };
    const Source<> words{"words", vectors};
    check("svm", {words, {"images", vectors, SourceKind::image}});
    check("softmax", {words, {"whole", vectors, SourceKind::contextual}});
    check("kernel", {words, {"more", vectors}});
    check("baseline", {});
    const auto composed =
        phrase_table(load_model<Channel<>>(file("channel.nnc")), words, read_phrases(file("test.tsv")));
    CHECK(composed.table.vectors().isApprox(read_word2vec(file("channel.txt")).vectors()));
}

TEST_CASE("models of both versions give the probabilities that they gave when they were saved") {
    for (const std::string name : {"svm", "softmax", "kernel", "wordnet", "version2"}) {
        if (name == "wordnet" && !std::filesystem::exists("/usr/share/wordnet")) continue;
        const auto file = [](const std::string& own) { return support::fixture("models/" + own); };
        auto model = load_model(file(name + ".nnc"));
        std::vector<StoreFile> files;
        for (const auto& channel : model.channels) {
            const SourceKind kind = channel.record.kind;
            if (name != "version2")
                files.push_back(
                    {kind == SourceKind::lexicon ? "/usr/share/wordnet" : file("vectors.txt").string(), kind});
        }
        const auto sources = SourceReader<>().open_for(model.channels, files);
        // Saved again, it is a version 2 file that keeps its rules.
        const Interpreter<> interpreter(from_bytes(model_bytes(model)), sources);
        for (const auto& answer :
             interpreter.interpret_all(read_phrases(file(name == "wordnet" ? "wordnet.tsv" : "test.tsv")))) {
            const std::string now = to_text(answer);
            CHECK_MESSAGE(support::contains(support::contents(file(name + ".answers.txt")),
                                            now.substr(0, now.find("\n  no vector"))),
                          now);
        }
    }
}

TEST_CASE("the bytes are as documented") {
    using namespace std::string_literals;
    const std::string bytes = model_bytes(Mixture{.head = 2, .unit_length = true});
    const std::string zero(8, '\0'), two = "\0\0\0\0\0\0\0\x40"s;
    const std::string members = zero + two + zero + zero + zero + "\1";
    // The checksums are from Python's zlib.crc32.
    CHECK(bytes == "\x89nnc\r\n\x1a\n\2\0\0\0\5\0\x08\0\x38\0\0\0\0\0\0\0\7\0\0\0\0\0\0\0Mixture"s + members +
                       "\x79\xb7\x18\xcd"s);
    const auto first = "\x89nnc\r\n\x1a\n\1\0\0\0\4\0\x08\0\x29\0\0\0\0\0\0\0"s + members + "\x3f\x94\x6d\x42"s;
    CHECK(model_bytes(from_bytes<Mixture>(first)) == bytes);
}

TEST_CASE("a cut, changed, longer, newer or foreign file is refused") {
    const planted::World world;
    const std::string bytes = model_bytes(Pipeline{}.fit<float>(world.data, {{"text", world.vectors}}));
    for (std::size_t i = 24; i < bytes.size(); i += 97) {
        CHECK_ERROR(from_bytes(bytes.substr(0, i)), "m.nnc is cut short");
        std::string changed = bytes;
        changed[i] ^= 4;
        CHECK_ERROR(from_bytes(changed), "checksum");
    }
    CHECK_ERROR(from_bytes(bytes + '\n'), "past the end");
    CHECK_ERROR(from_bytes(std::string(bytes).replace(8, 1, "\3")), "version 3 model file");
    CHECK_ERROR(from_bytes(""), "not an nnc model file");
    CHECK_ERROR(from_bytes("version https://git-lfs.github.com/spec/v1\n"), "it begins \"version https://git-lfs");
}

TEST_CASE("a model whose parts disagree is not written") {
    const planted::World world;
    auto model = Pipeline{}.fit<float>(world.data, {{"text", world.vectors}});
    model.relations = {"a"};
    const support::Scratch scratch;
    CHECK_ERROR(save_model(scratch.write("m.nnc", "old"), model), "labels");
    CHECK(support::contents(scratch / "m.nnc") == "old");
}

}  // namespace model_file_tests
