#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/classify/classifier.hpp>
#include <nnc/classify/pair/landmarks.hpp>
#include <nnc/classify/pair/model.hpp>
#include <nnc/classify/pair/solver.hpp>
#include <nnc/classify/pair/word_space.hpp>
#include <nnc/classify/pair/words.hpp>
#include <nnc/compose/features.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/core/random.hpp>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// The kernel between two words in one role: exp(sharpness (similarity - 1)). The similarity is a weighted mean of
/// cosines, one from each store, and a store that lacks either word adds nothing to it.
struct WordKernel {
    static constexpr double max_sharpness = 20;

    double sharpness = 1;
    double learned = 0.3;  ///< The share of each cosine that is taken along directions learned from the labels.
    std::vector<double> weights{};  ///< One a store. By default less for a store that lacks words or has few axes.
};

/// Kernel ridge regression on the classes, with a kernel on modifiers times a kernel on heads. A linear model on Concat
/// can only add a modifier's score to a head's; the product lets the relation depend on the pair.
///
///     const nnc::Modality text{vectors}, lexicon{wordnet};
///     const auto model = nnc::PairKernel{}.fit(nnc::features(train.compounds, text, lexicon), train.labels);
///
/// `search_kernel` chooses the settings on a validation part.
struct PairKernel {
    WordKernel modifier{.sharpness = 1, .learned = 0.4};
    WordKernel head{.sharpness = 1.4, .learned = 0.3};
    double ridge = 0.1;
    double balance = 0.15;    ///< Scores are divided by this power of their class's share of the rows, from 0 to 1.
    Index dimension = 256;    ///< The most principal axes kept of each store.
    double tolerance = 0.05;  ///< On each class's relative residual.
    Index max_iterations = 300;
    /// Above 0, only so many random rows get coefficients. The fit is then approximate, and linear in the rows.
    Index landmarks = 0;
    double max_gigabytes = 8;  ///< For the kernel's tables. A fit that needs more is refused at once.
    Seed seed = 0;             ///< For the landmarks, which an exact fit uses only to get there sooner.

    template <Real T>
    PairKernelModel<T> fit(const Features<T>& features, const Labels& labels, const Progress& progress = {}) const;

    bool searches_by_default = false;  ///< Whether a pipeline searches from these settings without being asked.

    void settings(auto& setting) {
        for (const auto& [role, kernel] : {std::pair{"modifier", &modifier}, {"head", &head}}) {
            setting(text(role, ".sharpness"), kernel->sharpness);
            setting(text(role, ".learned"), kernel->learned);
            setting(text(role, ".weights"), kernel->weights);
        }
        setting("ridge", ridge);
        setting("balance", balance);
        if (setting.any_given()) searches_by_default = false;  // The search would move what the user chose.
        setting("dimension", dimension);
        setting("tolerance", tolerance);
        setting("max_iterations", max_iterations);
        setting("landmarks", landmarks);
        setting("max_gigabytes", max_gigabytes);
        setting("seed", seed);
    }
};

