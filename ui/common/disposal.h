#pragma once

#include <memory>

/// Ending a job means waiting for it, and freeing the result of a large capture takes seconds. The window's thread must
/// do neither.
namespace reprowire::ui {

/// Releases the object on another thread. Its destructor, and the work of a job, must not touch a widget.
void dispose(std::shared_ptr<const void> object);
/// Returns when all objects so far are released.
void waitForDisposal();

/// The last owner of this object, on whichever thread, only hands it to `dispose`.
template <class T>
std::shared_ptr<const T> sharedUntilDisposed(T object)
{
    return {new T(std::move(object)), [](const T* last) { dispose(std::shared_ptr<const T>(last)); }};
}

} // namespace reprowire::ui
