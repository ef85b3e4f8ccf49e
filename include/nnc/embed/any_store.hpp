#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <nnc/embed/store.hpp>
#include <optional>
#include <string_view>
#include <utility>

namespace nnc {

/// Any Store behind one type, for stores that are chosen at run time. Copies share the store.
template <Real T = float>
class AnyStore {
public:
    using Scalar = T;

    template <class S>
    requires(!std::same_as<S, AnyStore> && Store<S> && std::same_as<typename S::Scalar, T>) AnyStore(S store)
        : dimension_(static_cast<Index>(store.dimension())),
          find_([shared =
                     std::make_shared<const S>(std::move(store))](std::string_view word) -> std::optional<Vector<T>> {
              const auto& hit = shared->find(word);
              if (!hit) return std::nullopt;
              return VectorView<T>((*hit).data(), static_cast<Index>((*hit).size()));
          }) {}

    Index dimension() const { return dimension_; }
    std::optional<Vector<T>> find(std::string_view word) const { return find_(word); }

private:
    Index dimension_;
    std::function<std::optional<Vector<T>>(std::string_view)> find_;
};

}  // namespace nnc
