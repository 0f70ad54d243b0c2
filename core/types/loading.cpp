#include "core/types/loading.h"

#include "core/capture/file.h"
#include "core/types/importers.h"
#include "core/wire/text.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QStringConverter>

#include <set>

namespace reprowire::types {

namespace {

constexpr std::size_t largestFile = std::size_t{1} << 30;
constexpr std::size_t mostFiles = 20'000;
constexpr std::size_t headSize = 64 << 10;

std::string asUtf8(std::string bytes)
{
    const QByteArrayView view(bytes.data(), std::ssize(bytes));
    const std::optional<QStringConverter::Encoding> marked = QStringConverter::encodingForData(view);
    return marked ? QString(QStringDecoder(*marked)(view)).toStdString() : std::move(bytes);
}

Result<std::string> readText(const std::string& path, std::size_t most)
{
    return capture::File::open(path).and_then([&](const capture::File& file) -> Result<std::string> {
        if (!file.isRegular() || (most == largestFile && file.size() > most))
            return failure("it is no regular file of at most 1 GB");
        std::string bytes(std::min<u64>(file.size(), most), '\0');
        bytes.resize(file.readAt(0, {reinterpret_cast<u8*>(bytes.data()), bytes.size()}));
        return asUtf8(std::move(bytes));
    });
}

std::string_view formatOf(const std::string& head)
{
    constexpr auto options = QRegularExpression::DotMatchesEverythingOption | QRegularExpression::CaseInsensitiveOption;
    static const QString comments = R"(^(?:\s++|//[^\n]*+|/\*.*?\*/|<\*\*.*?\*\*>)*+)";
    static const std::array<std::pair<std::string_view, QRegularExpression>, 5> formats{{
        {"ARXML", QRegularExpression(R"(^\s*(?=<).*?<(\w+:)?AUTOSAR\b)", options)},
        {"FIBEX", QRegularExpression(R"(^\s*(?=<).*?<(\w+:)?FIBEX\b)", options)},
        {ownFormat, QRegularExpression(R"((^|\n)reprowire_types\s*:)", options)},
        {"Franca",
         QRegularExpression(
             comments +
                 R"((package\s+[\w.^]+\s|import\s+(model\s+)?["']|define\s+[\w.]+\s+for\b|specification\s+[\w.]+))",
             options)},
        {"vsomeip", QRegularExpression(
                        comments + R"x(\{.*"(unicast|services|applications|e2e|service-discovery)"\s*:)x", options)},
    }};
    const QString text = QString::fromStdString(head);
    const auto* found =
        std::find_if(formats.begin(), formats.end(), [&](const auto& format) { return text.contains(format.second); });
    return found == formats.end() ? "" : found->first;
}

Result<> addFiles(const std::string& path, std::set<QString>& seen, Definitions& to)
{
    const QFileInfo given(QString::fromStdString(path));
    QStringList files{given.filePath()};
    if (given.isDir()) {
        files.clear();
        for (QDirIterator entry(given.filePath(), QDir::Files, QDirIterator::Subdirectories); entry.hasNext();) {
            files.append(entry.next());
            if (files.size() > static_cast<qsizetype>(mostFiles))
                return failure("{}: the folder has more than {}", printable(path), counted(mostFiles, "file"));
        }
        files.sort();
    }
    for (const QString& file : files) {
        const Result<std::string> head = readText(file.toStdString(), headSize);
        const std::string_view format = head ? formatOf(*head) : "";
        if (!given.isDir() && format.empty())
            return failure(
                "{}: {}", printable(path),
                head ? "this is not ARXML, FIBEX, Franca, vsomeip's JSON or a file that starts with reprowire_types"
                     : head.error());
        if (!format.empty() && seen.insert(QFileInfo(file).canonicalFilePath()).second)
            to.files.push_back({file.toStdString(), format});
    }
    return {};
}

} // namespace

Result<Definitions> load(const std::vector<std::string>& paths, const std::atomic<bool>& cancel,
                         std::atomic<double>* progress)
{
    Definitions all{paths};
    std::set<QString> seen;
    for (const std::string& path : paths) {
        const std::size_t before = all.files.size();
        if (const Result<> added = addFiles(path, seen, all); !added)
            return tl::make_unexpected(added.error());
        if (all.files.size() == before && QFileInfo(QString::fromStdString(path)).isDir())
            all.notes.push_back({{path}, "the folder has no further definitions"});
    }
    XmlFiles xml;
    std::vector<Element> arxml;
    std::vector<Source> franca;
    for (std::size_t i = 0; i < all.files.size() && !cancel; ++i) {
        const auto [path, format] = all.files[i];
        Result<std::string> text = readText(path, largestFile);
        all.check(text.map([](const std::string&) {}), {path}, "the file");
        Source source{path, std::move(text).value_or("")};
        if (format == "Franca")
            franca.push_back(std::move(source));
        else if (format == "ARXML")
            arxml.push_back(xml.add(std::move(source), all));
        else if (format == "FIBEX")
            importFibex(xml.add(std::move(source), all), xml, all);
        else
            (format == "vsomeip" ? importVsomeip : importOwn)(source, all);
        if (progress)
            *progress = 0.7 * static_cast<double>(i + 1) / static_cast<double>(all.files.size());
    }
    if (cancel)
        return failure("loading was cancelled");
    importArxml(arxml, xml, all);
    importFranca(
        franca,
        [&](const std::string& path) -> std::optional<Source> {
            Result<std::string> text = readText(path, largestFile);
            if (!text)
                return std::nullopt;
            all.files.push_back({path, "Franca"});
            return Source{path, std::move(*text)};
        },
        all);
    return all;
}

bool holdsDefinitions(const std::string& path)
{
    const QFileInfo file(QString::fromStdString(path));
    return file.isDir() || (file.isFile() && !formatOf(readText(path, headSize).value_or("")).empty());
}

Definitions loadOwn(const Source& source)
{
    Definitions all{.files = {{source.path, ownFormat}}};
    importOwn(source, all);
    return all;
}

} // namespace reprowire::types
