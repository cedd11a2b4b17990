import UprightLinux

/// Why there is no sample, as a clause for the log.
struct ReadFailure: Error, CustomStringConvertible {
    let description: String
    let errno: Errno?
    var isTimeout: Bool = false

    init(_ clause: String, _ errno: Errno? = nil) {
        description = errno.map { "\(clause): \($0)" } ?? clause
        self.errno = errno
    }
}
