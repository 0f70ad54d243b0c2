#include "ui/compose/suite_dialog.h"

#include "core/testing/suites.h"
#include "core/testing/test_run.h"
#include "core/transmit/route.h"
#include "ui/common/banner.h"
#include "ui/common/form.h"
#include "ui/common/text.h"
#include "ui/common/views.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace reprowire::ui {

std::optional<compose::Scenario> askSuite(const testing::SuiteChoice& choice, const std::string& interface,
                                          const yaml::Item& peerSettings, QWidget* parent)
{
    Form form(QObject::tr("Test with the Suite %1").arg(toQt(choice.suite)), parent);
    auto* warning = new Banner;
    warning->setMinimumWidth(widthOfLetters(form, 76));
    form.rows->addRow(warning);
    auto* interfaces = new QComboBox;
    for (const std::string& name : transmit::usableInterfaces())
        interfaces->addItem(toQt(name));
    interfaces->setCurrentText(toQt(interface));
    form.rows->addRow(QObject::tr("&Interface"), interfaces);
    const auto warn = [&] {
        warning->say(
            Tone::Warning,
            QObject::tr("The tests send malformed packets through %1 to %2. Service discovery also reaches the "
                        "other hosts there. A device may hang, and it carries out what is sent to it many times.")
                .arg(interfaces->currentText(), toQt(choice.device)));
    };
    QObject::connect(interfaces, &QComboBox::currentIndexChanged, &form, warn);
    warn();

    std::vector<std::pair<std::string, std::string>> settings = choice.settings;
    for (const char* key : {"address", "vlan"}) {
        const yaml::Item* given = compose::valueIn(peerSettings, key);
        settings.emplace_back(key, given ? given->text : "");
    }
    std::map<std::string, QLineEdit*> lines;
    for (const auto& [name, value] : settings) {
        auto* line = lines[name] = new QLineEdit;
        line->setMaxLength(INT_MAX);
        line->setAccessibleName(toQt(name));
        if (compose::Scenario::isUnset(value))
            line->setPlaceholderText(QObject::tr("Unknown. The tests that need it are skipped"));
        else
            line->setText(toQt(value));
        form.rows->addRow(plainLabel(toQt(name)), line);
    }
    lines["address"]->setPlaceholderText(QObject::tr("The interface's, or one such as 192.0.2.50/24"));
    form.explain(QObject::tr("These are Reprowire's own tests of the public specifications, not a certification."));
    form.buttons->button(QDialogButtonBox::Ok)->setText(QObject::tr("&Run the Tests"));

    const wire::Variables defaults = testing::loadSuite(choice.suite, {}).value_or(compose::Scenario()).variables;
    std::optional<compose::Scenario> chosen;
    form.run([&] {
        wire::Variables values{{"interface", interfaces->currentText().toStdString()}};
        for (const auto& [name, suggested] : settings) {
            const std::string typed = lines[name]->text().trimmed().toStdString();
            const bool isNeeded = defaults.contains(name) && compose::Scenario::isUnset(defaults.at(name));
            values[name] = typed.empty() && isNeeded ? "unset" : typed;
        }
        return testing::loadSuite(choice.suite, values).and_then([&](const compose::Scenario& suite) {
            return testing::testCasesOf(suite)
                .and_then([](testing::TestCases cases) { return testing::TestRun::plan(std::move(cases), {}); })
                .map([&](const testing::TestRun&) { chosen = suite; });
        });
    });
    if (chosen)
        chosen->stepLines.clear();
    return chosen;
}

} // namespace reprowire::ui