namespace detail {

inline void require_settings(const WordKernel& kernel, std::string_view role, Index stores) {
    require(kernel.sharpness > 0 && kernel.sharpness <= WordKernel::max_sharpness, "the ", role,
            "'s sharpness must be above 0 and at most ", WordKernel::max_sharpness, ", but is ", kernel.sharpness);
    require(kernel.learned >= 0 && kernel.learned <= 1, "the ", role, "'s learned share must be from 0 to 1, but is ",
            kernel.learned);
    if (kernel.weights.empty()) return;
    require(std::ssize(kernel.weights) == stores, "the ", role, " needs one weight a store, but has ",
            kernel.weights.size(), " for ", stores);
    const auto [least, most] = std::minmax_element(kernel.weights.begin(), kernel.weights.end());
    require(
        *least >= 0 && *most > 0 && std::isfinite(std::accumulate(kernel.weights.begin(), kernel.weights.end(), 0.0)),
        "the ", role, "'s weights must be finite, not negative and not all zero");
}

inline void require_settings(const PairKernel& settings, Index stores) {
    require_settings(settings.modifier, "modifier", stores);
    require_settings(settings.head, "head", stores);
    require(settings.ridge >= 1e-12 && settings.ridge <= 1e6, "the ridge must be from 1e-12 to 1e6, but is ",
            settings.ridge);
    require(settings.balance >= 0 && settings.balance <= 1, "the balance must be from 0 to 1, but is ",
            settings.balance);
    require(settings.dimension > 0, "the pair kernel needs at least 1 dimension, but got ", settings.dimension);
    require(settings.landmarks >= 0, "the number of landmarks must not be negative, but is ", settings.landmarks);
    require(settings.tolerance > 0 && settings.tolerance < 1 && settings.max_iterations > 0,
            "the tolerance must be between 0 and 1, and max_iterations must be positive");
}

template <Real T>
void require_memory(const PairKernel& settings, Index rows, Index modifiers, Index heads) {
    const Index landmarks = std::min(settings.landmarks, rows);
    const Index cells = landmarks > 0
                            ? landmarks * (modifiers + heads + 4 * landmarks)
                            : modifiers * modifiers + heads * heads + rows * PairPreconditioner<T>::rank(rows);
    const double gigabytes = 1e-9 * sizeof(T) * static_cast<double>(cells);
    require(gigabytes <= settings.max_gigabytes, "the pair kernel would need ", std::ceil(10 * gigabytes) / 10,
            " GB for ", rows, " rows with ", modifiers, " distinct modifiers and ", heads,
            " distinct heads, but max_gigabytes is ", settings.max_gigabytes,
            landmarks > 0 ? "; use fewer landmarks" : "; a fit on landmarks needs less");
}

/// All of a fit that only the data and `dimension` decide, so that a search does it once.
template <Real T>
class PairTraining {
public:
    PairTraining(const PairKernel& settings, const Features<T>& features, const Labels& labels) {
        const Index stores = count_stores(features);
        require_settings(settings, stores);
        require_training_rows(features.rows(), labels);
        features.require_some_vector();
        blank_.classes = distinct(labels);
        require_enough(blank_.classes.size() > 1,
                       "the pair kernel needs at least two classes, but every row has one label");
        targets_.setZero(features.rows(), std::ssize(blank_.classes));
        for (Index i = 0; i < features.rows(); ++i) targets_(i, position_of(at(labels, i), blank_.classes)) = 1;
        shares_ = column_means(targets_);

        const RoleWords modifiers(features, Role::modifier, 0, features.rows());
        const RoleWords heads(features, Role::head, 0, features.rows());
        require_memory<T>(settings, features.rows(), modifiers.size(), heads.size());

        for (Index s = 0; s < stores; ++s) {
            blank_.spaces.push_back(
                fit_word_space(modifiers.vectors(features, s), heads.vectors(features, s), settings.dimension));
        }
        require(std::any_of(blank_.spaces.begin(), blank_.spaces.end(),
                            [](const WordSpace<T>& space) { return space.axes.rows() > 0; }),
                "the pair kernel needs words whose vectors differ in direction, but all point the same way");
        prepare(features, modifiers, blank_.modifiers, modifiers_);
        prepare(features, heads, blank_.heads, heads_);
    }

    /// The settings with the default weights written out.
    PairKernel spelled_out(PairKernel settings) const {
        if (settings.modifier.weights.empty()) settings.modifier.weights = modifiers_.weights;
        if (settings.head.weights.empty()) settings.head.weights = heads_.weights;
        return settings;
    }

