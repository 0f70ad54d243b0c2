#include "ui/compose/scenario_dialogs.h"

#include "core/compose/format_record.h"
#include "core/compose/rewriting.h"
#include "core/index/protocol.h"
#include "core/transmit/route.h"
#include "core/util/text.h"
#include "ui/common/form.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableWidget>

namespace reprowire::ui {

std::optional<compose::Pasted> askPasted(QWidget* parent)
{
    Form form(QObject::tr("Paste Hex"), parent);
    auto* text = new QPlainTextEdit;
    text->setFont(fixedFont());
    text->setMinimumWidth(widthOfLetters(*text, 80));
    text->setPlaceholderText(QObject::tr("Plain hex, a C array, Python bytes, or a dump from Wireshark or xxd"));
    auto* format = new QComboBox;
    format->addItem(QObject::tr("What it looks like"));
    for (const compose::FormatRecord& record : compose::formatRecords()) {
        if (const index::ProtocolRecord* protocol = index::recordOf(record.protocol))
            format->addItem(toQt(protocol->name), static_cast<int>(record.format));
    }
    format->addItem(QObject::tr("Plain bytes"), static_cast<int>(compose::Format::Bytes));
    QLabel* preview = plainLabel();
    preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    form.rows->addRow(text);
    form.rows->addRow(QObject::tr("&Read as"), format);
    form.rows->addRow(preview);
    const auto read = [&] {
        return compose::parsePasted(text->toPlainText().toStdString()).and_then([&](const Bytes& bytes) {
            return compose::recognize(bytes,
                                      format->currentIndex()
                                          ? std::optional(static_cast<compose::Format>(format->currentData().toInt()))
                                          : std::nullopt);
        });
    };
    const auto showPreview = [&] {
        const Result<compose::Pasted> pasted = read();
        preview->setText(pasted ? toQt(pasted->message.summary()) : sentence(pasted.error()));
        setTone(preview, pasted ? Tone::Good : Tone::Muted);
    };
    QObject::connect(text, &QPlainTextEdit::textChanged, &form, showPreview);
    QObject::connect(format, &QComboBox::currentIndexChanged, &form, showPreview);
    text->setPlainText(QGuiApplication::clipboard()->text());
    text->selectAll();
    std::optional<compose::Pasted> chosen;
    form.run([&] { return read().map([&](compose::Pasted pasted) { chosen = std::move(pasted); }); });
    return chosen;
}

std::optional<compose::Scenario> askRewrite(const compose::Scenario& scenario, bool replay, QWidget* parent)
{
    Form form(replay ? QObject::tr("Replay") : QObject::tr("Rewrite Addresses"), parent);
    auto* table = new QTableWidget(0, 2);
    table->setHorizontalHeaderLabels({QObject::tr("Address"), QObject::tr("Becomes")});
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->verticalHeader()->hide();
    table->setMinimumWidth(widthOfLetters(*table, 56));
    for (const net::IpAddress& host : hostsOf(scenario)) {
        const int row = table->rowCount();
        table->insertRow(row);
        table->setItem(row, 0, new QTableWidgetItem(toQt(host.text())));
        table->item(row, 0)->setFlags(Qt::ItemIsEnabled);
        table->setItem(row, 1, new QTableWidgetItem(!replay ? toQt(host.text()) : host.isV4() ? "127.0.0.1" : "::1"));
    }
    auto* inMessages = new QCheckBox(QObject::tr("Also in &locators and SD endpoint options"));
    inMessages->setChecked(true);
    auto* speed = new QLineEdit(QString::number(scenario.speed));
    form.rows->addRow(table);
    form.rows->addRow(inMessages);
    form.rows->addRow(QObject::tr("&Speed"), speed);
    form.explain(
        QObject::tr("%1. Nothing is sent until you press Send All.").arg(toQt(counted(scenario.steps.size(), "step"))));
    QObject::connect(form.buttons->addButton(QObject::tr("&Keep All"), QDialogButtonBox::ResetRole),
                     &QPushButton::clicked, table, [table] {
                         for (int row = 0; row < table->rowCount(); ++row)
                             table->item(row, 1)->setText(table->item(row, 0)->text());
                     });
    std::optional<compose::Scenario> chosen;
    form.run([&] {
        compose::Rewrite rewrite{.inMessages = inMessages->isChecked()};
        Result<> read;
        for (int row = 0; read && row < table->rowCount(); ++row)
            read = rewrite.set((table->item(row, 0)->text() + u'=' + table->item(row, 1)->text()).toStdString());
        return read.and_then([&] { return compose::parseSpeed(speed->text().toStdString()); }).map([&](double factor) {
            chosen.emplace(rewritten(scenario, rewrite)).speed = factor;
        });
    });
    return chosen;
}

std::optional<compose::Scenario> askStandIn(const peers::StandIn& standIn, const std::string& suggested,
                                            QWidget* parent)
{
    std::vector<std::string> names = transmit::usableInterfaces();
    std::erase(names, "lo");
    if (names.empty())
        return standIn.scenarioOn("lo");
    Form form(QObject::tr("Stand In"), parent);
    auto* interface = new QComboBox;
    interface->addItem(QObject::tr("lo, to try it on this machine"), "lo");
    for (const std::string& name : names)
        interface->addItem(toQt(name), toQt(name));
    interface->setCurrentIndex(std::max(interface->findData(toQt(suggested)), 0));
    auto* effect = new QPlainTextEdit;
    effect->setReadOnly(true);
    effect->setMinimumWidth(widthOfLetters(*effect, 72));
    form.rows->addRow(QObject::tr("&Interface"), interface);
    form.rows->addRow(effect);
    form.explain(QObject::tr("Nothing is sent until you press Run."));
    const auto chosenName = [&] { return interface->currentData().toString().toStdString(); };
    const auto showEffect = [&] {
        QStringList parts;
        if (chosenName() == "lo")
            parts.append(QObject::tr("Each peer gets a loopback address, and nothing leaves this machine."));
        else if (standIn.hosts.empty())
            parts.append(
                QObject::tr("The capture has only loopback addresses, so the peers use the interface's address."));
        else
            parts = {QObject::tr("The peers become:") + "\n    " + toQt(joined(standIn.hosts, "\n    ")),
                     QObject::tr("Disconnect the real device first. The run warns if its address is still in use.")};
        parts.append(toQt(standIn.scenarioOn(chosenName()).comment));
        effect->setPlainText(parts.join("\n\n").trimmed());
    };
    QObject::connect(interface, &QComboBox::currentIndexChanged, &form, showEffect);
    showEffect();
    std::optional<compose::Scenario> chosen;
    form.run([&] {
        chosen = standIn.scenarioOn(chosenName());
        return Result<>();
    });
    return chosen;
}

std::optional<compose::Scenario> askProperties(const compose::Scenario& scenario, QWidget* parent)
{
    Form form(QObject::tr("Note and Variables"), parent);
    auto* note = new QPlainTextEdit(toQt(scenario.comment));
    note->setPlaceholderText(QObject::tr("What this scenario shows, for the person who receives it"));
    auto* variables = new QPlainTextEdit;
    variables->setPlaceholderText("ecu=192.0.2.1");
    for (const auto& [name, value] : scenario.variables)
        variables->appendPlainText(toQt(fmt::format("{}={}", name, value)));
    form.rows->addRow(QObject::tr("&Note"), note);
    form.rows->addRow(QObject::tr("&Variables"), variables);
    form.explain(QObject::tr("To use a variable in an address, write ${ecu}. To use it in a field, choose Vary. On the "
                             "command line, --set changes its value."));
    std::optional<compose::Scenario> chosen;
    form.run([&] {
        compose::Scenario changed = scenario;
        changed.comment = note->toPlainText().toStdString();
        changed.variables.clear();
        Result<> read;
        const std::string typed = variables->toPlainText().toStdString();
        for (const std::string_view line : split(typed, '\n'))
            read = read.and_then([&] { return changed.set(line); });
        return read.and_then([&] { return changed.checkVariables(); }).map([&] { chosen = changed; });
    });
    return chosen;
}

} // namespace reprowire::ui
