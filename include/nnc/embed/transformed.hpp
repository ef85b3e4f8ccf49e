#pragma once

#include <nnc/embed/table.hpp>

namespace nnc {

/// The same words with their vectors passed through a fitted transform, such as a ScalingModel or a PcaModel.
template <Real T, class Model>
EmbeddingTable<T> transformed(const EmbeddingTable<T>& table, const Model& model) {
    return {table.words(), model.transform(table.vectors())};
}

/// Fits the settings, such as a Scaling or a Pca, on the table's own vectors, and transforms them.
template <Real T, class Settings>
EmbeddingTable<T> fit_transformed(const EmbeddingTable<T>& table, const Settings& settings) {
    return transformed(table, settings.fit(table.vectors()));
}

}  // namespace nnc
