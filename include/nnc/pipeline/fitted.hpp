#pragma once

#include <functional>
#include <memory>
#include <nnc/core/archive.hpp>
#include <nnc/core/error.hpp>
#include <string>
#include <typeinfo>
#include <utility>

namespace nnc {

/// What FittedComposer and FittedClassifier share: an object of any type, which copies share and none changes.
class Fitted {
public:
    /// The object, or null if it has another type.
    template <class Model>
    const Model* as() const {
        return *type_ == typeid(Model) ? static_cast<const Model*>(object_.get()) : nullptr;
    }

    /// Writes the name of its type, and then the object.
    void save(Archive& archive) const {
        require(save_ != nullptr, "the model has a part that cannot be saved; give its type a `saved_as` name");
        save_(archive);
    }

protected:
    /// The result lives as long as this or any copy.
    template <class Model>
    const Model* hold(Model model) {
        const auto object = std::make_shared<Model>(std::move(model));
        object_ = object;
        type_ = &typeid(Model);
        if constexpr (Savable<Model>) {
            save_ = [object](Archive& archive) {
                std::string name(Model::saved_as);
                archive(name, *object);
            };
        }
        return object.get();
    }

private:
    std::shared_ptr<const void> object_;
    const std::type_info* type_ = &typeid(void);
    std::function<void(Archive&)> save_;
};

}  // namespace nnc
