#include <nlohmann/json.hpp>
#include <nnc/data/predictions.hpp>
#include <nnc/embed/word2vec.hpp>
#include <nnc/io/model_file.hpp>
#include "support.hpp"

namespace job_tests {
using namespace nnc;
using Json = nlohmann::json;
using support::contains;
using support::contents;
using support::sample;
namespace fs = std::filesystem;

/// A folder with copies of the sample, in which the commands run.
struct Project : support::Scratch {
    Project() {
        for (const char* name : {"vectors.bin", "images.bin", "compounds"}) fs::copy(sample(name), *this / name);
    }

    support::Outcome run(const std::string& command) const {
        return support::run(text("cd ", root(), " && ", command));
    }

    std::string output(const std::string& command) const {
        const auto outcome = run(command);
        REQUIRE_MESSAGE(outcome.succeeded, outcome.err);
        return outcome.out;
    }

    Json json(const std::string& command) const { return Json::parse(output(command + " --json")); }

    void check_refused(const std::string& command, const std::string& cause) const {
        const auto outcome = run(command);
        CHECK_FALSE_MESSAGE(outcome.succeeded, command);
        CHECK_MESSAGE(contains(outcome.err, cause), outcome.err);
        CHECK(outcome.out.empty());
    }

    const std::string on_file = "nnc-classify --data compounds/train.tsv --vectors vectors.bin";
    const std::string on_folder = "nnc-classify --data compounds --vectors vectors.bin";
};

TEST_CASE_FIXTURE(Project, "nnc-classify searches within folds, and scores each") {
    for (const char* classifier : {" --search", " --classifier kernel"}) {
        const Json found = json(on_file + " --folds 3 --stratify" + classifier);
        REQUIRE(found["fold_scores"].size() == 3);
        double right = 0;
        for (const Json& fold : found["fold_scores"])
            right += fold["accuracy"].get<double>() * fold["rows"].get<double>();
        CHECK(right / 704 == doctest::Approx(found["accuracy"].get<double>()));
        CHECK(found["fold_scores"][0]["settings"] != found["fold_scores"][2]["settings"]);
    }
}

TEST_CASE_FIXTURE(Project, "nnc-classify takes the folds, or the parts, from a column") {
    const Dataset data = read_labelled(sample("compounds/train.tsv"));
    std::string table = "Block,modifier,head,relation,part\n";
    for (Index i = 0; i < data.size(); ++i) {
        const Compound& compound = at(data.train.compounds, i);
        table += text(i < 100 ? 10 : 9, ',', compound.modifier, ',', compound.head, ',',
                      data.relations[at(data.train.labels, i)], ',',
                      i < 50   ? "Test"
                      : i < 80 ? "dev"
                               : "train",
                      '\n');
    }
    write("own.csv", table);
    const std::string command = "nnc-classify --data own.csv --vectors vectors.bin --fold-column ";
    const Json found = json(command + "block");
    CHECK((found["folds"] == 2 && found["fold_scores"][0]["rows"] == 604 && found["fold_scores"][1]["rows"] == 100));
    CHECK(json(command + "part")["rows"] == Json{{"train", 624}, {"val", 30}, {"test", 50}});
    check_refused(command + "fold", "fold");
    CHECK(contains(output(command + "block"), "\n  10 "));
    output(R"(awk '{ print $0 "\t" NR % 3 }' compounds/train.tsv > own.csv)");
    CHECK(json(command + "4")["folds"] == 3);
    output("sed -i '3s/0$/0.0/; 4s/1$/１/' own.csv");
    CHECK(json(command + "4")["folds"] == 3);
    output("sed -i '5s/2$/NaN/' own.csv");
    check_refused(command + "4", "a number and a name");
}

TEST_CASE_FIXTURE(Project, "a model from one file, from folds or from a training part alone has all the rows") {
    output(on_file + " --save split.nnc");
    output(on_file + " --folds 3 --save folds.nnc");
    write("only/train.tsv", contents(sample("compounds/train.tsv")));
    check_refused("nnc-classify --data only --vectors vectors.bin", "has no test part");
    output("nnc-classify --data only --vectors vectors.bin --save only.nnc");
    const auto model = load_model(root() / "only.nnc");
    CHECK((model.training.size() == 704 && model.calibration));
    for (const char* other : {"split.nnc", "folds.nnc"})
        CHECK(contents(root() / other) == contents(root() / "only.nnc"));
}

TEST_CASE_FIXTURE(Project,
                  "a saved model finds its stores when they move with it, and is scored on rows that it never saw") {
    fs::create_directory(root() / "models");
    const Json trained =
        json(on_folder + " --images images.bin --search --save models/m.nnc --predictions p.tsv --probabilities");
    CHECK(contents(root() / "p.tsv").starts_with("modifier\thead\tgold\tpredicted\tp(attribute)\t"));
    CHECK(read_predictions({root() / "p.tsv"}).test.size() == 201);
    output("mkdir moved && mv models vectors.bin images.bin moved");
    const std::string score = "nnc-classify --model moved/models/m.nnc --data ";
    const Json scored = json(score + "compounds/test.tsv");
    for (const char* key : {"weighted", "log_loss", "baselines"}) CHECK(scored[key] == trained[key]);
    CHECK(json(score + "compounds")["weighted"] == trained["weighted"]);
    for (const char* part : {"train", "val"})
        check_refused(text(score, "compounds/", part, ".tsv"), "trained or tuned on all");
    output("cat compounds/train.tsv compounds/test.tsv > both.tsv");
    CHECK(json(score + "both.tsv")["weighted"] == trained["weighted"]);
    check_refused(score + "compounds --c 2", "excludes");

    const std::string ask = "nnc-interpret --model moved/models/m.nnc 'olive oil'", answer = output(ask);
    output("mv moved/vectors.bin elsewhere.bin");
    check_refused(ask, "no longer at");
    CHECK(contains(output(ask + " --vectors elsewhere.bin"), answer.substr(0, answer.find("no vector"))));
    output("cp moved/images.bin moved/vectors.bin");
    check_refused(ask, "is not the store");
}

TEST_CASE_FIXTURE(Project, "nnc-interpret answers scripts, goes on past a bad line, and stops when it cannot write") {
    output(on_folder + " --save m.nnc");
    const Json answer = json("nnc-interpret --model m.nnc --top 2 'Olive xyzzy'");
    CHECK((answer["modifier"] == "Olive" && answer["head"] == "xyzzy" && answer["missing"] == Json{"xyzzy"}));
    REQUIRE(answer["relations"].size() == 2);
    CHECK(answer["relations"][0]["probability"] > answer["relations"][1]["probability"]);
    CHECK((answer["similar"].size() == 3 && answer["keys"][0]["key"] == "olive"));
    CHECK(json("nnc-interpret --model m.nnc 'xq zx'")["relations"].empty());

    write("asked.txt", "Olive xyzzy\nthree long words\n=sum oil\n");
    for (const char* command : {"nnc-interpret --model m.nnc --csv --top 1 < asked.txt",
                                "cat asked.txt | nnc-interpret --model m.nnc --csv --top 1"}) {
        const auto table = run(command);
        CHECK_FALSE(table.succeeded);
        CHECK(contains(table.err, "line 2"));
        CHECK(table.out.starts_with("modifier,head,relation,probability,similar,missing,keys\nOlive,xyzzy," +
                                    answer["relations"][0]["relation"].get<std::string>()));
        CHECK(contains(table.out, "'=sum"));
    }
    check_refused("yes 'olive oil' | timeout 60 nnc-interpret --model m.nnc > /dev/full", "cannot write");
}

TEST_CASE_FIXTURE(Project, "a saved model is not scored on phrases that its composer learned from") {
    output(on_file + " --composer alm --save m.nnc");
    check_refused("nnc-classify --model m.nnc --data compounds", "composer learned from the observed vectors of all");
    output(on_file + " --composer alm --phrases compounds/train.tsv --save m.nnc");
    output("tail -n +30 compounds/test.tsv | head -n 30 > few.tsv");
    CHECK(json("nnc-classify --model m.nnc --data few.tsv")["rows"]["test"] == 30);
}

TEST_CASE_FIXTURE(Project, "the learning curve ends at the score of the whole training part") {
    const Json found = json(on_folder + " --learning-curve --out report --predictions report/p.tsv");
    CHECK(found["learning_curve"]["rows"] == Json{22, 44, 88, 176, 352, 704});
    const Json& f1 = found["learning_curve"]["f1"]["svm"];
    CHECK(f1[5].get<double>() == doctest::Approx(found["weighted"]["f1"].get<double>()));
    CHECK(f1[0] < f1[3]);
    CHECK(contains(contents(root() / "report/learning_curve.svg"), "training rows"));
}

TEST_CASE_FIXTURE(Project, "no output replaces an input under any name, and outputs are checked before the work") {
    output(
        "ln -s compounds/test.tsv link.tsv && ln vectors.bin hard.bin && cut -f 1,2 compounds/test.tsv > p.words.txt");
    output(on_folder + " --save m.nnc");
    const std::string compose = "nnc-compose --vectors vectors.bin --phrases p.words.txt";
    write("q.words.txt", "mine");
    check_refused(compose + " --out q.npy", "would replace q.words.txt");
    write("p.npy", "");
    for (const auto& command :
         {on_folder + " --predictions compounds/../compounds/val.tsv", on_folder + " --predictions link.tsv",
          on_folder + " --save hard.bin", on_folder + " --classifier majority --predictions vectors.bin",
          compose + " --out ./vectors.bin", compose + " --out p.npy", compose + " --out new.bin --save p.words.txt",
          std::string("nnc-classify --model m.nnc --data compounds --predictions vectors.bin"),
          text("nnc-image-vectors --features ", sample("image_features"), " --vectors images.bin --out images.bin")}) {
        check_refused(command, "would replace the input");
    }
    for (const char* name : {"vectors.bin", "images.bin", "compounds/val.tsv", "compounds/test.tsv"})
        CHECK(contents(root() / name) == contents(sample(name)));
    CHECK(read_phrases(root() / "p.words.txt").size() == 201);
    check_refused(on_folder + " --save same --predictions ./same", "two outputs");
    check_refused("nnc-classify --data nowhere --save no/m.nnc", "cannot write no/m.nnc");
    check_refused("nnc-classify --data nowhere --save compounds", "is a folder");
}

TEST_CASE_FIXTURE(Project, "a study replaces neither its input nor another study") {
    write("ratings.csv", "red,car,old,car,4\n");
    check_refused(text("nnc-adjective-study --vectors vectors.bin --phrases ", sample("adjective_phrases.tsv"),
                       " --ratings ratings.csv --out ."),
                  "ratings.csv");
    CHECK(contents(root() / "ratings.csv") == "red,car,old,car,4\n");
    output(on_folder + " --out report");
    for (const char* study : {"nnc-grounding-study", "nnc-kernel-study"}) {
        check_refused(text(study, " --data nowhere --vectors vectors.bin --out report"),
                      "a report of the kind \"classification\"");
    }
}

TEST_CASE_FIXTURE(Project, "every study checks overlap and coverage, and a fit that does not converge fails") {
    write("foreign.txt", "Hund 1 0\nKatze 0 1\nolive 1 1\noil 1 2\n");
    output("cp -r compounds copied && head -n 100 compounds/train.tsv > copied/test.tsv");
    for (const char* program : {"nnc-classify", "nnc-kernel-study", "nnc-grounding-study --out report"}) {
        check_refused(text(program, " --data copied --vectors vectors.bin"), "in the training part too");
        check_refused(text(program, " --data compounds --vectors foreign.txt"), "keys such as \"Hund\"");
    }
    const auto unfinished = run(on_folder + " --classifier svm:max_iterations=1 --save m.nnc");
    CHECK_FALSE(fs::exists(root() / "m.nnc"));
    CHECK((!unfinished.succeeded && contains(unfinished.err, "did not converge")));
}

TEST_CASE_FIXTURE(Project, "a built-in component works by name, with settings, in every program") {
    CHECK(contains(
        json(on_folder + " --composer slm:components=20 --classifier softmax:c=2")["settings"].get<std::string>(),
        "composer: components=20"));
    output("nnc-compose --vectors vectors.bin --phrases compounds/test.tsv --composer dilation:stretch=2 --out d.bin");
    const auto vectors = read_word2vec(sample("vectors.bin"));
    const Compound first = read_phrases(sample("compounds/test.tsv")).front();
    CHECK(read_word2vec(root() / "d.bin").vectors().row(0) ==
          dilation(2).compose<float>({"", *vectors.find(first.modifier)}, {"", *vectors.find(first.head)}));
    CHECK(contains(output("nnc-neighbours --vectors vectors.bin --composer weighted-add 'red car'"), "red_car"));
    CHECK(contains(output("nnc-kernel-study --data compounds --vectors vectors.bin --classifier softmax"),
                   "softmax, vectors"));
    CHECK(contains(output("nnc-grounding-study --data compounds --vectors vectors.bin --classifier softmax --composer "
                          "shrunk --out g"),
                   "softmax"));
    output(text("nnc-adjective-study --vectors vectors.bin --phrases ", sample("adjective_phrases.tsv"),
                " --composers alm:components=3 head --resamples 5 --out a"));
    CHECK(contains(contents(root() / "a/ranks.csv"), "\nhead,"));
}

TEST_CASE_FIXTURE(Project, "nnc-compose does not recall the phrases that it writes, and nnc-neighbours shows its key") {
    output("head -n 100 compounds/test.tsv > asked.tsv");
    output("nnc-compose --vectors vectors.bin --phrases asked.tsv --composer fulladd-ls --out composed.bin");
    const auto observed = read_word2vec(sample("vectors.bin")), composed = read_word2vec(root() / "composed.bin");
    for (Index i = 0; i < composed.size(); ++i)
        CHECK(cosine(view_row(composed.vectors(), i), *observed.find(composed.words()[i])) < 0.9999);
    write("pets.txt", "carpet 1 0\nrug 1 0.1\n");
    CHECK(contains(output("nnc-neighbours --csv --vectors pets.txt 'car pet'"), ",carpet\n"));
}

}  // namespace job_tests
