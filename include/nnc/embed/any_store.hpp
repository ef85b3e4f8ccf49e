#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/embed/store.hpp>
#include <nnc/embed/table.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// Any Store behind one type, for stores that are chosen at run time. Copies share the store.
template <Real T = float>
class AnyStore {
public:
    using Scalar = T;

    template <class S>
    requires(!std::same_as<S, AnyStore> && Store<S> && std::same_as<typename S::Scalar, T>) AnyStore(S store)
        : dimension_(static_cast<Index>(store.dimension())) {
        const auto shared = std::make_shared<const S>(std::move(store));
        find_ = [shared](std::string_view word) -> std::optional<Vector<T>> {
            const auto& hit = shared->find(word);
            if (!hit) return std::nullopt;
            return VectorView<T>((*hit).data(), static_cast<Index>((*hit).size()));
        };
        if constexpr (requires { shared->knows(""); }) {
            knows_ = [shared](std::string_view word) { return shared->knows(word); };
        }
        if constexpr (requires {
                          { shared->words() } -> std::same_as<const Vocabulary&>;
                      }) {
            keys_ = &shared->words();
            for (Index i = 0; i < keys_->size() && !marks_classes_; ++i)
                marks_classes_ = detail::has_class_mark((*keys_)[i]);
        }
        if constexpr (requires { shared->file().first_keys; }) first_keys_ = shared->file().first_keys;
        if constexpr (requires { shared->for_model_version(1U); }) {
            earlier_ = [shared](unsigned version) { return AnyStore(shared->for_model_version(version)); };
        }
    }

    Index dimension() const { return dimension_; }
    std::optional<Vector<T>> find(std::string_view word) const { return find_(word); }

    /// False if the store only guesses this word's vector from its spelling.
    bool knows(std::string_view word) const { return !knows_ || knows_(word); }

    /// The store's `words()`, or null if it does not list them.
    const Vocabulary* keys() const { return keys_; }

    /// A few of its keys, as the end of a message about words that it lacks.
    std::string shown_keys() const {
        std::vector<std::string> some = first_keys_;
        for (Index i = 0; keys_ != nullptr && i < keys_->size() && some.size() < 3; ++i) some.emplace_back((*keys_)[i]);
        for (std::string& key : some) key = in_quotes(key);
        return some.empty() ? "" : "; it has keys such as " + detail::some_of(some);
    }

    /// Whether its keys tell word classes apart, as those of a space do.
    bool marks_classes() const { return marks_classes_; }

    /// The store as it was when that version of the model file was written.
    AnyStore for_model_version(unsigned version) const { return earlier_ && version == 1 ? earlier_(version) : *this; }

private:
    Index dimension_;
    std::function<std::optional<Vector<T>>(std::string_view)> find_;
    std::function<bool(std::string_view)> knows_;
    std::function<AnyStore(unsigned)> earlier_;
    const Vocabulary* keys_ = nullptr;
    std::vector<std::string> first_keys_;
    bool marks_classes_ = false;
};

}  // namespace nnc
