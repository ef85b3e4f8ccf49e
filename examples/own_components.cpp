// A store, a composer and a classifier of one's own, which go everywhere that the built-in ones do: into a pipeline,
// cross-validation with a search, the studies, a model file and the interpreter.
#include <iostream>
#include <nnc/io/interpretation_formats.hpp>
#include <nnc/io/model_file.hpp>
#include <nnc/nnc.hpp>

/// Counts a word's letters, so that it has a vector for any word.
struct Letters {
    using Scalar = float;

    static nnc::Index dimension() { return 26; }

    static std::optional<nnc::Vector<float>> find(std::string_view word) {
        nnc::Vector<float> counts = nnc::Vector<float>::Zero(26);
        for (const char letter : word) {
            if (letter >= 'a' && letter <= 'z') counts[letter - 'a'] += 1;
        }
        return counts;
    }
};

/// The head, less some of the modifier.
struct Offset {
    float weight = 1;

    static nnc::Index dimension(nnc::Index constituent) { return constituent; }

    nnc::Vector<float> compose(const nnc::Constituent<float>& modifier, const nnc::Constituent<float>& head) const {
        return head.vector - weight * modifier.vector;
    }

    // To be searched, shown in reports, and saved.
    static std::vector<Offset> candidates() { return {{0.5F}, {1}, {2}}; }
    void settings(nnc::Settings& setting) { setting("weight", weight); }
    static constexpr const char* saved_as = "Offset";
    void serialize(nnc::Archive& archive) { archive(weight); }
};

/// Gives a compound the relation whose mean it is nearest to.
struct NearestCentroid {
    struct Model {
        nnc::Labels classes;
        nnc::Matrix<float> centroids;

        nnc::Labels predict(const nnc::Matrix<float>& rows) const {
            return nnc::best_classes(decision_values(rows), classes);
        }

        // To give probabilities, and be saved.
        nnc::Matrix<float> decision_values(const nnc::Matrix<float>& rows) const {
            return nnc::multiply(rows, centroids.transpose());
        }
        static constexpr const char* saved_as = "Centroids";
        void serialize(nnc::Archive& archive) { archive(classes, centroids); }
    };

    float centring = 0;  ///< How much of the mean row is taken from each centroid.

    Model fit(const nnc::Matrix<float>& rows, const nnc::Labels& labels) const {
        nnc::require_training_rows(rows.rows(), labels);
        const nnc::Labels classes = nnc::distinct(labels);
        const nnc::Vector<float> mean = rows.colwise().mean();
        nnc::Matrix<float> sums = nnc::Matrix<float>::Zero(std::ssize(classes), rows.cols());
        for (nnc::Index i = 0; i < rows.rows(); ++i) {
            sums.row(nnc::position_of(nnc::at(labels, i), classes)) += rows.row(i) - centring * mean;
        }
        return {classes, nnc::unit_rows(sums)};
    }

    // To be searched, and shown in reports.
    static std::vector<NearestCentroid> candidates() { return {{0}, {0.5F}, {1}}; }
    void settings(nnc::Settings& setting) { setting("centring", centring); }
};

int main() {
    const auto sample = std::filesystem::path(__FILE__).parent_path() / "data";
    const auto data = nnc::read_dataset(sample / "compounds");
    const auto vectors = nnc::read_word2vec(sample / "vectors.bin");

    nnc::check_store(Letters{}, {"olive", "oil"});
    nnc::check_composer(Offset{}, nnc::triples(data.val.compounds, vectors, vectors).pairs);
    nnc::check_classifier(NearestCentroid{}, nnc::Modality{vectors}.features(data.val.compounds).dense(),
                          data.val.labels);

    const nnc::Sources<> sources{{"text", vectors}, {"letters", Letters{}}};
    const nnc::Pipeline pipeline{.classifier = NearestCentroid{}, .composer = Offset{}, .search = true};
    const nnc::System own = nnc::system_of("centroid", pipeline, sources);

    // Each fold's settings are chosen on its own training rows.
    const auto folds = nnc::read_folds(sample / "compounds/train.tsv", {.folds = 3, .stratified = true}).data;
    const auto result = nnc::evaluate({nnc::system_of("svm", {}, sources), own}, folds);
    for (const auto& fold : result.systems[1].folds)
        std::cout << "F1 " << fold.scores.weighted.f1 << " with " << fold.settings << '\n';
    const auto gain = result.compare(0, 1, nnc::Measure::weighted_f1);
    std::cout << "Against the SVM: " << gain.difference << ", p = " << gain.p << "\n\n";

    const nnc::GroundingInputs<float> inputs{.configurations = {{"sample", data}}, .vectors = vectors, .rivals = {own}};
    std::cout << nnc::to_text(nnc::grounding_study(inputs).table("table4b")) << '\n';
    const nnc::AdjectiveSettings settings{.classes = {}, .composers = {"add", {"offset", Offset{-1}}}};
    const auto adjectives =
        nnc::adjective_study(vectors, nnc::read_phrases(sample / "adjective_phrases.tsv"), settings);
    std::cout << nnc::to_text(adjectives.report.table("ranks")) << '\n';

    std::stringstream file(nnc::model_bytes(pipeline.fit(data, sources)));  // Or save_model, to a path.
    const auto model = nnc::load_model(file, "my model", nnc::Own<Offset, NearestCentroid::Model>{});
    std::cout << nnc::to_text(nnc::Interpreter<>(model, sources).interpret({"olive", "oil"}));
}
