#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <nnc/core/error.hpp>
#include <nnc/core/numbers.hpp>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// A component's settings as text, such as `ridge=0.03,head.weights=1/0.5`. The component lists them once, and they
/// can then be set by name and are shown in reports:
///
///     void settings(nnc::Settings& setting) { setting("ridge", ridge); }
///
/// A setting is a number, a bool, an optional number or a vector of numbers (both empty as `auto`), or an enum.
class Settings {
public:
    /// Sets those of the component's settings that the text names, and passes over the others.
    template <class Component>
    Settings(Component& component, std::string_view given) {
        for (const std::string& item : split(given, ',')) {
            const std::size_t sign = item.find('=');
            require(sign != std::string::npos, "a setting is written name=value, but got ", in_quotes(item));
            unused_[item.substr(0, sign)] = item.substr(sign + 1);
        }
        if constexpr (requires { component.settings(*this); }) component.settings(*this);
    }

    template <class Value>
    void operator()(const std::string& name, Value& value) {
        if (const auto given = unused_.extract(name)) {
            any_given_ = true;
            require(parse(given.mapped(), value), "the setting ", name, " cannot be ", in_quotes(given.mapped()));
        }
        listed_ += text(listed_.empty() ? "" : ",", name, '=', spell(value));
    }

    /// An enum, with the names of its values in order.
    template <class Enum, std::size_t Count>
    void operator()(const std::string& name, Enum& value, const std::array<std::string_view, Count>& names) {
        std::string word(names.at(static_cast<std::size_t>(value)));
        (*this)(name, word);
        const auto position = std::find(names.begin(), names.end(), word);
        require(position != names.end(), "the setting ", name, " cannot be ", in_quotes(word));
        value = static_cast<Enum>(position - names.begin());
    }

    /// Whether the text named any of the settings that have been listed so far.
    bool any_given() const { return any_given_; }

    /// All of the component's settings, as they now are.
    const std::string& listed() const { return listed_; }

    /// Throws if the text named a setting that the component lacks.
    void require_all_used(std::string_view component) const {
        if (unused_.empty()) return;
        fail(component, " has no setting ", in_quotes(unused_.begin()->first), "; it has ",
             listed_.empty() ? "none" : listed_);
    }

private:
    static std::vector<std::string> split(std::string_view list, char separator) {
        std::vector<std::string> items;
        std::istringstream in{std::string(list)};
        for (std::string item; std::getline(in >> std::ws, item, separator);) {
            if (!item.empty()) items.push_back(item);
        }
        return items;
    }

    template <class Value>
    static bool parse(const std::string& word, Value& value) {
        if constexpr (std::same_as<Value, std::string>) {
            value = word;
            return true;
        } else if constexpr (std::same_as<Value, bool>) {
            value = word == "true";
            return value || word == "false";
        } else if constexpr (std::is_arithmetic_v<Value>) {
            const auto number = detail::parse_number<Value>(word);
            value = number.value_or(value);
            return number.has_value();
        } else if constexpr (requires { value.has_value(); }) {
            value.reset();
            return word == "auto" || parse(word, value.emplace());
        } else {
            value.clear();
            const auto items = split(word, '/');
            const auto add = [&](const std::string& item) { return parse(item, value.emplace_back()); };
            return word == "auto" || std::all_of(items.begin(), items.end(), add);
        }
    }

    template <class Value>
    static std::string spell(const Value& value) {
        if constexpr (requires { value.has_value(); }) {
            return value ? spell(*value) : "auto";
        } else if constexpr (std::same_as<Value, std::string> || std::is_arithmetic_v<Value>) {
            return text(std::boolalpha, value);
        } else {
            std::string items;
            for (const auto& item : value) items += (items.empty() ? "" : "/") + spell(item);
            return items.empty() ? "auto" : items;
        }
    }

    std::map<std::string, std::string> unused_;
    std::string listed_;
    bool any_given_ = false;
};

/// A component's settings as text, which is empty if it lists none.
template <class Component>
std::string settings_of(Component component) {
    return Settings(component, "").listed();
}

/// The component with the settings that the text names, all of which it must have.
template <class Component>
Component with_settings(Component component, std::string_view given, std::string_view name = "the component") {
    Settings(component, given).require_all_used(name);
    return component;
}

}  // namespace nnc
