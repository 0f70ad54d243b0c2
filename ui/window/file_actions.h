#pragma once

#include "core/session/listing.h"

#include <QObject>

class QAction;
class QMenu;
class QWidget;

namespace reprowire::ui {

class Document;
class MessageModel;

/// Opening, saving and closing, with the questions that keep work from being lost.
class FileActions final : public QObject {
    Q_OBJECT
public:
    FileActions(Document& document, const MessageModel& shown, QWidget* window);

    /// The filters of a file dialog.
    static QString captureKinds();

    void addToMenu(QMenu& menu);
    /// Ctrl+O and Ctrl+S mean the capture only while its page is shown.
    void takeShortcuts(bool own);
    QAction* openAction() const { return m_open; }
    QAction* saveAction() const { return m_save; }

    /// The opener gets each file first, and returns true if it has opened the file itself.
    void setOpenerOfOthers(std::function<bool(const QString&)> opener) { m_openOther = std::move(opener); }
    void open(const QStringList& paths);
    /// Offers to save unsaved work. False if the user wants to keep the capture open.
    bool mayDiscard();
    bool saveTo(const QString& path, bool onlyShown, bool explained = false);

Q_SIGNALS:
    void scenarioChosen(const QString& path);
    void failed(const QString& message);
    void remarked(const QString& text);

private:
    void browse();
    bool save(bool onlyShown, bool explained = false);
    void enable();

    Document& m_document;
    const MessageModel& m_shown;
    QWidget* m_window;
    std::function<bool(const QString&)> m_openOther;
    QAction* m_open;
    QAction* m_save;
    QAction* m_saveShown;
    QAction* m_extract;
    QAction* m_close;
};

} // namespace reprowire::ui