    /// `start` is an earlier model of these rows.
    PairKernelModel<T> fit(const PairKernel& given, const PairKernelModel<T>* start, const Progress& progress) const {
        const PairKernel settings = spelled_out(given);
        PairKernelModel<T> model = blank_;
        const auto modifiers = weigh(settings.modifier, modifiers_, model.modifiers);
        const auto heads = weigh(settings.head, heads_, model.heads);
        if (settings.landmarks > 0) {
            PairLandmarks<T>(modifiers, heads, settings.landmarks, settings.seed)
                .regress(targets_, settings.ridge, model, progress);
        } else {
            PairSolver<T> solver(modifiers, heads, targets_, settings.ridge, settings.seed);
            if (start != nullptr) solver.step(start->coefficients);
            model.status = solver.run(settings.tolerance, settings.max_iterations, progress);
            model.coefficients = std::move(solver.coefficients);
            model.intercepts = solver.intercepts;
        }
        model.coefficients = balanced(std::move(model.coefficients), settings.balance);
        model.intercepts = balanced(model.intercepts, settings.balance);
        return model;
    }

    /// Scores, or anything else with a column for each class, with rare classes raised.
    Matrix<T> balanced(Matrix<T> scores, double balance) const {
        const auto classes = static_cast<double>(shares_.size());
        const Vector<T> factors =
            shares_.unaryExpr([&](double share) { return static_cast<T>(std::pow(share * classes, -balance)); });
        for (Index i = 0; i < scores.rows(); ++i) scores.row(i).array() *= factors.array();
        return scores;
    }

private:
    struct Prepared {
        Matrix<T> coordinates;
        std::vector<double> weights;
    };

    void prepare(const Features<T>& features, const RoleWords& words, KernelSide<T>& side, Prepared& prepared) {
        side.rows = words.of_row;
        Matrix<T> counts = Matrix<T>::Zero(words.size(), targets_.cols());
        for (Index i = 0; i < targets_.rows(); ++i) counts.row(at(side.rows, i)) += view_row(targets_, i);
        for (Index s = 0; s < std::ssize(blank_.spaces); ++s) {
            const Matrix<T> placed = at(blank_.spaces, s).place(words.vectors(features, s));
            side.directions.push_back(relation_directions(placed, counts));
            const auto covered = std::count_if(side.rows.begin(), side.rows.end(),
                                               [&](Index word) { return !is_zero_row(placed, word); });
            prepared.weights.push_back(breadth(placed) * static_cast<double>(covered) /
                                       static_cast<double>(side.rows.size()));
        }
        // Where no store has any word of this role, any weights give the same constant kernel.
        auto& weights = prepared.weights;
        if (*std::max_element(weights.begin(), weights.end()) == 0) weights.assign(weights.size(), 1);
        prepared.coordinates = blank_.coordinates(features, words);
    }

    /// Completes the side.
    KernelFactor<T> weigh(const WordKernel& kernel, const Prepared& prepared, KernelSide<T>& side) const {
        const double total = std::accumulate(kernel.weights.begin(), kernel.weights.end(), 0.0);
        side.sharpness = kernel.sharpness;
        side.words = prepared.coordinates;
        Index first = 0;
        const auto scale_next = [&](Index count, double weight) {
            side.words.middleCols(first, count) *= static_cast<T>(weight);
            first += count;
        };
        for (std::size_t s = 0; s < kernel.weights.size(); ++s) {
            const double weight = kernel.sharpness * (kernel.weights[s] / total);
            scale_next(blank_.spaces[s].axes.rows(), weight * (1 - kernel.learned));
            scale_next(side.directions[s].rows(), weight * kernel.learned);
        }
        return {side, prepared.coordinates, side.rows};
    }

    PairKernelModel<T> blank_;
    Matrix<T> targets_;
    Vector<double> shares_;
    Prepared modifiers_, heads_;
};

}  // namespace detail

template <Real T>
PairKernelModel<T> PairKernel::fit(const Features<T>& features, const Labels& labels, const Progress& progress) const {
    return detail::PairTraining<T>(*this, features, labels).fit(*this, nullptr, progress);
}

}  // namespace nnc
