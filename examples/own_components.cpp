// A store, a composer and a classifier of one's own, checked and then cross-validated against the SVM.
#include <iostream>
#include <nnc/nnc.hpp>
#include <optional>
#include <string_view>

/// Counts a word's letters, so that it has a vector for any word.
struct Letters {
    using Scalar = float;

    static nnc::Index dimension() { return 26; }

    static std::optional<nnc::Vector<float>> find(std::string_view word) {
        nnc::Vector<float> counts = nnc::Vector<float>::Zero(26);
        for (const char letter : word) {
            if (letter >= 'a' && letter <= 'z') counts[letter - 'a'] += 1;
        }
        return 0.1F * counts.normalized();
    }
};

/// What the head adds to the modifier.
struct Offset {
    static nnc::Index dimension(nnc::Index constituent) { return constituent; }

    static nnc::Vector<float> compose(const nnc::Constituent<float>& modifier, const nnc::Constituent<float>& head) {
        return head.vector - modifier.vector;
    }
};

/// Gives a compound the relation whose mean it is nearest to.
struct NearestCentroid {
    struct Model {
        nnc::Labels classes;
        nnc::Matrix<float> centroids;

        nnc::Labels predict(const nnc::Features<float>& features) const {
            return nnc::best_classes(nnc::multiply(features.dense(), centroids.transpose()), classes);
        }
    };

    static Model fit(const nnc::Features<float>& features, const nnc::Labels& labels) {
        nnc::require_training_rows(features.rows(), labels);
        const nnc::Labels classes = nnc::distinct(labels);
        const nnc::Matrix<float> rows = features.dense();
        nnc::Matrix<float> sums = nnc::Matrix<float>::Zero(std::ssize(classes), rows.cols());
        for (nnc::Index i = 0; i < rows.rows(); ++i)
            sums.row(nnc::position_of(nnc::at(labels, i), classes)) += rows.row(i);
        return {classes, nnc::unit_rows(sums)};
    }
};

int main() {
    const auto sample = std::filesystem::path(__FILE__).parent_path() / "data";
    const auto data = nnc::read_dataset(sample / "compounds");
    const auto vectors = nnc::read_word2vec(sample / "vectors.bin");
    const nnc::Modality text{vectors, Offset{}};
    const nnc::Modality spelling{Letters{}};
    const auto features = [&](const nnc::Part& part) { return nnc::features(part.compounds, text, spelling); };

    nnc::check_store(Letters{}, {"olive", "oil"});
    nnc::check_composer(Offset{}, nnc::triples(data.val.compounds, vectors, vectors).pairs);
    nnc::check_classifier(NearestCentroid{}, features(data.val), data.val.labels);

    for (const auto& split : nnc::KFold{.kind = nnc::SplitKind::lexical_head, .folds = 3}.apply(data)) {
        const nnc::Part &train = split.data.train, &test = split.data.test;
        const auto own = NearestCentroid::fit(features(train), train.labels).predict(features(test));
        const auto svm = nnc::LinearSvm{}.fit(features(train), train.labels).predict(features(test));
        std::cout << "centroid F1 " << nnc::score(test.labels, own).weighted.f1 << ", SVM F1 "
                  << nnc::score(test.labels, svm).weighted.f1 << ", McNemar p " << nnc::mcnemar(test.labels, own, svm).p
                  << '\n';
    }
}
