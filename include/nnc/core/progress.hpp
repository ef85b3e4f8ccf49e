#pragma once

#include <functional>
#include <string_view>

namespace nnc {

/// Hears how far long work has come, from 0 to 1 within each stage. Never called from two threads at once.
struct Progress {
    std::function<void(std::string_view stage, double done)> listener{};

    void operator()(std::string_view stage, double done) const {
        if (listener) listener(stage, done);
    }
};

}  // namespace nnc
