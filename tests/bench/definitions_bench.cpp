// Times the loading of a generated ARXML file of 100 MB, and compares that with the time that pugixml needs to parse
// it.

#include "core/index/loaded_definitions.h"
#include "core/types/loading.h"
#include "core/util/text.h"
#include "tests/support/support.h"

#include <QElapsedTimer>
#include <pugixml.hpp>

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// Repeats the package of the sample file until the text has this size. Each copy has its own types and service.
std::string generated(std::size_t size)
{
    const QString sample = QString::fromUtf8(asText(readFile(sourcePath("tests/data/definitions/tagged.arxml"))));
    const QString package = sample.section("<AR-PACKAGES>", 1).section("</AR-PACKAGES>", 0, 0);
    std::string text = "<AUTOSAR><AR-PACKAGES>";
    for (int i = 0; text.size() < size; ++i)
        text += QString(package)
                    .replace(">P<", QString(">P%1<").arg(i))
                    .replace("/P/", QString("/P%1/").arg(i))
                    .replace("4660", QString::number(i))
                    .toStdString();
    return text + "</AR-PACKAGES></AUTOSAR>";
}

template <class Work>
qint64 bestOfThree(const Work& work)
{
    qint64 best = INT64_MAX;
    for (int round = 0; round < 3; ++round) {
        QElapsedTimer clock;
        clock.start();
        const auto result = work();
        best = std::min(best, clock.elapsed());
    }
    return best;
}

} // namespace

int main()
{
    const std::string path = writeFile("large.arxml", asBytes(generated(100'000'000))).toStdString();
    const qint64 parsing = bestOfThree([&] {
        auto document = std::make_unique<pugi::xml_document>();
        if (!document->load_file(path.c_str()))
            qFatal("pugixml cannot read the file");
        return document;
    });
    std::size_t services = 0;
    const qint64 loading = bestOfThree([&] {
        auto loadedDefinitions = std::make_unique<index::LoadedDefinitions>(types::load({path}).value());
        if (!loadedDefinitions->definitions().skipped.empty())
            qFatal("%s", loadedDefinitions->definitions().skipped.front().text.c_str());
        services = loadedDefinitions->definitions().services.size();
        return loadedDefinitions;
    });
    fmt::print("{} in {} ms; pugixml parses in {} ms: {:.1f} times\n", counted(services, "service"), loading, parsing,
               static_cast<double>(loading) / static_cast<double>(parsing));
}
