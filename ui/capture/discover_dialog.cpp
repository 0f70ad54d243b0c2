#include "ui/capture/discover_dialog.h"

#include "core/transmit/route.h"
#include "core/util/string_lists.h"
#include "core/util/text.h"
#include "ui/common/form.h"
#include "ui/common/text.h"
#include "ui/common/views.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace reprowire::ui {

namespace {

QString previewOf(const Result<transmit::DiscoverPlan>& plan)
{
    if (!plan)
        return QObject::tr("Discover cannot start: %1.").arg(toQt(plan.error()));
    QStringList parts = toQtList(plan->description);
    for (const std::string& warning : plan->warnings)
        parts.append(QObject::tr("Warning: %1.").arg(toQt(warning)));
    return parts.join("\n\n");
}

} // namespace

std::optional<transmit::DiscoverPlan> askDiscover(transmit::DiscoverRequest& request, QWidget* parent)
{
    Form form(QObject::tr("Discover"), parent);
    auto* interface = new QComboBox;
    interface->addItems(toQtList(transmit::usableInterfaces()));
    interface->setCurrentText(toQt(request.interface));
    auto* domains = new QLineEdit(toQt(request.domains));
    domains->setObjectName("domains");
    domains->setPlaceholderText(request.seen.domains.empty()
                                    ? QObject::tr("0. Also a list, or: none")
                                    : QObject::tr("Those in the capture. Also a list, or: none"));
    auto* settings = new QLineEdit(toQt(joined(request.peerSettings, " ")));
    settings->setObjectName("peerSettings");
    settings->setPlaceholderText(QObject::tr("None, or as in: address=192.0.2.50/24 vlan=7"));
    settings->setToolTip(
        QObject::tr("The settings are address, mac, vlan, priority, gateway, group, discover and sd."));
    auto* duration = new QLineEdit(toQt(request.duration));
    duration->setObjectName("duration");
    auto* preview = new QPlainTextEdit;
    preview->setAccessibleName(QObject::tr("What will be sent"));
    preview->setReadOnly(true);
    preview->setTabChangesFocus(true);
    preview->setMinimumSize(widthOfLetters(*preview, 80), 14 * preview->fontMetrics().height());
    form.rows->addRow(QObject::tr("&Interface"), interface);
    form.rows->addRow(QObject::tr("DDS d&omains"), domains);
    form.rows->addRow(QObject::tr("&Peer settings"), settings);
    form.rows->addRow(QObject::tr("&Wait for"), duration);
    form.rows->addRow(preview);
    form.explain(QObject::tr("Nothing is sent until you press Discover."));
    QPushButton* start = form.buttons->button(QDialogButtonBox::Ok);
    start->setText(QObject::tr("&Discover"));

    const auto plan = [&] {
        request.interface = interface->currentText().toStdString();
        request.domains = domains->text().toStdString();
        request.peerSettings = toStd(settings->text().simplified().replace(", ", ",").split(u' ', Qt::SkipEmptyParts));
        request.duration = duration->text().toStdString();
        return transmit::DiscoverPlan::of(request);
    };
    const auto showPreview = [&] {
        const Result<transmit::DiscoverPlan> planned = plan();
        preview->setPlainText(previewOf(planned));
        start->setEnabled(planned.has_value());
    };
    QObject::connect(interface, &QComboBox::currentIndexChanged, &form, showPreview);
    for (const QLineEdit* line : {domains, settings, duration})
        QObject::connect(line, &QLineEdit::textChanged, &form, showPreview);
    showPreview();
    std::optional<transmit::DiscoverPlan> chosen;
    form.run([&] { return plan().map([&](transmit::DiscoverPlan planned) { chosen = std::move(planned); }); });
    return chosen;
}

} // namespace reprowire::ui
