#pragma once

#include <any>
#include <concepts>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/settings.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace nnc {

/// A component chosen at run time: any object, or the name of a built-in one with settings, as "alm:components=20".
/// AnyComposer and AnyClassifier are its two kinds.
template <template <class> class Erased>
class Choice {
public:
    template <std::convertible_to<std::string_view> Text>
    Choice(const Text& name) : text_(std::string_view(name)) {}

    /// A component that works in float.
    template <class Component>
    requires(!std::convertible_to<Component, std::string_view> && !std::same_as<Component, Choice>)
        Choice(Component component)
        : Choice(in<float>(std::move(component))) {}

    /// A component that works in the precision T. A name serves for either.
    template <Real T, class Component>
    static Choice in(Component component, std::string_view name = "own") {
        Choice choice(name);
        choice.own_ = Erased<T>::of(std::move(component));
        return choice;
    }

    /// A component under a name of its own, for tables and messages.
    template <class Component>
    Choice(std::string_view name, Component component) : Choice(in<float>(std::move(component), name)) {}

    /// As it was given, with any settings.
    const std::string& name() const { return text_; }

    /// The name without its settings.
    std::string kind() const { return text_.substr(0, text_.find(':')); }

    /// The component behind one type. A built-in one takes those of the `defaults` that it has a setting for.
    template <Real T>
    Erased<T> get(std::string_view defaults = {}) const {
        if (const auto* own = std::any_cast<Erased<T>>(&own_)) return *own;
        require(!own_.has_value(), in_quotes(text_), " was taken in another precision than the vectors; give it as ",
                "AnyComposer::in<T>(...) or AnyClassifier::in<T>(...)");
        return Erased<T>::built_in(kind(), defaults, text_.substr(std::min(kind().size() + 1, text_.size())));
    }

private:
    std::string text_;
    std::any own_;
};

}  // namespace nnc
