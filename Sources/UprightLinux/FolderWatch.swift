import Glibc

/// Calls a handler when an entry of some folders comes, goes or changes its permissions, for as long as it is kept.
package final class FolderWatch {
    private let watch: EventLoop.Watch

    /// A folder that is missing or cannot be read is left out.
    package init(_ folders: [String], on loop: EventLoop, handler: @escaping () -> Void) throws(Errno) {
        let file = FileDescriptor(owning: try systemCall { inotify_init1(O_CLOEXEC | O_NONBLOCK) })
        for folder in folders {
            inotify_add_watch(file.rawValue, folder, UInt32(IN_CREATE | IN_MOVED_TO | IN_DELETE | IN_ATTRIB))
        }
        var events = [UInt8](repeating: 0, count: 4096)
        watch = loop.watch(file.rawValue) { _ in
            _ = try? file.read(into: &events)
            handler()
        }
    }

    deinit { watch.cancel() }
}
