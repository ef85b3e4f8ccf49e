// The main experiment of Lang et al.: do images help an SVM to tell the relation in a noun compound?
#include <iostream>
#include <nnc/nnc.hpp>

int main() {
    const auto sample = std::filesystem::path(__FILE__).parent_path() / "data";
    const nnc::Dataset data = nnc::read_dataset(sample / "compounds");
    const nnc::Modality text{nnc::read_word2vec(sample / "vectors.bin"), nnc::Concat{}};
    const nnc::Modality images{nnc::read_word2vec(sample / "images.bin"), nnc::Concat{}};

    const auto svm = [&](const auto&... modalities) {
        const auto model =
            nnc::LinearSvm{.c = 0.5}.fit(nnc::features(data.train.compounds, modalities...), data.train.labels);
        return model.predict(nnc::features(data.test.compounds, modalities...));
    };
    const nnc::Labels text_alone = svm(text);

    nnc::Table table{.caption = "Weighted F1, and p against text alone", .columns = {"System", "F1", "p", "McNemar p"}};
    const auto add = [&](const char* name, const nnc::Labels& predicted) {
        table.add({name, nnc::percent_cell(nnc::score(data.test.labels, predicted).weighted.f1),
                   nnc::p_cell(nnc::ClusteredTest{}.test(data.test, text_alone, predicted).p),
                   nnc::p_cell(nnc::mcnemar(data.test.labels, text_alone, predicted).p)});
    };
    add("head majority", nnc::head_majority.fit(data.train.compounds, data.train.labels).predict(data.test.compounds));
    add("text", text_alone);
    add("text + images", svm(text, images));
    std::cout << nnc::to_text(table);
}
