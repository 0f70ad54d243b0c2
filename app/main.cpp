#include "core/platform/process.h"
#include "core/util/exceptions.h"
#include "ui/common/application.h"
#include "ui/common/language.h"
#include "ui/window/appearance.h"
#include "ui/window/main_window.h"

#include <QCommandLineParser>

#include <optional>

namespace {

using reprowire::platform::StandardStream;

constexpr int failureStatus = 2;

int fail(const std::string& problem)
{
    reprowire::platform::write(StandardStream::Error, "reprowire: " + problem + "\n");
    return failureStatus;
}

int print(const QString& text)
{
    const std::error_code error = reprowire::platform::write(StandardStream::Output, text.toStdString());
    return error ? fail("cannot write to standard output: " + error.message()) : 0;
}

/// Returns the exit status if the program should end without a window. Qt aborts when it finds no display, so this runs
/// before Qt looks for one.
std::optional<int> parseArguments(QCommandLineParser& parser, int count, char** arguments)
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

    parser.addOption({"types", "Decode payloads with these definitions: a file or a folder. May be repeated.", "path"});

    if (!parser.parse(QCoreApplication::arguments()))
        return fail(parser.errorText().toStdString());
    if (parser.isSet("help"))
        return print(parser.helpText());
    if (parser.isSet("version"))
        return print("reprowire " REPROWIRE_VERSION "\n");
    if (parser.isSet("i") && !parser.positionalArguments().isEmpty())
        return fail("give either files or interfaces, not both");
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        return fail("there is no display for the window; reprowire-cli works without one");
    return std::nullopt;
}

} // namespace

int main(int count, char** arguments)
{
    reprowire::platform::prepareProcess();
    reprowire::exitOnUncaughtException("reprowire", failureStatus);
    QCoreApplication::setOrganizationName("reprowire");
    QCoreApplication::setApplicationName("reprowire");
    QCoreApplication::setApplicationVersion(REPROWIRE_VERSION);
    QCommandLineParser parser;
    if (const std::optional<int> status = parseArguments(parser, count, arguments))
        return *status;

    const reprowire::ui::Application application(count, arguments);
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
