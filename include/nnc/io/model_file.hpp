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
inline constexpr std::uint32_t model_version = 1;
inline constexpr std::size_t model_header_size = 24;

/// By their number in the file.
inline constexpr std::array<std::string_view, 5> model_kinds{
    "a pipeline", "a composer with the record of its store (a Channel)", "a PairMap", "a ModifierMaps", "a Mixture"};

struct ModelKind {
    std::uint16_t kind;
    std::uint16_t scalar_bytes;
};

template <Real T>
constexpr ModelKind kind_of(const PipelineModel<T>* /*model*/) {
    return {0, sizeof(T)};
}
template <Real T>
constexpr ModelKind kind_of(const Channel<T>* /*model*/) {
    return {1, sizeof(T)};
}
template <Real T>
constexpr ModelKind kind_of(const PairMap<T>* /*model*/) {
    return {2, sizeof(T)};
}
template <Real T>
constexpr ModelKind kind_of(const ModifierMaps<T>* /*model*/) {
    return {3, sizeof(T)};
}
constexpr ModelKind kind_of(const Mixture* /*model*/) { return {4, sizeof(double)}; }

inline std::uint32_t checksum(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// The model's own bytes, once all that surrounds them has been checked. They live in the reader.
inline std::string_view model_body(ByteReader& bytes, ModelKind wanted) {
    const std::string& name = bytes.name();
    const std::string_view head = bytes.peek(512);
    require(head.starts_with(model_magic), name, " is not an nnc model file: it begins ", opening(head));
    require(head.size() >= model_header_size, name, " is cut short");
    std::uint32_t version = 0, sum = 0;
    ModelKind held{};
    std::uint64_t length = 0;
    Archive<true>{{}, head.substr(model_magic.size())}(version, held.kind, held.scalar_bytes, length);
    require(version == model_version, name, " is a version ", version, " model file, but this nnc reads version ",
            model_version);

    require(length < (std::uint64_t{1} << 48U) && bytes.may_hold(model_header_size + length + sizeof sum, 1), name,
            " is cut short");
    const std::size_t size = model_header_size + length + sizeof sum;
    const std::string_view all = bytes.peek(size + 1);
    require(all.size() == size, name, all.size() < size ? " is cut short" : " goes on past the end of its model");
    Archive<true>{{}, all.substr(size - sizeof sum)}(sum);
    require(sum == checksum(all.substr(0, size - sizeof sum)), name, " is damaged: its checksum is wrong");

    require(held.kind == wanted.kind, name, " holds ",
            held.kind < model_kinds.size() ? model_kinds.at(held.kind) : "an unknown model", ", but ",
            model_kinds.at(wanted.kind), " is needed");
    require(held.scalar_bytes == wanted.scalar_bytes, name, " holds a model in ",
            held.scalar_bytes == 4 ? "float" : "double", ", and must be loaded as one");
    return all.substr(model_header_size, length);
}

}  // namespace detail

/// A PipelineModel, a Channel, or a fitted composer alone.
template <class Model>
concept Savable = requires(const Model* model) {
    detail::kind_of(model);
};

/// The bytes of its model file.
template <Savable Model>
std::string model_bytes(const Model& model) {
    detail::Archive<false> file{std::string(detail::model_magic), {}};
    auto [kind, scalar_bytes] = detail::kind_of(&model);
    std::uint32_t version = detail::model_version;
    std::uint64_t length = 0;
    file(version, kind, scalar_bytes, length, const_cast<Model&>(model));  // A writing archive changes nothing.
    length = file.written.size() - detail::model_header_size;
    std::memcpy(&file.written[detail::model_header_size - sizeof length], &length, sizeof length);
    std::uint32_t sum = detail::checksum(file.written);
    file(sum);
    return std::move(file.written);
}

/// All or nothing: a file that was there stays whole if this fails.
template <Savable Model>
void save_model(const std::filesystem::path& path, const Model& model) {
    write_file(path, [bytes = model_bytes(model)](std::ostream& out) { out << bytes; });
}

/// `name` is what messages call the stream.
template <Savable Model = PipelineModel<float>>
Model load_model(std::istream& in, const std::string& name = "the stream") {
    detail::ByteReader bytes(in, name);
    Model model;
    detail::Archive<true> archive{{}, detail::model_body(bytes, detail::kind_of(&model))};
    try {
        archive(model);
        archive.check(archive.unread.empty(), "length");
    } catch (const Error& error) {
        fail(name, " is damaged: ", error.what());
    }
    return model;
}

template <Savable Model = PipelineModel<float>>
Model load_model(const std::filesystem::path& path) {
    auto in = open_input(path);
    return load_model<Model>(in, path.string());
}

}  // namespace nnc
