import UprightLinux

/// Why there is no sample, as a clause for the log.
package struct ReadFailure: Error, CustomStringConvertible {
    package let description: String
    package let errno: Errno?
    package let isTimeout: Bool

    package init(_ clause: String, _ errno: Errno? = nil, isTimeout: Bool = false) {
        description = errno.map { "\(clause): \($0)" } ?? clause
        (self.errno, self.isTimeout) = (errno, isTimeout)
    }
}
