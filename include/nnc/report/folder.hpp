#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <nnc/core/error.hpp>
#include <nnc/core/files.hpp>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

// A report's folder has a manifest of the files that nnc wrote there. Only those are ever replaced.
namespace nnc {
namespace detail {

/// The contents of files, by name.
using FileContents = std::map<std::string, std::string>;

inline bool is_plain_name(std::string_view name) {
    return !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

/// Whether some report could have a file of this name.
inline bool is_report_file(std::string_view name) {
    const std::size_t dot = std::min(name.find('.'), name.size());
    const std::string_view extension = name.substr(dot);
    return name == "index.html" || (is_plain_name(name.substr(0, dot)) && (extension == ".md" || extension == ".csv" ||
                                                                           extension == ".tex" || extension == ".svg"));
}

/// The 64-bit FNV-1a hash.
inline std::uint64_t content_hash(std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3U;
    return hash;
}

/// As a file, "nnc-report 1 KIND" and then a name and a hash on each line.
struct Manifest {
    static constexpr const char* name = ".nnc-report";
    std::string kind{};
    std::map<std::string, std::set<std::uint64_t>> hashes{};  ///< A file has two while it is being replaced.

    static Manifest read(const std::filesystem::path& path) {
        auto in = open_input(path);
        Manifest manifest;
        std::string magic, file;
        int version = 0;
        bool valid = in >> magic >> version >> manifest.kind && magic == "nnc-report" && version == 1;
        for (std::uint64_t hash = 0; valid && in >> file;) {
            valid = in >> hash && is_report_file(file);
            manifest.hashes[file].insert(hash);
        }
        require(valid, path.string(), " is damaged, or from a later nnc; choose another folder");
        return manifest;
    }

    Manifest with(const FileContents& files) const {
        Manifest more = *this;
        for (const auto& [file, content] : files) more.hashes[file].insert(content_hash(content));
        return more;
    }

    std::string content() const {
        std::string lines = text("nnc-report 1 ", kind, '\n');
        for (const auto& [file, own] : hashes) {
            for (const std::uint64_t hash : own) lines += text(file, ' ', hash, '\n');
        }
        return lines;
    }
};

/// A folder that has been checked to take a report of one kind, with a hidden folder inside it for drafts.
class ReportFolder {
public:
    ReportFolder(const std::filesystem::path& folder, std::string_view kind,
                 const std::vector<std::filesystem::path>& inputs)
        : folder_(folder), earlier_{std::string(kind)} {
        require(is_plain_name(kind), "a report's kind must be made of a-z, 0-9, _ and -, but is ", in_quotes(kind));
        make_folder(folder);
        if (holds(Manifest::name)) adopt(Manifest::read(folder / Manifest::name), inputs);
        drafts_ = make_draft_folder(folder);
    }

    ~ReportFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(drafts_, ignored);
    }

    ReportFolder(const ReportFolder&) = delete;
    ReportFolder& operator=(const ReportFolder&) = delete;

    void require_replaceable(const std::string& file) const {
        require(!holds(file) || earlier_.hashes.contains(file), "a report could replace ", (folder_ / file).string(),
                ", which nnc has no record of writing; move it, or choose another folder");
    }

    /// Nothing changes until all the files are complete as drafts. While they are moved in, the manifest lists both
    /// reports, so that the next run can finish what a crash left half done.
    void replace(const FileContents& files) const {
        for (const auto& file : files) require_replaceable(file.first);
        for (const auto& [file, content] : files) draft(file, content, file);
        draft("both", earlier_.with(files).content(), Manifest::name);
        draft("new", Manifest{earlier_.kind}.with(files).content(), Manifest::name);

        move_in("both", Manifest::name);
        for (const auto& file : files) move_in(file.first, file.first);
        for (const auto& file : earlier_.hashes) {
            std::error_code error;
            if (!files.contains(file.first)) std::filesystem::remove(folder_ / file.first, error);
            if (error) fail("cannot remove ", (folder_ / file.first).string(), ": ", error.message());
        }
        move_in("new", Manifest::name);
    }

private:
    /// A link counts, even if it leads nowhere.
    bool holds(const std::string& file) const {
        std::error_code ignored;
        return std::filesystem::exists(std::filesystem::symlink_status(folder_ / file, ignored));
    }

    /// Takes what is left of the earlier report as ours to replace.
    void adopt(const Manifest& found, const std::vector<std::filesystem::path>& inputs) {
        namespace fs = std::filesystem;
        for (const auto& [file, hashes] : found.hashes) {
            if (!holds(file)) continue;
            const fs::path path = folder_ / file;
            require(found.kind == earlier_.kind, folder_.string(), " holds a report of the kind ",
                    in_quotes(found.kind), ", not ", in_quotes(earlier_.kind), "; choose another folder");
            for (const fs::path& input : inputs) {
                std::error_code ignored;
                require(!fs::equivalent(input, path, ignored), "the report would replace its own input ",
                        input.string(), "; choose another folder");
            }
            const fs::file_status status = fs::symlink_status(path);
            require(fs::is_regular_file(status) && hashes.contains(hash_of(path)), path.string(),
                    " has changed since nnc wrote it; move it, or choose another folder");
            require((status.permissions() & fs::perms::owner_write) != fs::perms::none, path.string(),
                    " is read-only; move it, or choose another folder");
            earlier_.hashes[file] = hashes;
        }
    }

    static std::uint64_t hash_of(const std::filesystem::path& path) {
        return content_hash(text(open_input(path).rdbuf()));
    }

    void draft(const std::string& name, const std::string& content, const std::string& file) const {
        write_through(drafts_ / name, folder_ / file, [&](std::ostream& out) { out << content; });
    }

    void move_in(const std::string& name, const std::string& file) const {
        std::error_code error;
        if (holds(file)) {
            std::filesystem::permissions(drafts_ / name, std::filesystem::status(folder_ / file).permissions(), error);
        }
        std::filesystem::rename(drafts_ / name, folder_ / file, error);
        if (error) fail("cannot write ", (folder_ / file).string(), ": ", error.message());
    }

    std::filesystem::path folder_, drafts_;
    Manifest earlier_;
};

}  // namespace detail

/// Makes the folder, and refuses now whatever `write_report` could refuse after the work. Since the report's tables are
/// not yet known, that includes any file of the user's with a name that a table or a figure could have.
inline void prepare_report_folder(const std::filesystem::path& folder, std::string_view kind,
                                  const std::vector<std::filesystem::path>& inputs = {}) {
    const detail::ReportFolder checked(folder, kind, inputs);
    std::set<std::string> names{"index.html", "report.md"};  // A file system that ignores case may list them otherwise.
    for (const auto& entry : std::filesystem::directory_iterator(folder))
        names.insert(entry.path().filename().string());
    for (const std::string& name : names) {
        if (detail::is_report_file(name)) checked.require_replaceable(name);
    }
}

}  // namespace nnc
