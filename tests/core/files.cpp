#include <csignal>
#include <nnc/core/files.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/detail/lines.hpp>
#include <sstream>
#include <vector>
#include "confined.hpp"

namespace files_tests {
using namespace nnc;
namespace fs = std::filesystem;

void write_much(std::ostream& out) { out << std::string(100'000, 'x') << std::flush; }
Index entries(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

TEST_CASE("a write that fails or is killed leaves the old file") {
    const support::Scratch scratch;
    const auto path = scratch.write("result", "good");
    SUBCASE("the writer throws") {
        const auto give_up = [](std::ostream& out) {
            write_much(out);
            fail("gave up");
        };
        CHECK_ERROR(write_file(path, give_up), "gave up");
        CHECK(entries(scratch.root()) == 1);
    }
    SUBCASE("there is no room, whether that shows at once or only on closing") {
        for (const std::size_t size : {700U, 100'000U}) {
            const auto overfill = [&] {
                std::signal(SIGXFSZ, SIG_IGN);
                const rlimit limit{500, 500};
                setrlimit(RLIMIT_FSIZE, &limit);
                write_file(path, [&](std::ostream& out) { out << std::string(size, 'x'); });
            };
            CHECK_ERROR(CONFINED(overfill()), "result: File too large");
        }
        CHECK(entries(scratch.root()) == 1);
    }
    SUBCASE("the process is killed") {
        const auto die = [](std::ostream& out) {
            write_much(out);
            std::raise(SIGKILL);
        };
        CHECK_ERROR(CONFINED(write_file(path, die)), "killed");
    }
    CHECK(support::contents(path) == "good");
}

TEST_CASE("a write follows a link and keeps permissions") {
    const support::Scratch scratch;
    const auto path = scratch.write("private", "old");
    const auto owner_only = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(path, owner_only);
    fs::create_symlink(path, scratch / "link");
    write_file(scratch / "link", [](std::ostream& out) { out << "new"; });
    CHECK(fs::is_symlink(scratch / "link"));
    CHECK(support::contents(path) == "new");
    CHECK(fs::status(path).permissions() == owner_only);

    fs::create_symlink("not_yet", scratch / "early");
    write_file(scratch / "early", [](std::ostream& out) { out << "new"; });
    CHECK(support::contents(scratch / "not_yet") == "new");
    fs::create_symlink("loop", scratch / "loop");
    CHECK_ERROR(write_file(scratch / "loop", write_much), "loop: Too many levels");
}

TEST_CASE("a path that cannot be used is named with the cause") {
    const support::Scratch scratch;
    CHECK_ERROR(open_input(scratch / "none"), "none: No such file");
    CHECK_ERROR(open_input(scratch.root()), "is a folder");
    CHECK_ERROR(write_file(scratch / "none/file", write_much), "none/file: No such file");
    CHECK_ERROR(write_file(scratch.root(), write_much), "Is a directory");
    CHECK_ERROR(write_file("/dev/full", write_much), "No space left");
    CHECK_ERROR(make_folder(scratch.write("file", "") / "folder"), "cannot make the folder");
}

std::vector<std::string> lines_of(const std::string& content) {
    support::Pipe in(content);
    detail::LineReader reader(in, "text");
    std::vector<std::string> lines;
    while (const auto line = reader.next()) lines.emplace_back(*line);
    return lines;
}

TEST_CASE("lines are the same under every ending, wherever the buffer ends") {
    for (const std::size_t length : {1U, 65'534U, 65'535U, 65'536U, 300'000U}) {
        const std::vector<std::string> expected{std::string(length, 'a'), "", "b"};
        for (const std::string ending : {"\n", "\r\n"}) {
            const std::string content = text(expected[0], ending, ending, 'b');
            CHECK(lines_of(content) == expected);
            CHECK(lines_of(text(detail::byte_order_mark, content, ending)) == expected);
        }
    }
    CHECK(lines_of("a\r\rb\r") == std::vector<std::string>{"a", "", "b"});
    CHECK(lines_of("").empty());
}

TEST_CASE("a line may be as long as the limit and no longer") {
    const std::string longest(detail::max_line_length, 'a');
    CHECK(lines_of(longest + "\nb").size() == 2);
    CHECK_ERROR(lines_of("a\nb" + longest), "text, line 2: the line is longer than the limit");
}

TEST_CASE("a field is a number only as a whole, and only if finite") {
    CHECK(detail::parse_number<float>("+0.5") == 0.5F);
    CHECK(detail::parse_number<float>("1e-50") == 0.0F);
    CHECK(detail::parse_number<float>("1e-40") == 1e-40F);
    CHECK(detail::parse_number<double>("1e-400") == 0.0);
    CHECK(detail::parse_number<Index>("-12") == -12);
    for (const auto* field : {"", "+", "+-1", "0,5", "1 ", "nan", "-inf", "1e50", "0x10", "1e"}) {
        CHECK_MESSAGE(!detail::parse_number<float>(field), field);
    }
    CHECK(!detail::parse_number<Index>("1.5"));
    CHECK(!detail::parse_number<Index>("99999999999999999999"));
}

}  // namespace files_tests
