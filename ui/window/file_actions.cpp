#include "ui/window/file_actions.h"

#include "core/session/saving.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/common/waiting.h"
#include "ui/document/document.h"
#include "ui/messages/message_model.h"
#include "ui/start/recent_files.h"

#include <QFileDialog>
#include <QMenu>

namespace reprowire::ui {

FileActions::FileActions(Document& document, const MessageModel& shown, QWidget* window)
    : QObject(window),
      m_document(document),
      m_shown(shown),
      m_window(window),
      m_open(makeAction(window, tr("&Open…"), QKeySequence::Open, [this] { browse(); })),
      m_save(makeAction(window, tr("&Save As…"), QKeySequence::Save, [this] { save(false); })),
      m_saveShown(makeAction(window, tr("Save S&hown Messages…"), {}, [this] { save(true); })),
      m_extract(makeAction(window, tr("Save Shown Messages with &Discovery…"), {}, [this] { save(true, true); })),
      m_close(makeAction(window, tr("&Close"), QKeySequence("Ctrl+W"), [this] {
          if (mayDiscard())
              m_document.close();
      }))
{
    m_open->setIcon(icon("open"));
    m_save->setIcon(icon("save"));
    m_save->setIconText(tr("Save"));
    connect(&document, &Document::replaced, this, &FileActions::enable);
    enable();
}

void FileActions::addToMenu(QMenu& menu)
{
    menu.addAction(m_open);
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : recentFiles())
            recent->addAction(plainCaption(path), this, [this, path] { open({path}); });
        recent->setEnabled(!recent->isEmpty());
    });
    menu.addActions({m_save, m_saveShown, m_extract, m_close});
}

void FileActions::takeShortcuts(bool own)
{
    m_open->setShortcut(own ? QKeySequence(QKeySequence::Open) : QKeySequence());
    m_save->setShortcut(own ? QKeySequence(QKeySequence::Save) : QKeySequence());
}

void FileActions::open(const QStringList& paths)
{
    QStringList captures;
    for (const QString& path : paths) {
        if (m_openOther && m_openOther(path))
            continue;
        if (path.endsWith(".yaml", Qt::CaseInsensitive) || path.endsWith(".yml", Qt::CaseInsensitive))
            Q_EMIT scenarioChosen(path);
        else
            captures.append(path);
    }
    if (!captures.isEmpty() && mayDiscard())
        m_document.open(captures);
}

bool FileActions::mayDiscard()
{
    if (!m_document.hasUnsavedWork())
        return true;
    const QString question = m_document.path().isEmpty()      ? tr("The captured frames are not saved yet.")
                             : m_document.hasUnsavedAnswers() ? tr("The answers to Discover are not saved yet.")
                                                              : tr("Your comments are not saved yet.");
    return askToSave(m_window, question, [this] { return save(false); });
}

bool FileActions::saveTo(const QString& path, bool onlyShown, bool explained)
{
    if (m_document.isBehind()) {
        Q_EMIT failed(tr("Nothing was saved: the capture has not been read to its end yet."));
        return false;
    }
    const bool whole = m_document.status().whole;
    if (m_document.snapshot().store->source->comesFrom(path.toStdString()) && (onlyShown || !whole)) {
        Q_EMIT failed(
            tr("Nothing was saved: that would replace the open file with a part of it. Choose another name."));
        return false;
    }
    if (onlyShown && m_shown.progress() && !m_document.isLive()) {
        Q_EMIT failed(tr("Nothing was saved: the filter has not reached the end yet."));
        return false;
    }
    // An extract notes the findings of its original, so they must be known.
    if (onlyShown && m_document.isReading()) {
        Q_EMIT failed(tr("Nothing was saved: the analysis has not finished yet."));
        return false;
    }
    if (const QString cause = m_shown.whyIncomplete(); onlyShown && !cause.isEmpty()) {
        Q_EMIT failed(tr("Nothing was saved. %1").arg(cause));
        return false;
    }
    const index::Snapshot snapshot = m_document.snapshot();
    const std::optional<session::Rows> only = onlyShown ? std::optional(m_shown.rows()) : std::nullopt;
    const std::shared_ptr<const analysis::AnalysisResult> analysisResult = m_document.analysisResult();
    std::string remark;
    const Result<> saved = waitFor(
        tr("Saving…"), m_window, [&, options = m_document.options(), to = path.toStdString()](CancelToken& token) {
            if (!only)
                return session::save(snapshot, {}, to, token);
            const session::Extract extract =
                session::extractOf(snapshot, *analysisResult, options, *only, explained, token);
            remark = extract.remark();
            return saveExtract(snapshot, extract, to, token);
        });
    if (!saved) {
        Q_EMIT failed(sentence(saved.error()));
        return false;
    }
    if (!onlyShown)
        m_document.noteSaved(snapshot);
    noteRecentFile(QFileInfo(path).absoluteFilePath());
    Q_EMIT remarked(remark.empty() ? tr("Saved %1").arg(path) : tr("Saved %1. %2").arg(path, toQt(remark)));
    return true;
}

void FileActions::browse()
{
    open(QFileDialog::getOpenFileNames(m_window, tr("Open a Capture, or Several to Merge"),
                                       QFileInfo(recentFiles().value(0)).path(),
                                       captureKinds() + ";;" + tr("Scenarios and requirements (*.yaml *.yml)")));
}

QString FileActions::captureKinds()
{
    return tr("Captures (*.pcap* *.cap* *.blf *.gz *.zst *.xz *.lz4 *.bz2);;All files (*)");
}

bool FileActions::save(bool onlyShown, bool explained)
{
    const QFileInfo original(m_document.path().isEmpty() ? QDir::current().filePath("capture") : m_document.path());
    const QString path =
        askSavePath(m_window, onlyShown ? tr("Save the Shown Messages") : tr("Save the Capture"),
                    original.dir().filePath(original.completeBaseName() + (onlyShown               ? "-part.pcapng"
                                                                           : m_document.isMerged() ? "-merged.pcapng"
                                                                                                   : ".pcapng")),
                    tr("pcapng (*.pcapng)"));
    return !path.isEmpty() && saveTo(path, onlyShown, explained);
}

void FileActions::enable()
{
    for (QAction* action : {m_save, m_saveShown, m_extract, m_close})
        action->setEnabled(m_document.isOpen());
    if (!m_document.path().isEmpty())
        noteRecentFile(m_document.path());
}

} // namespace reprowire::ui
