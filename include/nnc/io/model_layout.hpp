#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/io/archive.hpp>
#include <nnc/pipeline/pipeline_model.hpp>

// Version 1 of the model file: each type's members in order, and what must hold between them. A change to any list
// needs a new version, and a way to read this one.
namespace nnc::detail {

inline bool all_below(const Labels& labels, Index count) {
    return std::all_of(labels.begin(), labels.end(), [&](Label label) { return label >= 0 && label < count; });
}

template <>
struct Layout<Compound> {
    static void pass(auto& archive, Compound& m) { archive(m.modifier, m.head); }
};

template <>
struct Layout<Concat> {
    static void pass(auto& /*archive*/, Concat& /*m*/) {}
};

template <>
struct Layout<Mixture> {
    static void pass(auto& archive, Mixture& m) {
        archive(m.modifier, m.head, m.product, m.scaled_head, m.projection, m.unit_length);
    }
};

template <Real T>
struct Layout<LinearMap<T>> {
    static void pass(auto& archive, LinearMap<T>& m) {
        archive(m.factors, m.offset, m.rank, m.penalty);
        archive.check(m.empty() || m.factors.back().cols() == m.outputs(), "linear maps");
        for (std::size_t i = 1; i < m.factors.size(); ++i) {
            archive.check(m.factors[i - 1].cols() == m.factors[i].rows() &&
                              m.factors[i].rows() <= std::max<Index>(m.factors[i].size(), 1),
                          "linear maps");
        }
    }
};

template <Real T>
struct Layout<PairMap<T>> {
    static void pass(auto& archive, PairMap<T>& m) { archive(m.map, m.triples); }
};

template <Real T>
struct Layout<ModifierMaps<T>> {
    static void pass(auto& archive, ModifierMaps<T>& m) {
        archive(m.modifiers, m.maps, m.shared, m.fallback, m.triples);
        archive.check(m.modifiers.size() == std::ssize(m.maps) && m.fallback <= Fallback::add, "composer");
    }
};

template <Real T>
struct Layout<ScalingModel<T>> {
    static void pass(auto& archive, ScalingModel<T>& m) {
        archive(m.centre, m.factor, m.unit);
        archive.check(m.centre.size() == m.factor.size(), "scaling");
    }
};

template <>
struct Layout<StoreRecord> {
    static void pass(auto& archive, StoreRecord& m) {
        archive(m.name, m.kind, m.keys.join_phrases, m.keys.fold_case, m.words, m.probe, m.marks);
        archive.check(m.kind <= SourceKind::contextual && m.marks.rows() == m.words.size() && m.marks.cols() == 2,
                      "stores");
    }
};

template <Real T>
struct Layout<Channel<T>> {
    static void pass(auto& archive, Channel<T>& m) { archive(m.record, m.scaling, m.composer); }
};

template <>
struct Layout<MajorityModel> {
    static void pass(auto& archive, MajorityModel& m) {
        bool by_modifier = m.side == &Compound::modifier, by_head = m.side == &Compound::head;
        archive(by_modifier, by_head, m.overall, m.words, m.word_labels);
        if (archive.reading) m.side = by_modifier ? &Compound::modifier : by_head ? &Compound::head : nullptr;
        archive.check(m.words.size() == std::ssize(m.word_labels), "baseline");
    }
};

template <Real T>
struct Layout<LinearModel<T>> {
    static void pass(auto& archive, LinearModel<T>& m) {
        archive(m.classes, m.weights, m.status.converged, m.status.iterations, m.status.objective, m.status.gap);
        archive.check(m.weights.size() > 0 && m.weights.rows() == std::ssize(m.classes), "weights");
    }
};

template <Real T>
struct Layout<WordSpace<T>> {
    static void pass(auto& archive, WordSpace<T>& m) { archive(m.centre, m.axes); }
};

template <Real T>
struct Layout<KernelSide<T>> {
    static void pass(auto& archive, KernelSide<T>& m) { archive(m.directions, m.words, m.rows, m.sharpness); }
};

template <Real T>
struct Layout<PairKernelModel<T>> {
    static void pass(auto& archive, PairKernelModel<T>& m) {
        archive(m.classes, m.spaces, m.modifiers, m.heads, m.coefficients, m.intercepts, m.status.converged,
                m.status.iterations, m.status.residual);
        m.require_consistent();
    }
};

template <>
struct Layout<CalibrationModel> {
    static void pass(auto& archive, CalibrationModel& m) {
        archive(m.knots, m.slopes);
        const auto finite = [](double value) { return std::isfinite(value); };
        archive.check(std::all_of(m.knots.begin(), m.knots.end(), finite) &&
                          std::all_of(m.slopes.begin(), m.slopes.end(), finite),
                      "calibration");
    }
};

template <Real T>
struct Layout<PipelineModel<T>> {
    static void pass(auto& archive, PipelineModel<T>& m) {
        archive(m.channels, m.classifier, m.calibration, m.relations, m.training.compounds, m.training.labels,
                m.settings);
        const Index relations = m.relations.size();
        archive.check(std::ssize(m.training.labels) == m.training.size() && all_below(m.training.labels, relations) &&
                          all_below(m.classes(), relations),
                      "labels");
        if (const auto* baseline = std::get_if<MajorityModel>(&m.classifier)) {
            archive.check(all_below({baseline->overall}, relations) && all_below(baseline->word_labels, relations),
                          "labels");
        } else {
            archive.check(!m.channels.empty(), "stores");
        }
        if (const auto* kernel = std::get_if<PairKernelModel<T>>(&m.classifier)) {
            archive.check(kernel->coefficients.rows() == m.training.size(), "training rows");
        }
    }
};

}  // namespace nnc::detail
