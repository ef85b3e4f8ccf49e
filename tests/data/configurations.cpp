#include <nnc/data/configurations.hpp>
#include "support.hpp"

namespace configurations_tests {
using namespace nnc;

TEST_CASE("configurations come from one folder, a folder of folders, or one file") {
    const support::Scratch scratch;
    const auto add = [&](const std::string& folder, const char* label) {
        scratch.write(folder + "/train.tsv", text("olive\toil\tA\nmr\tsmith\t", label, '\n'));
        scratch.write(folder + "/test.tsv", "dog\thouse\tA\n");
    };
    CHECK_ERROR(read_configurations(scratch.root()), "holds no train.tsv");
    add("own", "B");
    add("tratz2011_coarse_grained_lexical_mod", "B");
    CHECK(read_configurations(scratch / "own/").at(0).name == "own");
    CHECK_ERROR(read_configurations(scratch.root()), "turn the filter off");
    CHECK(read_configurations(scratch.root(), {.filter = false}).at(0).data.train.size() == 2);
    add("tratz2011_fine_grained_random", "PERSONAL_TITLE");
    std::string seen;
    for (const auto& one : read_configurations(scratch.root())) seen += text(one.name, ' ', one.dropped, ';');
    CHECK(seen == "coarse lexical mod 1;fine random 1;own 0;");
    CHECK(read_configurations(support::sample("compounds/train.tsv")).at(3).name == "lexical head");
}

}  // namespace configurations_tests
