#include "ui/compose/action_form.h"

#include "ui/bytes/bytes_panel.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/compose/composition.h"
#include "ui/compose/message_form.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>

namespace reprowire::ui {

namespace {

MessageForm* makeValueForm(Composition& composition, const Document& document)
{
    // The bytes depend on the receiver, so their panel is never shown.
    auto* bytes = new BytesPanel;
    auto* form = new MessageForm(composition, document, *bytes, MessageForm::Subject::Value);
    bytes->setParent(form);
    bytes->hide();
    return form;
}

/// Whether a step may have to name the peer or the bridge that it means.
bool hasSeveralTargets(const compose::Scenario& scenario)
{
    return std::ranges::count_if(scenario.steps, [](const auto& step) {
               return step->action && (step->action->traits.startsPeer || step->action->traits.startsBridge);
           }) > 1;
}

} // namespace

ActionForm::ActionForm(Composition& composition, const Document& document)
    : m_composition(composition), m_values(makeValueForm(composition, document)), m_settings(new QScrollArea)
{
    setAccessibleName(tr("Settings of the step"));
    m_settings->setWidgetResizable(true);
    m_settings->setFrameShape(NoFrame);
    addWidget(m_values);
    addWidget(m_settings);
    setSizes({6000, 4000});
    setFocusPolicy(Qt::ClickFocus);
    connect(&composition, &Composition::changed, this, &ActionForm::display);
    connect(&composition, &Composition::selected, this, &ActionForm::display);
}

void ActionForm::display()
{
    const compose::Step* step = m_composition.step();
    if (!step || !step->action)
        return;
    if (std::exchange(m_shown, step->action) != step->action)
        layOut(*step->action);
    const bool isTyped = m_values->hasValue();
    m_values->setVisible(isTyped);
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        const std::string_view key = step->action->settings[i].key;
        const yaml::Item* value = compose::valueIn(step->settings, key);
        const auto& [label, editor, help] = m_rows[i].widgets;
        m_rows[i].line->setText(value ? toQt(compose::lineOf(*value)) : QString());
        m_rows[i].line->setCursorPosition(0);
        const bool applies =
            !(isTyped && key == "value") && (key != "peer" || value || hasSeveralTargets(m_composition.scenario()));
        label->setVisible(applies);
        editor->setVisible(applies);
        // Beside the tree of values there is no room for the help, which the tooltip has too.
        help->setVisible(applies && !isTyped);
    }
    static_cast<QGridLayout*>(m_settings->widget()->layout())->setColumnStretch(2, isTyped ? 0 : 3);
}

void ActionForm::layOut(const compose::Action& action)
{
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    QLabel* title = plainLabel(translatedText(action.title));
    title->setStyleSheet("font-weight: bold");
    grid->addWidget(title, 0, 0, 1, 3);
    grid->setVerticalSpacing(3);
    m_rows.clear();
    for (const compose::Setting& setting : action.settings) {
        const std::vector<std::string_view> words = setting.kind == compose::Setting::Kind::Switch
                                                        ? std::vector<std::string_view>{"true", "false"}
                                                        : setting.words;
        auto* choice = words.empty() ? nullptr : new QComboBox;
        auto* line = new QLineEdit;
        line->setMaxLength(INT_MAX);
        line->setAccessibleName(toQt(setting.key));
        if (choice) {
            choice->setLineEdit(line);
            choice->setInsertPolicy(QComboBox::NoInsert);
            for (const std::string_view word : words)
                choice->addItem(toQt(word));
            connect(choice, &QComboBox::activated, line, [this, &setting, line] {
                line->setModified(true);
                take(setting, *line);
            });
        }
        line->setPlaceholderText(setting.required ? tr("needed") : toQt(setting.fallback));
        connect(line, &QLineEdit::editingFinished, line, [this, &setting, line] { take(setting, *line); });
        connect(&m_composition, &Composition::typingEnds, line, &QLineEdit::editingFinished);
        QLabel* help = plainLabel(translatedText(setting.help));
        help->setWordWrap(true);
        setTone(help, Tone::Muted);
        const int row = grid->rowCount();
        m_rows.push_back(
            {line, {plainLabel(translatedText(setting.label())), choice ? static_cast<QWidget*>(choice) : line, help}});
        for (int column = 0; QWidget * part : m_rows.back().widgets) {
            part->setToolTip(plainTip(tr("%1\nIn a scenario file: %2").arg(help->text(), toQt(setting.key))));
            grid->addWidget(part, row, column++);
        }
    }
    grid->setColumnStretch(1, 2);
    grid->setRowStretch(grid->rowCount(), 1);
    // The change may come from one of the form's own lines, which must not be deleted while it emits a signal.
    if (QWidget* before = m_settings->takeWidget())
        before->deleteLater();
    m_settings->setWidget(page);
}

void ActionForm::take(const compose::Setting& setting, QLineEdit& line)
{
    const compose::Step* step = m_composition.step();
    if (!step || !step->action || step->action->setting(setting.key) != &setting || !line.isModified())
        return;
    line.setModified(false);
    if (const Result<yaml::Item> changed = withSetting(step->settings, setting, line.text().trimmed().toStdString())) {
        m_composition.changeStep(tr("Change %1").arg(translatedText(setting.label())),
                                 [&](compose::Step& own) { own.settings = *changed; });
    } else {
        display();
        Q_EMIT m_composition.refused(
            tr("%1 is unchanged: %2.").arg(translatedText(setting.label()), toQt(changed.error())));
    }
}

} // namespace reprowire::ui
