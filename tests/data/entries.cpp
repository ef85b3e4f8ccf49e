#include <nnc/data/entries.hpp>
#include "support.hpp"

namespace entries_tests {
using namespace nnc;

TEST_CASE("entries come from word lists as they stand, and from tables by their columns") {
    const auto read = [](const char* content, EntryKind kind = EntryKind::both, const TableOptions& options = {}) {
        return read_entries({support::Scratch().write("input", content)}, kind, options);
    };
    for (const char* table :
         {"label,w1,w2\nMATERIAL,olive,oil\n", "olive\toil\n", "compound\nolive oil\n", "olive,oil,x\n"}) {
        CHECK(read(table) == Vocabulary{"olive", "oil", "olive oil"});
        CHECK(read(table, EntryKind::constituents) == Vocabulary{"olive", "oil"});
        CHECK(read(table, EntryKind::compounds) == Vocabulary{"olive oil"});
    }
    for (const char* list : {"oil\nolive oil\noil\n", "word,count\noil,1\nolive oil,2\n"}) {
        CHECK(read(list, EntryKind::constituents) == Vocabulary{"oil", "olive oil"});
    }
    CHECK(read("1,olive oil\n", EntryKind::both, {.columns = "word=2"}) == Vocabulary{"olive oil"});
    CHECK_ERROR(read("olive\toil\nlamp\n"), "line 2");
}

}  // namespace entries_tests
