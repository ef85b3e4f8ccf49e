#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <nnc/io/model_file.hpp>
#include <nnc/io/vectors.hpp>
#include <nnc/lexicon/base_forms.hpp>
#include <nnc/lexicon/wordnet.hpp>
#include <nnc/pipeline/interpreter.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// Opens stores from their files, as sources whose place a model then remembers.
///
///     nnc::SourceReader<> reader;
///     const nnc::Sources<> sources{reader.open({"vectors.bin"}), reader.open({"images.npy", nnc::SourceKind::image})};
template <Real T = float>
class SourceReader {
public:
    /// Reads a vector file. Replace it to see each table as it comes.
    std::function<EmbeddingTable<T>(const std::filesystem::path&, const ReadOptions&)> read =
        [](const std::filesystem::path& path, const ReadOptions& options) { return read_store<T>(path, options); };
    std::optional<Vocabulary> keep{};  ///< If set, only these keys are needed.
    std::filesystem::path lexicon{};   ///< A WordNet folder or a table of lemmas, for `base_forms`.

    /// A lexicon is a WordNet folder.
    Source<T> open(StoreFile file) {
        const std::filesystem::path given = file.path;
        file.base_forms = lexicon.string();
        file.move_paths([](const std::filesystem::path& path) { return detail::lasting_path(path); });
        if (file.kind == SourceKind::lexicon)
            return {.name = "WordNet", .store = wordnet(given), .kind = file.kind, .file = file};
        const ReadOptions options{
            .format = file.format, .keep = keep, .words = file.words, .key_pattern = file.key_pattern};
        return {.name = given.filename().string(), .store = read(given, options), .kind = file.kind, .file = file};
    }

    /// Of `lexicon`, for `KeyRules::base_forms`; empty if there is none.
    BaseForms base_forms() {
        if (lexicon.empty()) return {};
        return std::filesystem::is_directory(lexicon) ? base_forms_in(wordnet(lexicon))
                                                      : base_forms_in(read_lexicon(lexicon));
    }

    /// The stores of some channels, from where their records say. Each kind of store that is among `given` is taken
    /// from there instead, in order. With `asked`, only what those compounds need is kept.
    Sources<T> open_for(std::vector<Channel<T>>& channels, std::vector<StoreFile> given = {},
                        const Compounds& asked = {}) {
        std::vector<StoreFile> files;
        const std::vector<StoreFile> all_given = given;
        for (const Channel<T>& channel : channels) {
            const StoreRecord& record = channel.record;
            const auto same_kind = [&](const StoreFile& file) { return file.kind == record.kind; };
            const auto next = std::find_if(given.begin(), given.end(), same_kind);
            StoreFile& file = files.emplace_back(next == given.end() ? record.file : *next);
            if (next != given.end()) {
                given.erase(next);
                if (file.key_pattern.empty()) file.key_pattern = record.file.key_pattern;
                continue;
            }
            require(std::none_of(all_given.begin(), all_given.end(), same_kind), "the model also needs the ",
                    record.description());
            require(!file.path.empty(), "the model does not say where its ", record.description(),
                    " are; give that store");
            require(!detail::lasting_path(file.path).empty(), "the model's ", record.description(),
                    " are no longer at ", file.path, "; give that store");
        }
        if (!given.empty())
            fail("the model has no use for ", given[0].path, ": it was trained with no further ",
                 name_of(given[0].kind), " store");

        const bool by_base_forms = !channels.empty() && channels[0].record.by_base_forms;
        require(by_base_forms || lexicon.empty(), "the model has no use for ", lexicon.string(),
                ": it was trained without base forms");
        if (by_base_forms) {
            if (lexicon.empty()) lexicon = channels[0].record.file.base_forms;
            // Base forms that came from the model's WordNet follow it to its new place.
            for (std::size_t s = 0; s < files.size(); ++s) {
                const StoreRecord& record = channels[s].record;
                if (record.kind == SourceKind::lexicon && lexicon == record.file.path) lexicon = files[s].path;
            }
            const BaseForms forms = base_forms();
            for (Channel<T>& channel : channels) channel.record.restore(forms);
        }
        keep.reset();
        if (!asked.empty() && !channels.empty()) keep = keys_for(asked, channels[0].record.keys);
        for (std::size_t s = 0; keep && s < channels.size(); ++s) channels[s].record.add_keys(*keep);
        Sources<T> sources;
        for (const StoreFile& file : files) sources.push_back(open(file));
        return sources;
    }

private:
    const WordNet<T>& wordnet(const std::filesystem::path& folder) {
        return wordnets_.try_emplace(folder, folder).first->second;
    }

    std::map<std::filesystem::path, WordNet<T>> wordnets_;
};

/// A saved model with the stores that it remembers.
///
///     const auto answer = nnc::load_interpreter("relations.nnc").interpret({"olive", "oil"});
template <Real T = float, class... Types>
Interpreter<T> load_interpreter(const std::filesystem::path& path, Own<Types...> own = {}) {
    auto model = load_model<PipelineModel<T>>(path, own);
    Sources<T> sources = SourceReader<T>().open_for(model.channels);
    return {std::move(model), std::move(sources)};
}

}  // namespace nnc
