#pragma once

#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/cells.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/data/read.hpp>
#include <nnc/data/table_reader.hpp>
#include <ostream>
#include <string>
#include <vector>

namespace nnc {

/// Writes the columns modifier, head, gold and predicted under a header, in the order of `part`. Probabilities, with a
/// column for each relation, follow under headers such as p(MATERIAL).
inline void write_predictions(const std::filesystem::path& path, const Part& part, const Labels& predicted,
                              const Vocabulary& relations, const Matrix<double>& probabilities = {}) {
    require(std::ssize(predicted) == part.size() && predicted.size() == part.labels.size(), "there are ",
            predicted.size(), " predictions for ", part.size(), " compounds and ", part.labels.size(), " gold labels");
    require(
        probabilities.size() == 0 || (probabilities.rows() == part.size() && probabilities.cols() == relations.size()),
        "probabilities need a row for each compound and a column for each relation");
    const auto name = [&](Label label) { return detail::text_cell(relation_name(relations, label)); };
    write_file(path, [&](std::ostream& out) {
        out << "modifier\thead\tgold\tpredicted";
        for (Label k = 0; k < probabilities.cols(); ++k)
            out << '\t' << detail::text_cell(text("p(", relations[k], ')'));
        out << '\n';
        for (Index i = 0; i < part.size(); ++i) {
            const Compound& compound = at(part.compounds, i);
            out << detail::text_cell(compound.modifier) << '\t' << detail::text_cell(compound.head) << '\t'
                << name(at(part.labels, i)) << '\t' << name(at(predicted, i));
            for (Label k = 0; k < probabilities.cols(); ++k) out << '\t' << probabilities(i, k);
            out << '\n';
        }
    });
}

/// What several systems predicted for one test part.
struct Predictions {
    Vocabulary relations{};           ///< The name of each label, in sorted order.
    Part test{};                      ///< The compounds and their gold labels.
    std::vector<Labels> predicted{};  ///< One for each file.
};

/// Reads files of `write_predictions`, which must all hold the same compounds and gold labels in the same order.
/// Further columns, such as probabilities, are passed over.
inline Predictions read_predictions(const std::vector<std::filesystem::path>& files, const TableOptions& options = {}) {
    detail::RelationNames names;
    Predictions all{.predicted = std::vector<Labels>(files.size())};
    std::vector<Labels*> provisional{&all.test.labels};
    for (Index f = 0; f < std::ssize(files); ++f) {
        TableReader table(at(files, f),
                          {detail::modifier_column(), detail::head_column(), column("gold", "relation", "label"),
                           column("predicted", "prediction")},
                          options);
        Labels& predicted = *provisional.emplace_back(&at(all.predicted, f));
        for (Index i = 0; table.next(); ++i) {
            const Compound compound{std::string(detail::unguarded(table.word(0))),
                                    std::string(detail::unguarded(table.word(1)))};
            const Label gold = names.add(detail::unguarded(table.word(2)), table);
            if (f == 0) {
                all.test.compounds.push_back(compound);
                all.test.labels.push_back(gold);
            } else if (i < all.test.size() &&
                       (compound != at(all.test.compounds, i) || gold != at(all.test.labels, i))) {
                table.fail(in_quotes(compound.phrase()), " or its gold label differs from this row of ",
                           files[0].string(), "; the files must hold the same test part in the same order");
            }
            predicted.push_back(names.add(detail::unguarded(table.word(3)), table));
        }
        require(!predicted.empty(), table.name(), " holds no predictions");
        require(std::ssize(predicted) == all.test.size(), table.name(), " holds ", predicted.size(),
                " predictions, but ", files[0].string(), " holds ", all.test.size());
    }
    all.relations = names.sorted(provisional);
    return all;
}

}  // namespace nnc
