#include "ui/compose/fault_dialog.h"

#include "core/peers/fault_rules.h"
#include "core/platform/devices.h"
#include "core/transmit/step_runner.h"
#include "core/util/text.h"
#include "ui/common/form.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/compose/sender.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QLineEdit>

namespace reprowire::ui {

namespace {

/// The form for a fault or a cut. Both have a direction.
class FaultDialog {
    Q_DECLARE_TR_FUNCTIONS(reprowire::ui::FaultDialog)
public:
    FaultDialog(Sender& sender, QWidget* parent) : m_sender(sender), m_form({}, parent) {}

    void askFault(const FaultSuggestion& suggestion)
    {
        m_form.setWindowTitle(tr("Add a Fault"));
        m_form.setMinimumWidth(widthOfLetters(m_form, 100));
        m_target = addRow(tr("Messages"), new QComboBox);
        m_match = addRow(tr("Filter"), new QLineEdit);
        m_match->setPlaceholderText(tr("All frames"));
        addDirection();
        m_effect = addRow(tr("Effect"), new QComboBox);
        m_effect->addItems({tr("Drop"), tr("Delay"), tr("Change a field"), tr("Send twice"), tr("Reorder"),
                            tr("Reset the TCP connection")});
        m_delay = addRow(tr("Delay"), new QLineEdit("100ms"));
        m_field = addRow(tr("Field"), new QComboBox);
        m_field->setEditable(true);
        m_value = addRow(tr("New value"), new QLineEdit);
        m_updatesCrc = new QCheckBox(tr("Update the E2E CRC"));
        m_form.rows->addRow(QString(), m_updatesCrc);
        m_count = addRow(tr("How many"), new QLineEdit);
        m_count->setPlaceholderText(tr("All from now on"));
        suggest(suggestion);
        m_form.run(
            [&] { return faultSettings(suggestion).and_then(std::bind_front(&FaultDialog::add, this, "fault")); });
    }

    void askCut()
    {
        m_form.setWindowTitle(tr("Cut the Link"));
        QLineEdit* duration = addRow(tr("Duration"), new QLineEdit("2s"));
        addDirection();
        m_form.explain(tr("The bridge forwards nothing for this long. The links of both nodes stay up."));
        m_form.run([&] {
            yaml::Item settings;
            settings.add("for", textOf(duration));
            return add("cut", settings);
        });
    }

    static std::optional<compose::Scenario> askBridge(QWidget* parent)
    {
        Form form(tr("Bridge Two Interfaces"), parent);
        const std::array sides{new QComboBox, new QComboBox};
        form.rows->addRow(tr("First interface"), sides[0]);
        form.rows->addRow(tr("Second interface"), sides[1]);
        for (const platform::Device& device : platform::listDevices().value_or(std::vector<platform::Device>())) {
            for (QComboBox* side : sides) {
                if (device.up && !device.loopback && device.name != "any")
                    side->addItem(toQt(device.name));
            }
        }
        sides[1]->setCurrentIndex(std::min(1, sides[1]->count() - 1));
        form.explain(
            tr("Connect one node to each interface. After you press Run, every frame is forwarded, and you can "
               "right-click a message to drop, delay or change it."));
        compose::Scenario scenario;
        form.run([&] {
            scenario =
                transmit::bridgeScenario(sides[0]->currentText().toStdString(), sides[1]->currentText().toStdString());
            return transmit::StepRunner::dryRun(scenario, {});
        });
        return form.result() == QDialog::Accepted ? std::optional(scenario) : std::nullopt;
    }

private:
    static std::string textOf(const QLineEdit* line) { return line->text().trimmed().toStdString(); }

    template <class Editor>
    Editor* addRow(const QString& label, Editor* editor)
    {
        editor->setAccessibleName(label);
        m_form.rows->addRow(label, editor);
        return editor;
    }

    void addDirection()
    {
        m_direction = addRow(tr("Direction"), new QComboBox);
        m_direction->addItem(tr("Both directions"), QString());
        const std::array<std::string, 2> sides = m_sender.status().bridge.value_or(transmit::BridgeStatus()).interfaces;
        for (std::size_t i = 0; i < sides.size(); ++i)
            m_direction->addItem(tr("From %1 to %2").arg(toQt(sides[i]), toQt(sides[1 - i])), toQt(sides[i]));
    }

