#include "ui/capture/capture_bar.h"

#include "core/platform/devices.h"
#include "core/util/string_lists.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"
#include "ui/common/form.h"
#include "ui/common/settings.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"

#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QSettings>

namespace reprowire::ui {
namespace {

constexpr auto interfaceKey = "capture/interface";
constexpr auto keepKey = "capture/keep";
/// This separator is safe, because no interface has a space in its name.
constexpr auto separator = " + ";

/// Lists the interfaces again each time it opens, because adapters on a bench are often plugged in and out.
class InterfaceBox final : public QComboBox {
public:
    InterfaceBox() { refresh(QSettings().value(interfaceKey).toString()); }

    void showPopup() override
    {
        refresh(currentText());
        QComboBox::showPopup();
    }

private:
    void refresh(const QString& chosen)
    {
        clear();
        for (const platform::Device& device : platform::listDevices().value_or(std::vector<platform::Device>()))
            addItem(toQt(device.name));
        if (chosen.contains(separator))
            addItem(chosen);
        setCurrentText(chosen);
    }
};

} // namespace

CaptureBar::CaptureBar(Document& document)
    : QToolBar(tr("Capture")), m_document(document), m_interface(new InterfaceBox), m_filter(new QLineEdit)
{
    m_interface->setAccessibleName(tr("Interface"));
    m_interface->setToolTip(tr("The interface to capture on"));
    m_interface->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_filter->setAccessibleName(tr("Capture filter"));
    m_filter->setPlaceholderText(tr("Capture filter (BPF)"));
    m_filter->setToolTip(
        tr("Only frames that pass are captured. It takes tcpdump's syntax, such as: udp and host 192.0.2.1"));
    m_filter->setFixedWidth(widthOfLetters(*this, 24));
    addWidget(m_interface);
    addWidget(m_filter);
    m_startOrStop = makeAction(this, {}, QKeySequence("Ctrl+E"), [this] {
        if (m_document.isBusy()) {
            m_document.stop();
            return;
        }
        storeSetting(interfaceKey, m_interface->currentText());
        Q_EMIT startRequested();
    });
    m_options = makeAction(this, tr("&Options…"), {}, [this] { editOptions(); });
    removeAction(m_options);
    connect(m_filter, &QLineEdit::returnPressed, m_startOrStop, &QAction::trigger);
    connect(&document, &Document::advanced, this, &CaptureBar::showState);
    showState();
}

void CaptureBar::choose(const QStringList& interfaces)
{
    const QString interface = interfaces.join(separator);
    if (m_interface->findText(interface) < 0)
        m_interface->addItem(interface);
    m_interface->setCurrentText(interface);
}

QStringList CaptureBar::chosen() const
{
    return m_interface->currentText().split(separator);
}

capture::LiveOptions CaptureBar::options() const
{
    return {toStd(chosen()), m_filter->text().toStdString(), m_frameLimit};
}

session::Ring::Limit CaptureBar::limit() const
{
    return session::Ring::Limit::parse(QSettings().value(keepKey).toString().toStdString())
        .value_or(session::Ring::Limit());
}

void CaptureBar::editOptions()
{
    Form form(tr("Capture Options"), window());
    auto* list = new QListWidget;
    for (const platform::Device& device : platform::listDevices().value_or(std::vector<platform::Device>()))
        (new QListWidgetItem(toQt(device.name), list))
            ->setCheckState(chosen().contains(toQt(device.name)) ? Qt::Checked : Qt::Unchecked);
    auto* keep = new QLineEdit(QSettings().value(keepKey).toString());
    keep->setPlaceholderText(tr("everything"));
    form.rows->addRow(tr("&Interfaces"), list);
    form.rows->addRow(tr("&Keep the last"), keep);
    form.explain(tr("A size or a time, as in 500MB or 10min. Older frames are deleted. Discovery frames are kept, so "
                    "that topics and services keep their names."));
    auto* stop = new QLineEdit(m_stopAfter);
    stop->setPlaceholderText(tr("never"));
    form.rows->addRow(tr("&Stop after"), stop);
    form.explain(tr("A number of frames, or a time such as 30s."));
    form.run([&]() -> Result<> {
        QStringList names;
        for (int row = 0; row < list->count(); ++row) {
            if (list->item(row)->checkState() == Qt::Checked)
                names.append(list->item(row)->text());
        }
        if (names.isEmpty())
            return failure("tick at least one interface");
        return session::Ring::Limit::parse(keep->text().toStdString())
            .and_then([&](const auto&) { return setEnd(stop->text().trimmed()); })
            .map([&] {
                storeSetting(keepKey, keep->text());
                choose(names);
            });
    });
}

Result<> CaptureBar::setEnd(const QString& text)
{
    const u64 frames = wire::parseUnsigned(text.toStdString()).value_or(0);
    const Nanoseconds duration = frames > 0 ? 0 : parseDuration(text.toStdString()).value_or(0);
    if (frames == 0 && duration <= 0 && !text.isEmpty())
        return failure("stop after a number of frames or a time, as in 1000 or 30s");
    m_stopAfter = text;
    m_frameLimit = frames;
    m_duration = duration;
    return {};
}

void CaptureBar::showState()
{
    const bool busy = m_document.isBusy();
    if (const QString text = busy ? tr("&Stop") : tr("&Start"); text != m_startOrStop->text()) {
        m_startOrStop->setText(text);
        m_startOrStop->setIconText({});
        hideMnemonicOnButtons(*m_startOrStop);
        m_startOrStop->setIcon(icon(busy ? "stop" : "start", Tone::Error));
        m_startOrStop->setToolTip(busy ? tr("Stop capturing or reading (Ctrl+E)") : tr("Start capturing (Ctrl+E)"));
    }
    m_interface->setEnabled(!busy);
    m_filter->setEnabled(!busy);
    m_options->setEnabled(!busy);
}

} // namespace reprowire::ui
