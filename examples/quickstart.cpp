#include <iostream>
#include <nnc/nnc.hpp>

int main(int argc, char** argv) {
    const auto folder = argc > 1 ? argv[1] : std::filesystem::path(__FILE__).parent_path() / "data";
    const auto data = nnc::read_dataset(folder / "compounds");
    const nnc::Modality text{nnc::read_word2vec(folder / "vectors.bin"), nnc::Concat{}};

    const auto svm = nnc::LinearSvm{.c = 0.5}.fit(text.features(data.train.compounds), data.train.labels);
    const auto baseline = nnc::head_majority.fit(data.train.compounds, data.train.labels);

    const auto& gold = data.test.labels;
    const auto ours = svm.predict(text.features(data.test.compounds));
    const auto theirs = baseline.predict(data.test.compounds);
    std::cout << "SVM F1 " << nnc::score(gold, ours).weighted.f1 << '\n'
              << "Head majority F1 " << nnc::score(gold, theirs).weighted.f1 << '\n'
              << "p of the difference " << nnc::ClusteredTest{}.test(data.test, ours, theirs).p << '\n';

    const nnc::Compounds asked{{"olive", "oil"}, {"beach", "house"}};
    const auto answers = svm.predict(text.features(asked));
    for (std::size_t i = 0; i < asked.size(); ++i) {
        std::cout << asked[i].phrase() << ": " << data.relations[answers[i]] << '\n';
    }
}
