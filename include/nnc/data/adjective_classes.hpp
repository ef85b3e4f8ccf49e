#pragma once

#include <filesystem>
#include <initializer_list>
#include <nnc/core/error.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/table_reader.hpp>
#include <string>
#include <vector>

namespace nnc {

/// An adjective and the class that it belongs to.
struct ClassedAdjective {
    std::string adjective{};  ///< As it is sought in a space.
    std::string name{};       ///< Of the class, in lower case.
};

/// The 19 adjectives that Baroni and Zamparelli cluster.
inline std::vector<ClassedAdjective> paper_adjective_classes() {
    std::vector<ClassedAdjective> all;
    const auto add = [&](const char* name, std::initializer_list<const char*> adjectives) {
        for (const char* adjective : adjectives) all.push_back({adjective, name});
    };
    add("colour", {"white", "black", "red", "green"});
    add("evaluation", {"nice", "excellent", "important", "major", "appropriate"});
    add("time", {"recent", "new", "current", "old", "young"});
    add("size", {"big", "huge", "little", "small", "large"});
    return all;
}

/// Reads a table of adjective and class. Classes that differ only in case are one.
inline std::vector<ClassedAdjective> read_adjective_classes(const std::filesystem::path& file,
                                                            const TableOptions& options = {}) {
    TableReader table(file, {column("adjective", "modifier", "word"), column("class", "label", "category")}, options);
    std::vector<ClassedAdjective> all;
    Vocabulary seen;
    while (table.next()) {
        if (seen.add(table.word(0)) < std::ssize(all)) table.fail(in_quotes(table[0]), " is listed twice");
        all.push_back({table.word(0), detail::keyword(table[1])});
    }
    require(!all.empty(), file.string(), " holds no adjectives");
    return all;
}

}  // namespace nnc
