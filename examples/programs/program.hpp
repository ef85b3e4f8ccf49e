#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <functional>
#include <iostream>
#include <new>
#include <nnc/core/error.hpp>
#include <nnc/core/outputs.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/core/version.hpp>
#include <nnc/io/gzip.hpp>
#include <nnc/report/folder.hpp>
#include <string>
#include <string_view>
#include <unistd.h>
#include <vector>

/// What the programs share: --help with an example, --version, --threads, progress, and errors as one line.
class Program : public CLI::App {
public:
    Program(const std::string& name, const std::string& purpose, const std::string& example) : App(purpose, name) {
        footer("Example:\n  " + example);
        set_version_flag("--version", std::string(nnc::library_version));
        add_option("--threads", threads_, "Threads to use (default: one per core); results do not depend on it")
            ->check(CLI::Range(1, 4096));
    }

    /// Parses the options, does the job, and gives main's result.
    int run(int argc, char** argv, const std::function<void()>& job) {
        try {
            parse(argc, argv);
            const nnc::ThreadLimit limit(threads_);
            job();
            nnc::require(std::cout.flush().good(), "cannot write to standard output");
            return EXIT_SUCCESS;
        } catch (const CLI::Success& request) {
            return exit(request);
        } catch (const CLI::ParseError& error) {
            warn(std::string(error.what()) + " (see --help)");
        } catch (const std::bad_alloc&) {
            warn("out of memory");
        } catch (const std::exception& error) {
            warn(error.what());
        }
        std::error_code unless_empty;
        std::filesystem::remove(new_folder_, unless_empty);
        return EXIT_FAILURE;
    }

    void warn(std::string message) const {
        std::replace(message.begin(), message.end(), '\n', ' ');
        std::cerr << (on_terminal() ? clear_line : "") << get_name() << ": " << message << '\n';
    }

    /// Every path that is there and that an option names, but for the options of output.
    std::vector<std::filesystem::path> inputs() const {
        std::vector<std::filesystem::path> paths;
        for (const CLI::Option* option : get_options()) {
            if (nnc::Vocabulary{"--out", "--save", "--predictions"}.contains(option->get_name())) continue;
            for (const std::string& path : option->results()) {
                if (std::error_code ignored; std::filesystem::exists(path, ignored)) paths.emplace_back(path);
            }
        }
        return paths;
    }

    /// Checks an output file. Call it for each, before reading anything.
    void add_output(const std::filesystem::path& path) { outputs_.add(path, inputs()); }

    /// Refuses, before the work, a folder in which the report could replace what is not its own.
    void prepare_report(const std::string& folder, std::string_view kind) {
        if (!std::filesystem::exists(folder)) new_folder_ = folder;
        nnc::prepare_report_folder(folder, kind, inputs());
    }

    /// One line that rewrites itself on a terminal, and nothing in a log.
    static nnc::Progress progress() {
        if (!on_terminal()) return {};
        return {[](std::string_view stage, double done) {
            std::cerr << clear_line;
            if (done < 1) std::cerr << stage << ": " << static_cast<int>(100 * done) << '%' << std::flush;
        }};
    }

private:
    static constexpr const char* clear_line = "\r\033[K";
    static bool on_terminal() { return isatty(STDERR_FILENO) != 0; }

    int threads_ = 0;
    nnc::Outputs outputs_;
    std::filesystem::path new_folder_;
};
