#pragma once

#include <string>
#include <vector>
#include "built_ins.hpp"
#include "program.hpp"

/// An option that names a built-in component with any settings, as alm:components=20.
class ComponentOption {
public:
    ComponentOption(Program& program, const std::string& flag, const std::string& usual, const std::string& purpose,
                    const std::vector<std::string>& names)
        : program_(&program), name_(usual) {
        option = program.add_option(flag, name_, help(purpose, names))->type_name("NAME")->default_str(usual);
    }
    ComponentOption(const ComponentOption&) = delete;
    ComponentOption& operator=(const ComponentOption&) = delete;

    static std::string help(const std::string& purpose, const std::vector<std::string>& names) {
        return purpose + ": " + nnc::detail::some_of(names) + ". Settings follow as NAME:SETTING=VALUE,...";
    }

    /// Adds --SETTING, as a short way to one setting.
    CLI::Option* add_setting(const std::string& setting, const std::string& help) {
        const auto add = [this, setting](const std::string& value) { settings_ += ',' + setting + '=' + value; };
        return program_->add_option_function<std::string>("--" + setting, add, help);
    }

    CLI::Option* add_switch(const std::string& setting, const std::string& help) {
        const auto add = [this, setting] { settings_ += ',' + setting + "=true"; };
        return program_->add_flag_callback("--" + setting, add, help);
    }

    std::string name() const {
        const bool first = !settings_.empty() && name_.find(':') == std::string::npos;
        return name_ + (first ? ':' + settings_.substr(1) : settings_);
    }

    CLI::Option* option = nullptr;

private:
    Program* program_;
    std::string name_, settings_;
};

/// --composer and --fallback.
struct ComposerOption : ComponentOption {
    ComposerOption(Program& program, const std::string& usual)
        : ComponentOption(program, "--composer", usual, "How two vectors become one", nnc::composer_names()) {
        add_setting("fallback", "For a modifier that alm has no matrix for: add, head, zeros or error");
    }
};
