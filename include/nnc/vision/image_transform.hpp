#pragma once

#include <nnc/core/matrix.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/linalg/pca.hpp>
#include <nnc/linalg/scaling.hpp>
#include <utility>

namespace nnc {

/// PCA and then a scaling, for the vectors of new words.
template <Real T>
struct ImageTransformModel {
    PcaModel<T> pca{};  ///< Empty if there was none.
    ScalingModel<T> scaling{};

    bool reduces() const { return pca.mean.size() > 0; }
    Matrix<T> transform(const Matrix<T>& rows) const {
        return scaling.transform(reduces() ? pca.transform(rows) : rows);
    }
};

/// The image vectors of the words that a transform was fitted on, and that transform.
template <Real T>
struct ImageVectors {
    EmbeddingTable<T> vectors;
    ImageTransformModel<T> model;
};

/// From averaged image features to the vectors of a store.
struct ImageTransform {
    Index dimension = 300;  ///< Of the PCA, at most; 0 for no PCA.
    Scaling scaling{.to = Scaling::mean_length};

    template <Real T>
    ImageVectors<T> fit(const EmbeddingTable<T>& means, const Progress& progress = {}) const {
        ImageTransformModel<T> model;
        if (dimension != 0)
            model.pca = Pca{.dimension = dimension, .search = {.progress = progress}}.fit(means.vectors());
        const Matrix<T> reduced = model.reduces() ? model.pca.transform(means.vectors()) : means.vectors();
        model.scaling = scaling.fit(reduced);
        return {{means.words(), model.scaling.transform(reduced)}, std::move(model)};
    }
};

}  // namespace nnc
