#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <istream>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <nnc/detail/bytes.hpp>
#include <nnc/io/model_layout.hpp>
#include <ostream>
#include <string>
#include <string_view>
#include <zlib.h>

namespace nnc {
namespace detail {

inline constexpr std::string_view model_magic = "\x89nnc\r\n\x1a\n";
inline constexpr std::size_t model_header_size = 24;

/// By their number in the file. Version 1 numbered three composers, where later versions name any component.
inline constexpr std::array<std::string_view, 6> model_kinds{
    "pipeline",      "Channel (a composer with the record of its store)", "PairMap", "ModifierMaps", "Mixture",
    "bare component"};

template <class Model>
std::uint16_t kind_of(std::uint32_t version) {
    if constexpr (Savable<Model>) {
        const auto last = model_kinds.end() - 1;
        const auto kind = version == 1 ? std::find(model_kinds.begin(), last, Model::saved_as) : last;
        return static_cast<std::uint16_t>(kind - model_kinds.begin());
    } else {
        return requires(Model model) { model.channels; }
        ? 0 : 1;
    }
}

template <class Model>
inline constexpr std::uint16_t scalar_bytes = sizeof(double);

template <template <class> class Model>
inline constexpr std::uint16_t scalar_bytes<Model<float>> = sizeof(float);

inline std::uint32_t checksum(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// A reader of the model's own bytes, once all that surrounds them has been checked. They live in `bytes`.
template <class Model>
Archive model_body(ByteReader& bytes) {
    const std::string& name = bytes.name();
    const std::string_view head = bytes.peek(512);
    require(head.starts_with(model_magic), name, " is not an nnc model file: it begins ", opening(head));
    require(head.size() >= model_header_size, name, " is cut short");
    std::uint32_t version = 0, sum = 0;
    std::uint16_t kind = 0, scalar = 0;
    std::uint64_t length = 0;
    Archive{.reading = true, .unread = head.substr(model_magic.size())}(version, kind, scalar, length);
    require(version >= 1 && version <= Archive{}.version, name, " is a version ", version,
            " model file, but this nnc reads versions 1 to ", Archive{}.version);
    require(length < (std::uint64_t{1} << 48U) && bytes.may_hold(model_header_size + length + sizeof sum, 1), name,
            " is cut short");
    const std::size_t size = model_header_size + length + sizeof sum;
    const std::string_view all = bytes.peek(size + 1);
    require(all.size() == size, name, all.size() < size ? " is cut short" : " goes on past the end of its model");
    Archive{.reading = true, .unread = all.substr(size - sizeof sum)}(sum);
    require(sum == checksum(all.substr(0, size - sizeof sum)), name, " is damaged: its checksum is wrong");

    require(kind == kind_of<Model>(version), name, " holds a ",
            kind < model_kinds.size() ? model_kinds.at(kind) : "model of an unknown kind", ", but a ",
            model_kinds.at(kind_of<Model>(version)), " is needed");
    require(scalar == scalar_bytes<Model>, name, " holds a model in ", scalar == 4 ? "float" : "double",
            ", and must be loaded as one");
    return {.reading = true, .version = version, .unread = all.substr(model_header_size, length)};
}

/// Replaces the path of each store by `moved(path)`.
template <class Model>
void move_stores(Model& model, const auto& moved) {
    if constexpr (requires { model.record.file; }) model.record.file.move_paths(moved);
    if constexpr (requires { model.channels; }) {
        for (auto& channel : model.channels) move_stores(channel, moved);
    }
}

inline std::filesystem::path folder_of(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file), ignored).parent_path();
}

}  // namespace detail

/// The bytes of the model file of a PipelineModel, a Channel, or any Savable component alone.
template <class Model>
std::string model_bytes(const Model& model) {
    Archive file{.written = std::string(detail::model_magic)};
    std::uint16_t kind = detail::kind_of<Model>(file.version), scalar = detail::scalar_bytes<Model>;
    std::uint64_t length = 0;
    file(file.version, kind, scalar, length);
    detail::pass_model(file, const_cast<Model&>(model), Own<>{});  // A writing archive changes nothing.
    length = file.written.size() - detail::model_header_size;
    std::memcpy(&file.written[detail::model_header_size - sizeof length], &length, sizeof length);
    std::uint32_t sum = detail::checksum(file.written);
    file(sum);
    return std::move(file.written);
}

/// All or nothing: a file that was there stays whole if this fails. The paths of its stores are saved relative to it,
/// so that they can move together. One that shares only the root with it, as /usr/share/wordnet may, stays absolute.
template <class Model>
void save_model(const std::filesystem::path& path, Model model) {
    detail::move_stores(model, [folder = detail::folder_of(path)](const std::filesystem::path& store) {
        const std::filesystem::path from = folder.relative_path(), to = store.relative_path();
        return store.is_absolute() && !from.empty() && !to.empty() && *from.begin() == *to.begin()
                   ? store.lexically_relative(folder)
                   : store;
    });
    write_file(path, [bytes = model_bytes(model)](std::ostream& out) { out << bytes; });
}

/// Reads a model from a stream, which messages call `name`.
template <class Model = PipelineModel<float>, class... Types>
Model load_model(std::istream& in, const std::string& name = "the stream", Own<Types...> own = {}) {
    detail::ByteReader bytes(in, name);
    Archive archive = detail::model_body<Model>(bytes);
    Model model{};
    try {
        detail::pass_model(archive, model, own);
        Archive::check(archive.unread.empty(), "length");
    } catch (const Error& error) {
        fail("cannot load ", name, ": ", error.what());
    }
    return model;
}

/// Reads what `save_model` wrote, in this or any earlier release.
template <class Model = PipelineModel<float>, class... Types>
Model load_model(const std::filesystem::path& path, Own<Types...> own = {}) {
    auto in = open_input(path);
    Model model = load_model<Model>(in, path.string(), own);
    detail::move_stores(model, [folder = detail::folder_of(path)](const std::filesystem::path& store) {
        return (folder / store).lexically_normal();
    });
    return model;
}

}  // namespace nnc
