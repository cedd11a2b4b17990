import Glibc

/// The reason that a system call failed.
package struct Errno: Error, Hashable, CustomStringConvertible {
    package let code: Int32

    package init(_ code: Int32) {
        self.code = code
    }

    package static let busy: Errno = Errno(EBUSY)
    package static let exists: Errno = Errno(EEXIST)
    package static let invalidArgument: Errno = Errno(EINVAL)
    package static let noDevice: Errno = Errno(ENODEV)
    package static let notFound: Errno = Errno(ENOENT)
    package static let permissionDenied: Errno = Errno(EACCES)
    package static let tooLarge: Errno = Errno(EFBIG)
    package static let wouldBlock: Errno = Errno(EAGAIN)

    /// What the last failed call on this thread left in `errno`.
    package static var current: Errno { Errno(errno) }

    package var description: String { String(cString: strerror(code)) }
}

/// Makes a system call, again if a signal interrupts it, and turns -1 into an error.
@discardableResult
package func systemCall<Result: SignedInteger>(_ call: () -> Result) throws(Errno) -> Result {
    while true {
        let result = call()
        if result != -1 { return result }
        if errno != EINTR { throw .current }
    }
}
