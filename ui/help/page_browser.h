#pragma once

#include <QTextBrowser>

namespace reprowire::ui {

/// Shows one page of the manual, with its pictures fitted to the width.
class PageBrowser final : public QTextBrowser {
public:
    PageBrowser();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addSpacing();
    void fitPictures();
    /// `anchor` is the heading as a link names it, such as "the-right-to-capture".
    void scrollToHeading(const QString& anchor);
};

} // namespace reprowire::ui
