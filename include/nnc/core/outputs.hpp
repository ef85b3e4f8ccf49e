#pragma once

#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <vector>

namespace nnc {

/// The files that a job will write, named before it starts. Each must be writable and different from the others. While
/// this lives, no reader of nnc opens one of them under any name, so the job stops before it could replace an input,
/// even one that it finds for itself. There is one for the whole process: make it in `main`.
class Outputs {
public:
    Outputs() { require(detail::claimed_outputs().empty(), "a program can have only one set of outputs at a time"); }
    ~Outputs() { detail::claimed_outputs().clear(); }
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;

    /// Call it before reading anything. An empty path stands for an output that was not asked for. `inputs` are
    /// files that the user named, which must be safe even if the job turns out not to read them.
    void add(const std::filesystem::path& path, const std::vector<std::filesystem::path>& inputs = {}) {
        namespace fs = std::filesystem;
        if (path.empty()) return;
        std::error_code ignored;
        require(!fs::is_directory(path, ignored), "cannot write ", path.string(), ": it is a folder");
        if (fs::is_other(path, ignored)) return;  // A pipe or a device holds nothing to lose, and opening it may block.
        for (const fs::path& input : inputs) detail::require_apart(path, input);
        struct Abandoned {};
        try {
            write_file(path, [](std::ostream&) { throw Abandoned{}; });
        } catch (const Abandoned&) {  // The draft could be made, and is gone again.
        }
        const fs::path place = fs::weakly_canonical(fs::absolute(detail::link_target(path)), ignored);
        for (const fs::path& other : places_) {
            require(place != other && !fs::equivalent(place, other, ignored), "two outputs would both be written to ",
                    path.string());
        }
        places_.push_back(place);
        if (fs::exists(path, ignored)) detail::claimed_outputs().push_back(path);
    }

private:
    std::vector<std::filesystem::path> places_;
};

}  // namespace nnc
