#pragma once

#include "core/session/listing.h"
#include "core/session/session.h"

#include <QTest>
#include <nlohmann/json_fwd.hpp>

namespace QTest {

template <>
inline char* toString(const std::string& text)
{
    return qstrdup(text.c_str());
}

} // namespace QTest

#define VERIFY_CONTAINS(text, part)                                                                                    \
    QVERIFY2(std::string(text).find(part) != std::string::npos, std::string(text).c_str())

namespace reprowire::test {

#if defined(__has_feature)
// NOLINTNEXTLINE(misc-redundant-expression): without a sanitizer, both sides are 0.
constexpr bool isSanitized = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
constexpr bool isSanitized = false;
#endif

using namespace std::string_literals;

/// `relative` starts at the top folder of the project.
QString sourcePath(const QString& relative);
/// The first capture in tests/data whose path starts with the prefix, such as "rtps/01".
QString recorded(const QString& prefix);
/// Unpacks a capture of tests/data/causes, such as "tcp-refused", and returns the path of the copy.
QString causeCapture(const QString& name);
/// The path of a file of tests/data/changes, such as "check-mixed.pcapng". A capture is unpacked first.
QString changesFile(const QString& name);
/// Adds a data row with the column "path" for each recorded capture of the protocols ("rtps", "someip").
void addRecordedRows(const QStringList& protocols);
nlohmann::json truthOf(const QString& capture);
/// A path in a temporary folder, which is removed when the test ends.
QString scratch(const QString& name);

Bytes hex(std::string_view digits);
Bytes readFile(const QString& path);
QString writeFile(const QString& name, ByteView content);

/// What the system says about the memory that this process cannot give back.
qint64 anonymousBytes();

struct Ran {
    int status = -1;
    std::string out;
    std::string err;
};
Ran run(const QString& program, const QStringList& arguments, ByteView input = {});
/// The path of one of our programs, which are built into the same folder as the test.
QString built(const QString& name);
/// Runs tshark, and returns one line of tab-separated fields for each frame.
std::vector<std::string> tshark(const QString& capture, const QString& filter, const QStringList& fields,
                                const QStringList& options = {});
std::vector<std::string> lines(const std::string& text);

/// A capture that has been read to its end.
struct Loaded {
    explicit Loaded(const QStringList& paths, session::Options options = {});
    explicit Loaded(const QString& path, session::Options options = {}) : Loaded(QStringList{path}, std::move(options))
    {
    }

    session::Rows rows(std::string_view filter = {}, bool otherFrames = false) const;
    /// The values of the fields for each row, as `dump -e` prints them.
    std::vector<std::string> fields(std::string_view filter, const std::vector<std::string>& names) const;
    std::vector<std::string> summaries(std::string_view filter = {}) const;
    std::vector<Bytes> messages(std::string_view filter = {}) const;

    std::unique_ptr<session::Session> session;
    session::Status status;
    index::Snapshot snapshot;
};

} // namespace reprowire::test