    void suggest(const FaultSuggestion& suggestion)
    {
        QObject::connect(m_target, &QComboBox::currentIndexChanged, &m_form, [this, &suggestion](int position) {
            const transmit::FaultTarget& target = suggestion.targets.at(static_cast<std::size_t>(position));
            m_match->setText(toQt(target.match));
            m_match->setCursorPosition(0);
            m_direction->setCurrentIndex(m_direction->findData(toQt(target.from)));
        });
        for (const transmit::FaultTarget& target : suggestion.targets)
            m_target->addItem(toQt(target.title));
        m_form.show(m_target, !suggestion.targets.empty());
        QObject::connect(m_field, &QComboBox::currentIndexChanged, m_value,
                         [this] { m_value->setText(m_field->currentData().toString()); });
        for (const transmit::ChangeableField& field : suggestion.fields)
            m_field->addItem(toQt(field.name), toQt(field.text));

        const auto showEditors = [this] {
            m_form.show(m_delay, effect() == FaultEffect::Delay);
            for (QWidget* editor : std::initializer_list<QWidget*>{m_field, m_value, m_updatesCrc})
                m_form.show(editor, effect() == FaultEffect::Change);
        };
        m_effect->setCurrentIndex(static_cast<int>(suggestion.effect));
        QObject::connect(m_effect, &QComboBox::currentIndexChanged, &m_form, showEditors);
        showEditors();
        if (QLineEdit* typed = effect() == FaultEffect::Delay ? m_delay : m_value; !typed->isHidden()) {
            typed->setFocus();
            typed->selectAll();
        }
    }

    FaultEffect effect() const { return static_cast<FaultEffect>(m_effect->currentIndex()); }

    /// For a suggested target, the transport is known, so the fault need not wait for a message to be refused.
    Result<> checkTransport(const FaultSuggestion& suggestion) const
    {
        const auto target = std::ranges::find(suggestion.targets, textOf(m_match), &transmit::FaultTarget::match);
        if (target == suggestion.targets.end())
            return {};
        const bool disturbsOrder =
            effect() == FaultEffect::Drop || effect() == FaultEffect::Repeat || effect() == FaultEffect::Reorder;
        return peers::checkTransport(target->isOverTcp, disturbsOrder, effect() == FaultEffect::Reset);
    }

    Result<yaml::Item> faultSettings(const FaultSuggestion& suggestion) const
    {
        yaml::Item settings;
        if (!textOf(m_match).empty())
            settings.add("match", textOf(m_match));
        settings.add("count", textOf(m_count).empty() ? "all" : textOf(m_count));
        yaml::Item values;
        values.add(textOf(m_field->lineEdit()), m_value->text().toStdString());
        switch (effect()) {
        case FaultEffect::Drop: settings.add("drop", "true"); break;
        case FaultEffect::Delay: settings.add("delay", textOf(m_delay)); break;
        case FaultEffect::Change: settings.add("set", values); break;
        case FaultEffect::Repeat: settings.add("copies", "2"); break;
        case FaultEffect::Reorder: settings.add("reorder", "true"); break;
        case FaultEffect::Reset: settings.add("reset", "true"); break;
        }
        if (effect() == FaultEffect::Change && m_updatesCrc->isChecked())
            settings.add("update_crc", "true");
        return checkTransport(suggestion).map([&] { return settings; });
    }

    Result<> add(std::string_view action, yaml::Item settings)
    {
        if (const QString from = m_direction->currentData().toString(); !from.isEmpty())
            settings.add("from", from.toStdString());
        return m_sender.addBridgeFault(action, std::move(settings));
    }

    Sender& m_sender;
    Form m_form;
    QComboBox* m_target = nullptr;
    QLineEdit* m_match = nullptr;
    QComboBox* m_direction = nullptr;
    QComboBox* m_effect = nullptr;
    QLineEdit* m_delay = nullptr;
    QComboBox* m_field = nullptr;
    QLineEdit* m_value = nullptr;
    QCheckBox* m_updatesCrc = nullptr;
    QLineEdit* m_count = nullptr;
};

} // namespace

void askFault(Sender& sender, const FaultSuggestion& suggestion, QWidget* parent)
{
    FaultDialog(sender, parent).askFault(suggestion);
}

void askCut(Sender& sender, QWidget* parent)
{
    FaultDialog(sender, parent).askCut();
}

std::optional<compose::Scenario> askBridge(QWidget* parent)
{
    return FaultDialog::askBridge(parent);
}

} // namespace reprowire::ui
