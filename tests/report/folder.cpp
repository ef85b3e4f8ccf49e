#include <csignal>
#include <map>
#include <nnc/report/report.hpp>
#include <sys/resource.h>
#include "support.hpp"

namespace report_folder_tests {
using namespace nnc;
namespace fs = std::filesystem;

Report report_of(const std::string& table, const std::string& kind = "report") {
    return {.title = table, .sections = {{.tables = {{.name = table, .columns = {table}}}}}, .kind = kind};
}

std::map<std::string, std::string> snapshot(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::directory_iterator(folder)) {
        files[entry.path().filename().string()] = entry.is_regular_file() ? support::contents(entry.path()) : "";
    }
    return files;
}

/// Both before the work and after it, and nothing changes.
void check_refused(const fs::path& folder, const Report& report, const char* reason,
                   const std::vector<fs::path>& inputs = {}) {
    const auto before = snapshot(folder);
    CHECK_ERROR(prepare_report_folder(folder, report.kind, inputs), reason);
    CHECK_ERROR(write_report(folder, report, inputs), reason);
    CHECK((snapshot(folder) == before));
}

TEST_CASE("a report replaces the whole of an earlier one, and leaves other files alone") {
    const support::Scratch scratch, fresh;
    Report first = report_of("old");
    first.attachments = {{"long.csv", "a,b\n"}, {"empty.csv", ""}};
    for (int run = 0; run < 2; ++run) write_report(scratch.root(), first);
    CHECK(support::contents(scratch / "long.csv") == "a,b\n");
    fs::remove(scratch / "old.tex");
    for (const auto* folder : {&scratch, &fresh}) {
        folder->write("notes.txt", "mine");
        prepare_report_folder(folder->root(), "report");
        folder->write("mine.csv", "mine");
        write_report(folder->root(), report_of("new"));
    }
    CHECK((snapshot(scratch.root()) == snapshot(fresh.root())));
    CHECK(snapshot(scratch.root()).size() == 8);
    CHECK(support::contents(scratch / "mine.csv") == "mine");
}

TEST_CASE("a report does not replace a file that nnc did not write") {
    for (const char* name : {"index.html", "report.md", "ratings.csv"}) {
        const support::Scratch scratch;
        scratch.write(name, "mine");
        check_refused(scratch.root(), report_of("ratings"), name);
    }
    const support::Scratch scratch;
    write_report(scratch.root(), report_of("ranks"));
    fs::create_symlink("nowhere", scratch / "ratings.csv");
    check_refused(scratch.root(), report_of("ratings"), "no record of writing");
}

TEST_CASE("a report does not replace another kind, an input, or a file that has changed") {
    const support::Scratch scratch;
    const fs::path folder = scratch / "out";
    const Report report = report_of("ranks");
    write_report(folder, report);
    check_refused(folder, report_of("ranks", "kernel"), "of the kind \"report\"");
    check_refused(folder, report_of("ranks", "two words"), "kind must be made of");
    fs::create_symlink(folder / "ranks.csv", scratch / "input.csv");
    check_refused(folder, report_of("other"), "its own input", {scratch / "absent", scratch / "input.csv"});
    fs::permissions(folder / "ranks.md", fs::perms::owner_read);
    check_refused(folder, report, "read-only");
    fs::remove(folder / "ranks.md");
    scratch.write("out/ranks.csv", "RANKS\n");
    check_refused(folder, report, "has changed");
    check_refused(folder, report_of("other"), "has changed");

    // As `rm out/*` leaves it.
    for (const char* name : {"index.html", "report.md", "ranks.csv", "ranks.tex"}) fs::remove(folder / name);
    write_report(folder, report_of("ranks", "kernel"));
    CHECK(fs::exists(folder / "ranks.csv"));
}

TEST_CASE("the first version of the manifest is read, and one that names a file elsewhere is refused") {
    const support::Scratch scratch;
    scratch.write("out/old.csv", "a");
    scratch.write("out/.nnc-report", "nnc-report 1 report\nold.csv 1\nold.csv 12638187200555641996\n");
    write_report(scratch / "out", report_of("new"));
    CHECK(!fs::exists(scratch / "out/old.csv"));

    scratch.write("old.csv", "a");
    scratch.write("out/.nnc-report", "nnc-report 1 report\n../old.csv 12638187200555641996\n");
    check_refused(scratch / "out", report_of("new"), "damaged");
    CHECK(fs::exists(scratch / "old.csv"));
}

TEST_CASE("a report that cannot be written leaves the earlier one whole") {
    const support::Scratch scratch;
    write_report(scratch.root(), report_of("old"));
    const auto before = snapshot(scratch.root());
    Report large = report_of("new");
    large.attachments = {{"zzz.csv", std::string(1 << 20, 'x')}};

    rlimit usual{};
    REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
    const rlimit small{1 << 16, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &small) == 0);
    const std::string error = support::error_of([&] { write_report(scratch.root(), large); });
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    CHECK(support::contains(error, "cannot write"));
    CHECK((snapshot(scratch.root()) == before));
}

}  // namespace report_folder_tests
