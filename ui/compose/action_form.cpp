#include "ui/compose/action_form.h"

#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/compose/composition.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

namespace reprowire::ui {

ActionForm::ActionForm(Composition& composition) : m_composition(composition)
{
    setAccessibleName(tr("Settings of the step"));
    setWidgetResizable(true);
    setFrameShape(NoFrame);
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
    for (std::size_t i = 0; i < m_lines.size(); ++i) {
        const yaml::Item* value = compose::valueIn(step->settings, step->action->settings[i].key);
        m_lines[i]->setText(value ? toQt(compose::lineOf(*value)) : QString());
        m_lines[i]->setCursorPosition(0);
    }
}

void ActionForm::layOut(const compose::Action& action)
{
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    QLabel* title = plainLabel(translatedText(action.title));
    title->setStyleSheet("font-weight: bold");
    grid->addWidget(title, 0, 0, 1, 3);
    grid->setVerticalSpacing(3);
    m_lines.clear();
    for (const compose::Setting& setting : action.settings) {
        const std::vector<std::string_view> words = setting.kind == compose::Setting::Kind::Switch
                                                        ? std::vector<std::string_view>{"true", "false"}
                                                        : setting.words;
        auto* choice = words.empty() ? nullptr : new QComboBox;
        auto* line = m_lines.emplace_back(new QLineEdit);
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
        grid->addWidget(plainLabel(toQt(setting.key)), row, 0);
        grid->addWidget(choice ? static_cast<QWidget*>(choice) : line, row, 1);
        grid->addWidget(help, row, 2);
    }
    grid->setColumnStretch(1, 2);
    grid->setColumnStretch(2, 3);
    grid->setRowStretch(grid->rowCount(), 1);
    // The change may come from one of the form's own lines, which must not be deleted while it emits a signal.
    if (QWidget* before = takeWidget())
        before->deleteLater();
    setWidget(page);
}

void ActionForm::take(const compose::Setting& setting, QLineEdit& line)
{
    const compose::Step* step = m_composition.step();
    if (!step || !step->action || step->action->setting(setting.key) != &setting || !line.isModified())
        return;
    line.setModified(false);
    if (const Result<yaml::Item> changed = withSetting(step->settings, setting, line.text().trimmed().toStdString())) {
        m_composition.changeStep(tr("Change %1").arg(toQt(setting.key)),
                                 [&](compose::Step& own) { own.settings = *changed; });
    } else {
        display();
        Q_EMIT m_composition.refused(tr("%1 is unchanged: %2.").arg(toQt(setting.key), toQt(changed.error())));
    }
}

} // namespace reprowire::ui
