/* TSan takes each clone for a fork, and aborts at the one that starts a QProcess. This hides that call from it. */
int __clone(int (*start)(void*), void* stack, int flags, void* argument, ...);

int clone(int (*start)(void*), void* stack, int flags, void* argument, void* parentId, void* storage, void* childId)
{
    return __clone(start, stack, flags, argument, parentId, storage, childId);
}
