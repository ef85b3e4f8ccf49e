#include <nnc/embed/keys.hpp>
#include <nnc/io/vectors.hpp>
#include "fuzz.hpp"

NNC_FUZZ(vectors) {
    nnc::ReadOptions options;
    if (input.starts_with(nnc::detail::npy_magic)) options.words = NNC_SOURCE_DIR "/tests/fixtures/vectors/words.txt";
    fuzz::attempt([&] {
        std::istringstream tagged(input);
        const auto keep = nnc::keys_for({{"oil", input.substr(0, 20)}});
        nnc::read_vectors(tagged, {.keep = keep, .words = options.words, .key_pattern = "{}_NOUN"});
    });
    std::istringstream in(input);
    const auto table = nnc::read_vectors(in, options);
    nnc::suggest_key_pattern(table.words());
    fuzz::expect(table.vectors().allFinite());

    // Whatever can be saved must read back the same.
    for (const auto format : {nnc::VectorFormat::binary, nnc::VectorFormat::text}) {
        std::stringstream saved;
        nnc::write_word2vec(saved, table, format);
        bool same = false;
        fuzz::attempt([&] {
            const auto again = nnc::read_vectors(saved, {.format = format});
            same = again.words() == table.words() && again.vectors() == table.vectors();
        });
        fuzz::expect(same);
    }
}
