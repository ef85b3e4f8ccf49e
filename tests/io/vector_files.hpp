#pragma once

#include <nnc/io.hpp>
#include <sstream>
#include <string>
#include <vector>
#include "confined.hpp"

// What the tests of vector files share.
namespace vector_files {
using namespace nnc;
using namespace std::string_literals;

inline std::string saved(const std::string& name) { return support::contents(support::fixture("vectors/" + name)); }
inline const ReadOptions with_words{.words = support::fixture("vectors/words.txt")};

inline EmbeddingTable<float> read(const std::string& content, const ReadOptions& options = {}) {
    std::istringstream in(content);
    return read_vectors(in, options, "file");
}

inline EmbeddingTable<float> read_pipe(const std::string& start, const std::string& filler = "",
                                       const ReadOptions& options = {}) {
    support::Pipe in(start, filler);
    return read_vectors(in, options, "pipe");
}

inline std::string shown(const EmbeddingTable<float>& table) {
    std::string all;
    for (Index i = 0; i < table.size(); ++i) {
        all += table.words()[i];
        for (const float number : table.vectors().row(i)) all += text('|', number);
        all += ';';
    }
    return all;
}

inline std::string gzipped(const std::string& content) {
    std::ostringstream out;
    detail::write_gzipped(out, [&](std::ostream& plain) { plain << content; });
    return out.str();
}

inline std::string floats(const std::vector<float>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), sizeof(float) * numbers.size()};
}

inline const std::string expected = "olive|0.5|-1.25;Öl|3|0.125;null|-0.75|1024;";

}  // namespace vector_files
