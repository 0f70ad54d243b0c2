#include "ui/requirements/requirements_editor.h"

#include "core/platform/file.h"
#include "core/requirements/requirement.h"
#include "core/util/text.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/help/help_window.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTextBlock>
#include <QVBoxLayout>

namespace reprowire::ui {

namespace {

class RequirementsEditor final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(RequirementsEditor)
public:
    RequirementsEditor(const std::string& text, QString path, QWidget* parent)
        : QDialog(parent),
          m_path(std::move(path)),
          m_text(new QPlainTextEdit(toQt(text))),
          m_state(summaryLabel("state"))
    {
        setWindowTitle(m_path.isEmpty() ? tr("New Requirements") : m_path);
        m_text->setAccessibleName(tr("Text of the requirements"));
        m_text->setFont(fixedFont());
        m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
        m_text->moveCursor(m_path.isEmpty() ? QTextCursor::Start : QTextCursor::End);
        auto* buttons =
            new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel | QDialogButtonBox::Help);
        auto* layout = new QVBoxLayout(this);
        for (QWidget* part : std::initializer_list<QWidget*>{m_text, m_state, buttons})
            layout->addWidget(part);
        resize(widthOfLetters(*m_text, 110), fontMetrics().height() * 34);
        connect(buttons, &QDialogButtonBox::accepted, this, &RequirementsEditor::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &RequirementsEditor::reject);
        connect(buttons, &QDialogButtonBox::helpRequested, this, [this] { showHelp(this, "requirements"); });
        connect(m_text, &QPlainTextEdit::textChanged, this, &RequirementsEditor::showState);
        showState();
    }

    const QString& path() const { return m_path; }

    void accept() override
    {
        if (save())
            QDialog::accept();
    }

    void reject() override
    {
        if (!m_text->document()->isModified() ||
            askToSave(this, tr("Your changes are not saved yet."), [this] { return save(); }))
            done(m_isSaved ? Accepted : Rejected);
    }

private:
    /// A text with a mistake is saved too, so that no work is lost.
    bool save()
    {
        const QString path = m_path.isEmpty() ? askSavePath(this, tr("Save the Requirements"), "requirements.yaml",
                                                            tr("Requirements (*.yaml)"))
                                              : m_path;
        if (path.isEmpty())
            return false;
        const Result<> saved = platform::writeWhole(path.toStdString(), m_text->toPlainText().toStdString());
        if (saved)
            m_path = path;
        else
            say(Tone::Error, sentence(saved.error()));
        return m_isSaved = saved.has_value();
    }

    void showState()
    {
        const Result<requirements::Requirements> all = requirements::parse(m_text->toPlainText().toStdString());
        say(all ? Tone::Muted : Tone::Error, all ? toQt(counted(all->size(), "requirement")) : sentence(all.error()));
        const int line = all ? 0
                             : toQt(all.error())
                                   .section(u':', 0, 0)
                                   .removeIf([](QChar letter) { return !letter.isDigit(); })
                                   .toInt();
        QTextEdit::ExtraSelection mistake{QTextCursor(m_text->document()->findBlockByNumber(line - 1)), {}};
        mistake.format.setBackground(tintOf(Tone::Error));
        mistake.format.setProperty(QTextFormat::FullWidthSelection, true);
        m_text->setExtraSelections(line > 0 ? QList{mistake} : QList<QTextEdit::ExtraSelection>());
    }

    void say(Tone tone, const QString& text)
    {
        m_state->setText(text);
        setTone(m_state, tone);
    }

    QString m_path;
    QPlainTextEdit* m_text;
    QLabel* m_state;
    bool m_isSaved = false;
};

} // namespace

QString editRequirements(const std::string& text, const QString& path, QWidget* parent)
{
    RequirementsEditor editor(text, path, parent);
    return editor.exec() == QDialog::Accepted ? editor.path() : QString();
}

} // namespace reprowire::ui
