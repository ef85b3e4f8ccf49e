#pragma once

#include <nnc/data/columns.hpp>
#include <string>
#include "program.hpp"

/// Adds --columns, --separator, --header and --no-header, which set `table`. For a program's further tables, `name`
/// goes before each, as in --ratings-columns.
inline void add_table_options(Program& program, nnc::TableOptions& table, const std::string& example,
                              const std::string& name = "") {
    table.prefix = name.empty() ? "--" : "--" + name + '-';
    const std::string group = name.empty() ? "Reading tables" : "Reading --" + name;
    program.add_option(table.prefix + "columns", table.columns, "Each role's header or position, as in " + example)
        ->type_name("ROLE=COLUMN,...")
        ->group(group);
    const auto set_separator = [&table](const std::string& given) {
        const bool tab = given == "tab" || given == "\\t";
        nnc::require(tab || given == "space" || (given.size() == 1 && given != "\""), table.prefix,
                     "separator must be tab, space or one character, but is ", nnc::in_quotes(given));
        table.separator = tab ? '\t' : given == "space" ? ' ' : given[0];
    };
    program
        .add_option_function<std::string>(table.prefix + "separator", set_separator,
                                          "tab, space or one character (default: told from the content)")
        ->group(group);
    auto* with = program.add_flag_callback(
        table.prefix + "header", [&table] { table.header = true; }, "The first row is a header");
    auto* without = program.add_flag_callback(
        table.prefix + "no-header", [&table] { table.header = false; }, "The first row is data");
    with->group(group)->excludes(without->group(group));
}
