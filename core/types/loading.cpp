#include "core/types/loading.h"

#include "core/platform/file.h"
#include "core/types/importers.h"
#include "core/util/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QStringConverter>

#include "core/types/difference.h"
#include <set>

namespace reprowire::types {

namespace {

constexpr std::size_t largestFile = std::size_t{1} << 30;
constexpr std::size_t mostFiles = 20'000;
constexpr std::size_t headSize = 64 << 10;
constexpr std::string_view idlFormat = "IDL";
constexpr std::string_view rosFormat = "ROS 2";
constexpr std::string_view wiresharkFormat = "Wireshark";

std::string asUtf8(std::string bytes)
{
    const QByteArrayView view(bytes.data(), std::ssize(bytes));
    const std::optional<QStringConverter::Encoding> encoding = QStringConverter::encodingForData(view);
    return encoding ? QString(QStringDecoder(*encoding)(view)).toStdString() : std::move(bytes);
}

Result<std::string> readText(const std::string& path, std::size_t most)
{
    return platform::File::open(path).and_then([&](const platform::File& file) -> Result<std::string> {
        if (!file.isRegular())
            return failure("this is not a regular file");
        if (most == largestFile && file.size() > most)
            return failure("the file is larger than the limit of 1 GB");
        std::string bytes(std::min<u64>(file.size(), most), '\0');
        bytes.resize(file.readAt(0, {reinterpret_cast<u8*>(bytes.data()), bytes.size()}));
        if (const Result<> read = file.checkReads(); !read)
            return tl::make_unexpected(read.error());
        std::string text = asUtf8(std::move(bytes));
        // In a file whose lines end in CR alone, the first line comment would otherwise hide the whole file.
        if (text.find('\n') == std::string::npos)
            std::ranges::replace(text, '\r', '\n');
        return text;
    });
}

std::string_view formatOf(const std::string& head)
{
    constexpr auto options = QRegularExpression::DotMatchesEverythingOption | QRegularExpression::CaseInsensitiveOption;
    static const QString comments = R"(^(?:\s++|//[^\n]*+|/\*.*?\*/|<\*\*.*?\*\*>)*+)";
    static const std::array<std::pair<std::string_view, QRegularExpression>, 6> formats{{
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
        {idlFormat,
         QRegularExpression(
             comments +
                 R"((#\s*(include|if|define|pragma)|@\w|(module|struct|union|enum|bitmask|bitset)\s+\w+\s*([{:;]|switch)|(typedef|const)\s[^\n]+;))",
             options)},
    }};
    const QString text = QString::fromStdString(head);
    const auto* found =
        std::find_if(formats.begin(), formats.end(), [&](const auto& format) { return text.contains(format.second); });
    return found == formats.end() ? "" : found->first;
}

/// In a folder, a file counts as IDL only with the extension .idl, because C headers look much the same. ROS 2 files
/// are always recognized by their extension.
std::string_view formatOf(const QFileInfo& file, const std::string& head, bool inFolder)
{
    const QString suffix = file.suffix().toLower();
    if (suffix == "msg" || suffix == "srv" || suffix == "action")
        return head.find('\0') == std::string::npos ? rosFormat : "";
    if (isWiresharkTable(file.baseName().toStdString()) && (!inFolder || suffix.isEmpty() || suffix == "txt"))
        return wiresharkFormat;
    const std::string_view format = formatOf(head);
    // IDL may start with an import, as Franca does.
    if (suffix == "idl" && (format.empty() || (format == "Franca" && head.find(';') != std::string::npos)))
        return idlFormat;
    return format == idlFormat && inFolder && suffix != "idl" ? "" : format;
}

/// Returns false if the folder has too many files.
bool listFiles(const QDir& folder, QStringList& files)
{
    // A ROS 2 installation has very many other files, so only its interface folders are searched. Colcon marks its
    // build folders with COLCON_IGNORE.
    const bool isInstallation = folder.exists("share/ament_index");
    const bool isInstalledPackage = folder.exists("../ament_index");
    for (const QFileInfo& entry : folder.entryInfoList(QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot)) {
        const QString name = entry.fileName();
        if ((isInstallation && name != "share") ||
            (isInstalledPackage && name != "msg" && name != "srv" && name != "action"))
            continue;
        if (!entry.isDir())
            files.append(entry.filePath());
        else if (const QDir inner(entry.filePath());
                 !entry.isSymLink() && !inner.exists("COLCON_IGNORE") && !listFiles(inner, files))
            return false;
    }
    return files.size() <= static_cast<qsizetype>(mostFiles);
}

Result<> addFiles(const std::string& path, std::set<QString>& seen, Definitions& to)
{
    const QFileInfo given(QString::fromStdString(path));
    QStringList files;
    if (!given.isDir())
        files.append(given.filePath());
    else if (!listFiles(given.filePath(), files))
        return failure("{}: the folder has more than {}; choose a folder inside it", printable(path),
                       counted(mostFiles, "file"));
    files.sort();
    for (const QString& file : files) {
        const Result<std::string> head = readText(file.toStdString(), headSize);
        const std::string_view format = head ? formatOf(QFileInfo(file), *head, given.isDir()) : "";
        if (!given.isDir() && !head)
            return failure("{}: {}", printable(path), head.error());
        if (!head)
            to.skipFile({file.toStdString()}, head.error());
        if (!given.isDir() && format.empty())
            return failure("{}: this is not IDL, ARXML, FIBEX, Franca, vsomeip's JSON, a SOME/IP table of Wireshark or "
                           "a file that starts with "
                           "reprowire_types; ROS 2 files need the extension .msg, .srv or .action",
                           printable(path));
        if (!format.empty() && seen.insert(QFileInfo(file).canonicalFilePath()).second)
            to.files.push_back({file.toStdString(), format});
    }
    return {};
}

/// Where several DDS types share a name, equal types are listed once, and different ones are numbered, as in "Pose #2".
void numberVersions(Definitions& all)
{
    std::map<std::string, std::vector<Definitions::Named>> versions;
    std::vector<Definitions::Named> kept;
    for (Definitions::Named& named : all.types) {
        std::vector<Definitions::Named>& known = versions[named.ofSamples ? named.name : ""];
        if (named.ofSamples && std::any_of(known.begin(), known.end(), [&](const Definitions::Named& other) {
                return differenceOf(*other.type, *named.type).empty();
            }))
            continue;
        if (named.ofSamples && !known.empty()) {
            all.conflicts.push_back(
                {named.origin, phrase("{} is defined differently in {}, so each sample is decoded with the first "
                                      "version that fits it: {}",
                                      printable(named.name), known.front().origin.text(),
                                      differenceOf(*named.type, *known.front().type,
                                                   {translated("this version"), translated("the other version")}))});
            named.name += fmt::format(" #{}", known.size() + 1);
        }
        if (named.ofSamples)
            known.push_back(named);
        kept.push_back(std::move(named));
    }
    all.types = std::move(kept);
}

SourceReader readerOf(std::string_view format, Definitions& to)
{
    return [format, &to](const std::string& path) -> std::optional<SourceFile> {
        Result<std::string> text = readText(path, largestFile);
        if (!text)
            return std::nullopt;
        to.files.push_back({path, format});
        return SourceFile{path, std::move(*text)};
    };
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
            all.notes.push_back({{path}, phrase("the folder has no definition files, or they are all loaded already")});
    }
    XmlFiles xml;
    std::map<std::string_view, std::vector<Element>> roots;
    std::map<std::string_view, std::vector<SourceFile>> texts;
    for (std::size_t i = 0; i < all.files.size() && !cancel; ++i) {
        const auto [path, format] = all.files[i];
        Result<std::string> text = readText(path, largestFile);
        if (!text)
            all.skipFile({path}, text.error());
        SourceFile source{path, std::move(text).value_or("")};
        if (format == "Franca" || format == idlFormat || format == rosFormat || format == wiresharkFormat)
            texts[format].push_back(std::move(source));
        else if (format == "ARXML" || format == "FIBEX")
            roots[format].push_back(xml.add(std::move(source), all));
        else
            (format == "vsomeip" ? importVsomeip : importOwn)(source, all);
        if (progress)
            *progress = 0.7 * static_cast<double>(i + 1) / static_cast<double>(all.files.size());
    }
    if (cancel)
        return failure("loading was cancelled");
    importFibex(roots["FIBEX"], xml, all);
    importArxml(roots["ARXML"], xml, all);
    importWiresharkTables(texts[wiresharkFormat], all);
    importFranca(texts["Franca"], readerOf("Franca", all), all);
    importIdl(texts[idlFormat], readerOf(idlFormat, all), all);
    importRos(texts[rosFormat], readerOf(rosFormat, all), all);
    numberVersions(all);
    if (!all.files.empty() && all.services.empty() && all.types.empty() && all.protections.empty() &&
        all.skipped.empty() && all.notes.empty())
        all.notes.push_back({{all.files.front().path},
                             phrase("no service and no type was found at a place where the format has them")});
    return all;
}

bool holdsDefinitions(const std::string& path)
{
    const QFileInfo file(QString::fromStdString(path));
    return file.isDir() || (file.isFile() && !formatOf(file, readText(path, headSize).value_or(""), false).empty());
}

Definitions loadIdl(const SourceFile& source)
{
    Definitions all;
    importIdl(
        {source}, [](const std::string&) { return std::nullopt; }, all);
    return all;
}

Definitions loadInstalledRos(std::string_view type)
{
    const std::string path = installedRosFile(type);
    return path.empty() ? Definitions() : load({path}).value_or(Definitions());
}

Definitions loadOwn(const SourceFile& source)
{
    Definitions all{.files = {{source.path, ownFormat}}};
    importOwn(source, all);
    return all;
}

} // namespace reprowire::types
