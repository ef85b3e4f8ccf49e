#include <nnc/classify/majority.hpp>
#include <nnc/data/paper_filter.hpp>
#include "support.hpp"

namespace majority_tests {
using namespace nnc;

TEST_CASE("a baseline falls back on the overall majority, and a tie goes to the label seen first") {
    const Compounds train{{"a", "x"}, {"b", "y"}, {"b", "y"}, {"c", "z"}, {"d", "z"}};
    const Labels labels{7, 2, 7, 2, 2};
    const Compounds asked{{"b", "z"}, {"a", "new"}, {"new", "y"}};
    CHECK(overall_majority.fit(train, labels).predict(asked) == Labels{2, 2, 2});
    CHECK(modifier_majority.fit(train, labels).predict(asked) == Labels{7, 7, 2});
    CHECK(head_majority.fit(train, labels).predict(asked) == Labels{2, 2, 7});
    CHECK_ERROR(overall_majority.fit({}, {}), "no rows");
}

TEST_CASE("the paper's filter goes by the fine label and by letters") {
    const Compounds compounds{{"olive", "oil"}, {"hot", "dog"}, {"x-ray", "tube"}};
    const Dataset fine{{"SUBSTANCE", "LEXICALIZED"}, {compounds, {0, 1, 0}}};
    Dataset coarse{.relations = {"other"}, .test = {compounds, {0, 0, 0}}};
    CHECK(paper_filter(coarse, fine).test.compounds == Compounds{{"olive", "oil"}});
    CHECK_ERROR(paper_filter(coarse, coarse), "fine-grained");
    coarse.train = {{{"beach", "house"}}, {0}};
    CHECK_ERROR(paper_filter(coarse, fine), "\"beach house\"");
}

}  // namespace majority_tests
