#include <nnc/embed/word2vec.hpp>
#include <nnc/io/model_file.hpp>
#include <nnc/pipeline/interpreter.hpp>
#include "fuzz.hpp"

// A model file whose store, if it has one, is vectors.txt.
NNC_FUZZ(model) {
    std::istringstream file(input);
    fuzz::attempt([&] { nnc::load_model(file); });

    // No mutation passes the checksum, so the body is also decoded without it, and then used.
    nnc::PipelineModel<float> model;
    const auto body = std::string_view(input).substr(std::min<std::size_t>(24, input.size()));
    nnc::Archive archive{.reading = true, .version = input.size() > 8 && input[8] == 1 ? 1U : 2U, .unread = body};
    nnc::detail::pass_model(archive, model, nnc::Own<>{});
    static const auto store = nnc::read_word2vec(NNC_SOURCE_DIR "/tests/fuzz/vectors.txt");
    const nnc::Sources<float> sources(model.channels.size(), {"text", store});
    const nnc::Interpreter<float> interpreter(std::move(model), sources);
    fuzz::expect(interpreter.predict({{"a", "b"}, {"c", "unknown"}}).size() == 2);
    interpreter.interpret({"b", "a"});
}
