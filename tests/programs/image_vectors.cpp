#include <nnc/embed/word2vec.hpp>
#include <nnc/linalg/scaling.hpp>
#include <string>
#include "support.hpp"

namespace image_vectors_tests {
using namespace nnc;
using support::contains;

TEST_CASE("nnc-image-vectors reduces, scales to the text, and applies to new words") {
    const support::Scratch scratch;
    const auto features = support::sample("image_features");
    const auto options = text(" --dimension 4 --vectors ", scratch.write("text.txt", "a 3 4\nb 0 1\n"), " --out ");
    CHECK(contains(support::run(text("nnc-image-vectors --features ", features, options, scratch / "all.bin")).out,
                   "6 words, 4 dimensions of 2048"));
    const auto all = read_word2vec(scratch / "all.bin");
    CHECK(mean_length(all.vectors()) == doctest::Approx(3));

    scratch.write("new/broth.npy", support::contents(features / "soup.npy"));
    support::run(
        text("nnc-image-vectors --features ", scratch / "new", " --fit-on ", features, options, scratch / "new.bin"));
    CHECK(support::distance(read_word2vec(scratch / "new.bin").vectors().cast<double>(),
                            all.vectors().row(4).cast<double>()) < 1e-5);
}

TEST_CASE("nnc-image-vectors names the words that it leaves out, and writes nothing on failure") {
    const support::Scratch scratch;
    const auto command =
        text("nnc-image-vectors --features ", support::sample("image_features"), " --out ", scratch / "v.bin");
    CHECK(contains(support::run(command + " --images 9").err, "has 9 or more images"));
    CHECK(!support::fs::exists(scratch / "v.bin"));
    const auto outcome = support::run(command + " --images 3 --dimension 0 --scaling unit");
    CHECK(contains(outcome.err, "\"banana\""));
    CHECK(contains(outcome.out, "2 words, 2048 dimensions"));
}

}  // namespace image_vectors_tests
