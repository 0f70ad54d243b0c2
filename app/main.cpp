#include "ui/common/language.h"
#include "ui/window/appearance.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

#include <cstdio>

namespace {

constexpr int badUsage = 2;

/// Qt aborts when it finds no display, so this runs before it looks for one.
bool parseArguments(QCommandLineParser& parser, int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    parser.setApplicationDescription("An inspector and composer for DDS-RTPS and SOME/IP.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE",
                                 "A pcap, pcapng or BLF capture, plain or compressed; - for standard input; a .yaml "
                                 "scenario; or a workspace. Several captures are merged by time.",
                                 "[FILE... | -]");
    parser.addOption({{"i", "interface"}, "Start capturing on this interface. May be repeated.", "interface"});

    parser.addOption({"types", "Read payloads by these definitions: a file or a folder. May be repeated.", "path"});

    QString problem;
    if (!parser.parse(QCoreApplication::arguments()))
        problem = parser.errorText();
    else if (parser.isSet("help") || parser.isSet("version"))
        parser.process(application);
    else if (parser.isSet("i") && !parser.positionalArguments().isEmpty())
        problem = "give files, or interfaces";
    else if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
             qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        problem = "there is no display for the window; reprowire-cli works without one";
    if (!problem.isEmpty())
        std::fprintf(stderr, "reprowire: %s\n", qPrintable(problem));
    return problem.isEmpty();
}

} // namespace

int main(int count, char** arguments)
{
    QCoreApplication::setOrganizationName("reprowire");
    QCoreApplication::setApplicationName("reprowire");
    QCoreApplication::setApplicationVersion(REPROWIRE_VERSION);
    QCommandLineParser parser;
    if (!parseArguments(parser, count, arguments))
        return badUsage;

    const QApplication application(count, arguments);
    reprowire::ui::useLanguageOf(QLocale());
    reprowire::ui::restoreAppearance();
    QGuiApplication::setDesktopFileName("org.reprowire.Reprowire");
    reprowire::ui::Document document;
    reprowire::ui::MainWindow window(document);
    window.show();
    if (parser.isSet("types"))
        window.addDefinitions(parser.values("types"));
    if (parser.isSet("i"))
        window.capture(parser.values("i"));
    else if (!parser.positionalArguments().isEmpty())
        window.open(parser.positionalArguments());
    return QApplication::exec();
}
